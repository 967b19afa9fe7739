#pragma once

#include "core/genes/scorer.h"
#include "core/seq/genome.h"

#include <functional>
#include <span>

namespace gw {

/// The window that scoring `core` reads.
Locus windowAround(const Genome& genome, const Scorer& scorer, Locus core);

/// Scores loci of any length, a tile at a time on all cores, and keeps each thread's scratch memory between calls.
/// Tiles overlap by the scorer's margin and lie on its grid, so a base scores the same in whichever locus it is.
class TileScorer {
public:
    TileScorer(const Genome& genome, const Scorer& scorer, const GeneticCode& code, PrunedSites pruned);

    /// Calls `done` with the length of each tile as it is finished, from any thread.
    std::vector<ByStrand<StrandScores>> score(std::span<const Locus> loci, const std::function<void(Position)>& done);

private:
    ByStrand<StrandScores> scoreTile(Locus tile, Workspace& workspace) const;

    const Genome& m_genome;
    const Scorer& m_scorer;
    const GeneticCode& m_code;
    PrunedSites m_pruned;
    std::vector<Workspace> m_workspaces;
};

} // namespace gw
