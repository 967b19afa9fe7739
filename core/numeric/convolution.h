#pragma once

#include "core/numeric/aligned_floats.h"
#include "core/numeric/instruction_set.h"
#include "core/numeric/rows.h"

namespace gw {

/// A one-dimensional convolution centred on each row, with zeros beyond the ends. One tap makes it a matrix product.
/// Weights are laid out [tap][input][output].
struct FilterShape {
    std::ptrdiff_t inputs = 0;
    std::ptrdiff_t outputs = 0;
    std::ptrdiff_t taps = 1;
    std::ptrdiff_t dilation = 1;

    /// How many rows to each side it reads.
    [[nodiscard]] std::ptrdiff_t reach() const { return taps / 2 * dilation; }
    [[nodiscard]] std::ptrdiff_t weightCount() const { return taps * inputs * outputs; }
    /// Whether the kernels can run it: odd taps, widths that are multiples of widthStep, and not too large.
    [[nodiscard]] bool supported() const;
};

/// Weights in the form that the kernels read.
struct Filter {
    Filter() = default;
    Filter(FilterShape shape, const float* weights, Precision precision);

    /// The filter that carries gradients from the outputs of `weights` back to their inputs.
    static Filter transposed(FilterShape shape, const float* weights, Precision precision);

    FilterShape shape;
    Precision precision = Precision::Single;
    AlignedFloats packed;
};

/// Work done on each sum while it is still in a register: y = addend + relu(sum + bias).
struct Finish {
    const float* bias = nullptr;
    bool relu = false;
    const float* addend = nullptr; ///< Shaped like y, and may be y.
};

/// `y` must not overlap `x`.
void convolve(ConstRows x, const Filter& filter, Finish finish, Rows y);

/// Adds to `weightGradient` the gradient of the weights, given the filter's input and the gradient of its sums.
void addWeightGradient(ConstRows x, ConstRows sumGradient, FilterShape shape, Precision precision,
                       float* weightGradient);

} // namespace gw
