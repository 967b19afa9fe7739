#pragma once

#include "core/genes/training/labels.h"

#include <map>

namespace gw {

/// The bases, by strand, that lie within some gene of a set.
class GeneCoverage {
public:
    explicit GeneCoverage(std::span<const Gene> genes);

    [[nodiscard]] bool touches(const Gene& gene) const;
    /// The parts of a gene's span that keep clear of the set, as labels that say nothing.
    [[nodiscard]] std::vector<Label> unlabelledPartsOf(const Gene& gene) const;

private:
    [[nodiscard]] std::span<const Interval> overlapping(const Gene& gene) const;

    std::map<std::pair<SequenceId, Strand>, std::vector<Interval>> m_spans; ///< Merged.
};

/// Those of `genes`, which are in order, that begin in `locus`.
std::span<const Gene> genesStartingIn(Locus locus, std::span<const Gene> genes);

/// The parts of `loci` within `flank` of a gene. All three are in order.
std::vector<Locus> nearGenes(std::span<const Locus> loci, std::span<const Gene> genes, Position flank);

} // namespace gw
