#include "core/nn/optimiser.h"

#include "core/base/parallel.h"

#include <Eigen/Core>

#include <cmath>

namespace gw {
namespace {

using Values = Eigen::Map<Eigen::ArrayXf>;
using ConstValues = Eigen::Map<const Eigen::ArrayXf>;

constexpr float muonMomentum = 0.95f;
constexpr float adamMomentum = 0.9f;
constexpr float adamMemory = 0.99f;
/// Keeps the running means of unused parameters from decaying into denormal numbers, which are slow.
constexpr float tiny = 1e-25f;

} // namespace

void orthogonalise(Rows matrix, Precision precision) {
    // X <- X (a + b G + c G^2), where G = X'X.
    constexpr float a = 3.4445f, b = -4.7750f, c = 2.0315f;
    const std::ptrdiff_t n = matrix.width;
    const FilterShape square{n, n};
    Values x(matrix.data, matrix.size());
    x /= x.matrix().norm() + 1e-12f;
    Eigen::ArrayXf gram(n * n), factor(n * n), step(matrix.size());
    for (int i = 0; i < 5; ++i) {
        gram.setZero();
        addWeightGradient(matrix, matrix, square, precision, gram.data());
        convolve({gram.data(), n, n}, Filter(square, gram.data(), precision), {}, {factor.data(), n, n});
        factor = b * gram + c * factor;
        convolve(matrix, Filter(square, factor.data(), precision), {}, {step.data(), matrix.count, n});
        x = a * x + step;
    }
}

void descend(const ParameterLayout& layout, std::span<const float> gradient, float rate, float weightDecay,
             OptimiserState& state, std::span<float> parameters) {
    state.momentum.resize(gradient.size());
    state.variance.resize(gradient.size());
    const auto steps = static_cast<float>(++state.steps);
    const float clip = 1 / std::max(1.0f, ConstValues(gradient.data(), layout.size()).matrix().norm());
    const Precision precision = fastestPrecision();

    parallelFor(layout.blocks().size(), [&](std::size_t index, std::size_t) {
        const ParameterBlock& block = layout.blocks()[index];
        const auto slope = clip * ConstValues(&gradient[block.offset], block.size());
        Values values(&parameters[block.offset], block.size());
        Values momentum(&state.momentum[block.offset], block.size());
        if (block.hidden) {
            momentum = muonMomentum * momentum + slope + tiny;
            Eigen::ArrayXf update = slope + muonMomentum * momentum;
            orthogonalise({update.data(), block.rows, block.columns}, precision);
            const float scale = 0.2f * std::sqrt(static_cast<float>(std::max(block.rows, block.columns)));
            values -= rate * (scale * update + weightDecay * values);
        } else {
            Values variance(&state.variance[block.offset], block.size());
            momentum = adamMomentum * momentum + (1 - adamMomentum) * slope + tiny;
            variance = adamMemory * variance + (1 - adamMemory) * slope.square() + tiny;
            const float unbias = std::sqrt(1 - std::pow(adamMemory, steps)) / (1 - std::pow(adamMomentum, steps));
            const float decay = block.spread > 0 ? weightDecay : 0;
            values -= rate * (unbias * momentum / (variance.sqrt() + 1e-9f) + decay * values);
        }
    });
}

} // namespace gw
