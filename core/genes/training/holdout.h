#pragma once

#include "core/annotation/gene.h"

#include <span>

namespace gw {

/// A genome cut in two, between genes. Each part is in order.
struct Holdout {
    std::vector<Locus> training;
    std::vector<Locus> validation;
    std::vector<Gene> validationGenes;
};

/// Holds out about one gene in twelve, in runs of neighbours, since those are often copies of each other. The choice
/// in a sequence depends only on its length and its genes, so a model and one trained further from it agree on it.
/// `genes` are in order. Of fewer than 48, none can be spared.
Holdout holdOut(const Genome& genome, std::span<const Gene> genes);

} // namespace gw
