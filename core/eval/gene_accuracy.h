#pragma once

#include "core/annotation/gene.h"
#include "core/eval/reliability.h"

#include <span>

namespace gw {

/// How many things of the reference were found, and how many predictions were right. With isoforms the two differ.
struct Agreement {
    std::int64_t found = 0;
    std::int64_t reference = 0;
    std::int64_t right = 0;
    std::int64_t predicted = 0;

    /// Each from 0 to 1, and 0 where there is nothing to count.
    [[nodiscard]] double sensitivity() const;
    [[nodiscard]] double precision() const;
    [[nodiscard]] double f1() const;
};

/// Only coding sequence counts, on its own strand.
///
/// A predicted transcript is right if it has exactly the coding sequence of a reference isoform, and a reference gene
/// is found if any of its isoforms is predicted. A predicted exon or base is right if any isoform has it; those to be
/// found are the ones of each gene's best-matched isoform.
struct GeneAccuracy {
    Agreement gene;
    Agreement exon;
    Agreement base;
};

GeneAccuracy geneAccuracy(std::span<const Gene> reference, std::span<const Gene> prediction);

struct GeneForecasts {
    std::vector<Forecast> genes;
    std::vector<Forecast> exons;
};

struct Assessment {
    GeneAccuracy accuracy;
    GeneForecasts forecasts; ///< Of the predicted transcripts and exons that have posteriors.
};

Assessment assessGenes(std::span<const Gene> reference, std::span<const Gene> prediction);

} // namespace gw
