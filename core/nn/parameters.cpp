#include "core/nn/parameters.h"

#include "core/base/parallel.h"

#include <cassert>
#include <cmath>

namespace gw {

Layer ParameterLayout::addHiddenLayer(FilterShape shape) {
    return addLayer(shape, 0.7f, true);
}

Layer ParameterLayout::addOutputLayer(FilterShape shape) {
    return addLayer(shape, 0.05f, false);
}

Layer ParameterLayout::addLayer(FilterShape shape, float gain, bool hidden) {
    const std::ptrdiff_t fanIn = shape.taps * shape.inputs;
    const ParameterBlock weights = addTable(fanIn, shape.outputs, gain / std::sqrt(static_cast<float>(fanIn)));
    m_blocks.back().hidden = hidden;
    const ParameterBlock biases = addTable(1, shape.outputs, 0);
    m_layers.push_back({shape, m_layers.size(), weights.offset, biases.offset});
    return m_layers.back();
}

ParameterBlock ParameterLayout::addTable(std::ptrdiff_t rows, std::ptrdiff_t columns, float spread) {
    m_blocks.push_back({m_size, rows, columns, spread});
    m_size += (rows * columns + widthStep - 1) / widthStep * widthStep;
    return m_blocks.back();
}

std::vector<float> ParameterLayout::randomValues(Random& random) const {
    std::vector<float> values(m_size);
    for (const ParameterBlock& block : m_blocks)
        for (std::ptrdiff_t i = 0; i < block.size(); ++i)
            values[block.offset + i] = block.spread * static_cast<float>(random.normal());
    return values;
}

Weights::Weights(const ParameterLayout& layout, std::vector<float> parameters, Use use, Precision precision)
    : values(std::move(parameters)), forward(layout.layers().size()),
      backward(use == Use::Training ? forward.size() : 0) {
    assert(std::ssize(values) == layout.size());
    parallelFor(forward.size(), [&](std::size_t index, std::size_t) {
        const Layer& layer = layout.layers()[index];
        forward[index] = Filter(layer.shape, &values[layer.weights], precision);
        if (use == Use::Training)
            backward[index] = Filter::transposed(layer.shape, &values[layer.weights], precision);
    });
}

} // namespace gw
