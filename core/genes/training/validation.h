#pragma once

#include "core/base/progress.h"
#include "core/genes/evidence.h"
#include "core/genes/training/report.h"

namespace gw {

/// Genes that training does not see, and the stretches of genome that hold them.
struct ValidationSet {
    std::vector<Locus> loci;
    std::vector<Gene> genes;
    /// Whether `genes` are all the genes of `loci`. If not, predictions that touch none of them are not judged.
    bool complete = true;

    /// Evenly chosen loci, of about `bases` in all, with their genes.
    [[nodiscard]] ValidationSet thinned(Position bases) const;
};

Assessment assess(InformedGenome subject, const GeneModel& model, const ValidationSet& validation,
                  const Progress& progress);

/// Gives the model the biases with the best gene and exon F1, and then the maps that make posteriors mean what they
/// say. Each moves from the model's own value only as far as the number of genes can justify. Returns how the model
/// then does, from the same run of the scorer.
Assessment calibrate(InformedGenome subject, GeneModel& model, const ValidationSet& validation,
                     const Progress& progress);

} // namespace gw
