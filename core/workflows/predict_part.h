#pragma once

#include "core/workflows/predict.h"

namespace gw {

/// One of several jobs that share a genome among them.
struct GenomePart {
    int number = 1; ///< From 1.
    int count = 1;
};

/// From text such as "3/20". Throws InputError.
GenomePart parseGenomePart(std::string_view text);

/// A run of whole sequences; none, where long sequences leave none for it. The parts are in the genome's order, hold
/// each sequence once, and have about equally many bases.
std::vector<Locus> sequencesOf(const Genome& genome, GenomePart part);

/// The very genes that predictGenes finds on those sequences, but named from g1 again.
std::vector<Gene> predictPart(const Genome& genome, const GeneModel& model, const GenomeEvidence& evidence,
                              GenomePart part, const Progress& progress);

} // namespace gw
