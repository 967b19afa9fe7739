#pragma once

#include "core/annotation/gene.h"
#include "core/genes/scorer.h"
#include "core/genes/training/report.h"
#include "core/lattice/constraints.h"

namespace gw {

/// What training knows of a stretch of one strand: a gene, any of whose isoforms is a right answer, or nothing at all.
struct Label {
    Locus locus;
    Strand strand = Strand::Plus;
    std::vector<std::vector<Interval>> isoforms; ///< Coding exons, ascending. None: any parse is right.
};

/// Labels for the genes that have a coding sequence.
std::vector<Label> labelGenes(const Genome& genome, std::span<const Gene> genes, const GeneticCode& code,
                              std::vector<RejectedGene>& rejected);

/// The labels of one strand of a window, in that strand's coordinates.
struct StrandLabels {
    Constraints constraints;        ///< The parses that are right.
    std::vector<KindSet> trueSites; ///< By cut.
    std::vector<KindSet> uncertain; ///< By cut: every kind where the sequence is unlabelled.
};

/// The labels of a genome. What has none is intergenic.
class LabelIndex {
public:
    explicit LabelIndex(std::vector<Label> labels);

    [[nodiscard]] std::span<const Label> all() const { return m_labels; }
    [[nodiscard]] ByStrand<StrandLabels> of(Locus window) const;

private:
    std::vector<Label> m_labels; ///< By locus.
    /// For each label, the furthest that it or any before it reaches.
    std::vector<std::pair<SequenceId, Position>> m_reach;
};

} // namespace gw
