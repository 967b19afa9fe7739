#pragma once

#include "core/nn/parameters.h"

#include <span>
#include <vector>

namespace gw {

/// All that an optimiser remembers between steps. Both arrays are laid out like the parameters.
struct OptimiserState {
    std::int64_t steps = 0;
    std::vector<float> momentum;
    std::vector<float> variance;
};

/// One step down the gradient, clipped to norm 1: Muon (Jordan et al., 2024) for hidden matrices and AdamW for the
/// rest, scaled so that one `rate` suits both. An empty state starts afresh.
void descend(const ParameterLayout& layout, std::span<const float> gradient, float rate, float weightDecay,
             OptimiserState& state, std::span<float> parameters);

/// Moves the singular values of `matrix` to about 1 by five Newton-Schulz steps, keeping its singular vectors.
void orthogonalise(Rows matrix, Precision precision);

} // namespace gw
