#pragma once

#include "core/lattice/inference.h"

#include <optional>

namespace gw {

/// Conditional maximum likelihood (Krogh, 1997): the loss is log Z(all parses) - log Z(parses that are `right`), in
/// nats. Adds its gradient to `gradient` and `lengthGradient`. Empty, with nothing added, if no parse is right.
std::optional<double> conditionalLikelihoodLoss(const StrandScores& scores, const LengthScores& lengths,
                                                const GeneticCode& code, const Constraints& right,
                                                ScoreGradient& gradient, std::span<float> lengthGradient);

} // namespace gw
