#pragma once

#include <cstddef>
#include <type_traits>

namespace gw {

/// Every width is a multiple of this, the lanes of the widest vector, so that no kernel has a ragged edge.
constexpr std::ptrdiff_t widthStep = 16;

/// A view of a dense matrix with one row for each position and one column for each channel.
template <class Number>
struct RowsOf {
    Number* data = nullptr;
    std::ptrdiff_t count = 0;
    std::ptrdiff_t width = 0;

    Number* operator[](std::ptrdiff_t row) const { return data + row * width; }
    [[nodiscard]] std::ptrdiff_t size() const { return count * width; }

    operator RowsOf<const Number>() const
        requires(!std::is_const_v<Number>)
    {
        return {data, count, width};
    }
};

using Rows = RowsOf<float>;
using ConstRows = RowsOf<const float>;

} // namespace gw
