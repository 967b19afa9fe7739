#pragma once

#include "core/annotation/gene.h"
#include "core/base/progress.h"
#include "core/genes/model.h"

#include <span>

namespace gw {

/// The genes of each locus, by sequence and start, without IDs. Genes that cross an edge of a locus are partial.
///
/// Time is linear in the bases, and memory does not grow with them: a long locus is decoded `stretch` bases at a time,
/// and each strand carries over whatever follows its last point that is safely intergenic. The genes of one locus
/// depend neither on the others nor on the number of threads.
std::vector<Gene> findGenes(const Genome& genome, const GeneModel& model, std::span<const Locus> loci,
                            const Progress& progress, Position stretch = 1 << 21);

} // namespace gw
