#include "tests/core/nn/plain_layers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gw::plain {

Matrix convolve(const Matrix& x, FilterShape shape, const double* weights, const double* biases) {
    std::vector<int> offsets;
    for (std::ptrdiff_t tap = 0; tap < shape.taps; ++tap)
        offsets.push_back(static_cast<int>((tap - shape.taps / 2) * shape.dilation));
    Matrix y;
    for (std::ptrdiff_t row = 0; row < std::ssize(x); ++row) {
        const Row inputs = gather(x, row, offsets);
        Row& sums = y.emplace_back(biases ? Row(biases, biases + shape.outputs) : Row(shape.outputs));
        for (std::size_t input = 0; input < inputs.size(); ++input)
            for (std::ptrdiff_t output = 0; output < shape.outputs; ++output)
                sums[output] += inputs[input] * weights[input * shape.outputs + output];
    }
    return y;
}

Matrix relu(Matrix x) {
    for (Row& row : x)
        for (double& value : row)
            value = std::max(value, 0.0);
    return x;
}

Matrix add(Matrix x, const Matrix& y) {
    for (std::size_t row = 0; row < x.size(); ++row)
        std::ranges::transform(x[row], y[row], x[row].begin(), std::plus());
    return x;
}

Matrix normalise(Matrix x) {
    for (Row& row : x) {
        const auto count = static_cast<double>(row.size());
        const double mean = std::accumulate(row.begin(), row.end(), 0.0) / count;
        double variance = 0;
        for (const double value : row)
            variance += (value - mean) * (value - mean) / count;
        for (double& value : row)
            value = (value - mean) / std::sqrt(variance + 1e-5);
    }
    return x;
}

Matrix pool(const Matrix& x, std::size_t run) {
    Matrix y(x.size() / run, Row(x[0].size()));
    for (std::size_t row = 0; row < x.size(); ++row)
        for (std::size_t column = 0; column < x[row].size(); ++column)
            y[row / run][column] += x[row][column] / static_cast<double>(run);
    return y;
}

Matrix repeat(const Matrix& x, std::size_t run) {
    Matrix y;
    for (const Row& row : x)
        y.insert(y.end(), run, row);
    return y;
}

Matrix reversed(const Matrix& x) {
    return {x.rbegin(), x.rend()};
}

Row gather(const Matrix& x, std::ptrdiff_t row, const std::vector<int>& offsets) {
    Row joined;
    for (const int offset : offsets) {
        const bool inside = row + offset >= 0 && row + offset < std::ssize(x);
        for (std::size_t column = 0; column < x[0].size(); ++column)
            joined.push_back(inside ? x[row + offset][column] : 0);
    }
    return joined;
}

Matrix toMatrix(ConstRows rows) {
    Matrix matrix;
    for (std::ptrdiff_t row = 0; row < rows.count; ++row)
        matrix.emplace_back(rows[row], rows[row] + rows.width);
    return matrix;
}

double largestDifference(const Matrix& x, const Matrix& y) {
    double largest = 0;
    for (std::size_t row = 0; row < x.size(); ++row)
        for (std::size_t column = 0; column < x[row].size(); ++column)
            if (const double gap = std::abs(x[row][column] - y.at(row).at(column)); !(gap <= largest))
                largest = std::isnan(gap) ? HUGE_VAL : gap;
    return largest;
}

} // namespace gw::plain
