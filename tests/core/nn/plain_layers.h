#pragma once

#include "core/numeric/convolution.h"

#include <vector>

/// The network's operations as their definitions read, in double precision.
namespace gw::plain {

using Row = std::vector<double>;
using Matrix = std::vector<Row>;

/// `biases` may be null.
Matrix convolve(const Matrix& x, FilterShape shape, const double* weights, const double* biases);
Matrix relu(Matrix x);
Matrix add(Matrix x, const Matrix& y);
Matrix normalise(Matrix x);
Matrix pool(const Matrix& x, std::size_t run);
Matrix repeat(const Matrix& x, std::size_t run);
Matrix reversed(const Matrix& x);
Row gather(const Matrix& x, std::ptrdiff_t row, const std::vector<int>& offsets);

Matrix toMatrix(ConstRows rows);
double largestDifference(const Matrix& x, const Matrix& y);

} // namespace gw::plain
