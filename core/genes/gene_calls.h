#pragma once

#include "core/annotation/gene.h"
#include "core/genes/model.h"
#include "core/lattice/parse.h"

#include <functional>

namespace gw {

/// The scorer's length scores, with the calibration's biases in them.
LengthScores calibratedLengths(const GeneModel& model);

/// A gene parsed from one strand of `locus`, in the genome's coordinates and with calibrated posteriors. It has no ID.
Gene toGene(const ParsedGene& parsed, Locus locus, Strand strand, const GeneModel& model);

/// The mean posterior of a predicted gene's exons: high if there is a gene at all, even when its ends are in doubt.
double confidence(const Gene& gene);

/// Sorts the genes of both strands, and drops those not worth reporting: scraps at the ends of a
/// sequence, and the less confident of two that claim the same bases on opposite strands. `isProtected` genes stay.
void selectGenes(std::vector<Gene>& genes, const std::function<bool(const Gene&)>& isProtected = {});

/// Gives them the IDs g1, g2, ..., and their transcripts g1.t1, g2.t1, ...
void nameGenes(std::vector<Gene>& genes);

} // namespace gw
