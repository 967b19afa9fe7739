#include "core/genes/training/objective.h"

namespace gw {

std::optional<double> conditionalLikelihoodLoss(const StrandScores& scores, const LengthScores& lengths,
                                                const GeneticCode& code, const Constraints& right,
                                                ScoreGradient& gradient, std::span<float> lengthGradient) {
    const Lattice rightParses(scores, code, right);
    if (!rightParses.hasParse())
        return {};
    const Lattice allParses(scores, code);
    const Posteriors numerator(rightParses, lengths), denominator(allParses, lengths);
    denominator.addGradient(1, gradient, lengthGradient);
    numerator.addGradient(-1, gradient, lengthGradient);
    return denominator.logZ() - numerator.logZ();
}

} // namespace gw
