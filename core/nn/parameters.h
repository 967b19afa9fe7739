#pragma once

#include "core/base/random.h"
#include "core/numeric/convolution.h"

#include <span>
#include <vector>

namespace gw {

/// A run of a network's parameters that is initialised and optimised alike.
struct ParameterBlock {
    std::ptrdiff_t offset = 0;
    std::ptrdiff_t rows = 0;
    std::ptrdiff_t columns = 0;
    float spread = 0;    ///< The standard deviation of its first values.
    bool hidden = false; ///< A matrix whose outputs are hidden units.

    [[nodiscard]] std::ptrdiff_t size() const { return rows * columns; }
};

/// A convolution and its biases.
struct Layer {
    FilterShape shape;
    std::size_t index = 0; ///< Among the layers of its network.
    std::ptrdiff_t weights = 0;
    std::ptrdiff_t biases = 0;
};

/// Where each part of a network lies in one flat array, which gradients and optimiser state mirror. Each part is
/// padded to a multiple of widthStep.
class ParameterLayout {
public:
    Layer addHiddenLayer(FilterShape shape);
    /// Starts near zero.
    Layer addOutputLayer(FilterShape shape);
    ParameterBlock addTable(std::ptrdiff_t rows, std::ptrdiff_t columns, float spread);

    [[nodiscard]] std::ptrdiff_t size() const { return m_size; }
    [[nodiscard]] std::span<const ParameterBlock> blocks() const { return m_blocks; }
    [[nodiscard]] std::span<const Layer> layers() const { return m_layers; }
    [[nodiscard]] std::vector<float> randomValues(Random& random) const;

private:
    Layer addLayer(FilterShape shape, float gain, bool hidden);

    std::vector<ParameterBlock> m_blocks;
    std::vector<Layer> m_layers;
    std::ptrdiff_t m_size = 0;
};

/// Parameter values with each layer packed for the kernels.
struct Weights {
    enum class Use : std::uint8_t { Inference, Training };
    Weights(const ParameterLayout& layout, std::vector<float> parameters, Use use,
            Precision precision = fastestPrecision());

    std::vector<float> values;
    std::vector<Filter> forward;
    std::vector<Filter> backward; ///< Only for training.
};

} // namespace gw
