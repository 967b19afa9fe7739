#pragma once

#include "core/annotation/gene.h"
#include "core/base/random.h"
#include "core/genes/evidence.h"
#include "core/genes/neural/architecture.h"
#include "core/nn/parameters.h"

#include <memory>

namespace gw::test {

struct AnnotatedGenome {
    std::shared_ptr<const Genome> genome;
    std::vector<Gene> genes;
};

/// The demo's 210 kb of human chromosome 16, which no bundled model was trained on.
const AnnotatedGenome& demoGenome();

/// One random sequence with genes of up to three exons on both strands, whose codons and splice sites give them away.
AnnotatedGenome toyGenome(int geneCount, Random& random);

/// Every intron of the genes, with some reads; and two species, "near" and "far", whose exons change least.
GenomeEvidence toyEvidence(const AnnotatedGenome& toy, Random& random);

/// Small enough to train in a moment.
Architecture toyArchitecture();

/// The norm of a block of a gradient, and the slope of the loss along it by central differences. The two should agree.
struct BlockSlope {
    double claimed = 0;
    double measured = 0;
};

/// `stepFor` gives the step from the norm.
BlockSlope slopeAlong(const ParameterBlock& block, const std::vector<float>& values, const std::vector<float>& gradient,
                      const std::function<double(const std::vector<float>&)>& lossAt, double (*stepFor)(double));

/// The coding exons and strand of each gene, for comparing predictions.
std::vector<std::pair<Strand, std::vector<Interval>>> structures(const std::vector<Gene>& genes);

} // namespace gw::test
