#pragma once

#include "core/eval/gene_accuracy.h"
#include "core/genes/model.h"

namespace gw {

/// An annotated gene that the lattice cannot express. Its bases are left unlabelled.
struct RejectedGene {
    std::string name;
    Locus locus;
    std::string reason;
};

/// A point on the learning curve.
struct TrainingPoint {
    std::int64_t step = 0;
    std::int64_t steps = 0;     ///< Of the whole run.
    std::optional<double> loss; ///< Nats for each kilobase of training windows, since the last point.
    std::optional<HeldOutAccuracy> heldOut;
};

inline HeldOutAccuracy summaryOf(const Assessment& assessment) {
    return {assessment.accuracy.gene.reference, assessment.accuracy.gene.f1(), assessment.accuracy.exon.f1()};
}

} // namespace gw
