#pragma once

#include "core/numeric/rows.h"

#include <cstdint>

namespace gw {

/// Gives each row mean 0 and variance 1, and keeps in `scales` the factor that each took.
void normaliseRows(ConstRows x, Rows y, float* scales);
void addNormaliseGradient(ConstRows y, const float* scales, ConstRows yGradient, Rows xGradient);

/// coarse = (`accumulate` ? coarse : 0) + scale × the sum of each run of rows of `fine`.
void sumRuns(ConstRows fine, float scale, bool accumulate, Rows coarse);

/// y = x + scale × coarse with its rows repeated, and then, with `relu`, no less than 0. `y` may be `x`.
void addRepeated(ConstRows x, ConstRows coarse, float scale, bool relu, Rows y);

/// to += from, row by row; with `reversed`, last row first.
void addRows(ConstRows from, bool reversed, Rows to);

void addColumnSums(ConstRows x, float* sums);

/// For y = base + relu(sum): the gradient of the sum, times `scale`. A null `base` stands for zeros.
void passWhereActive(ConstRows y, const float* base, ConstRows yGradient, float scale, Rows sumGradient);

/// For y = base + unit: drops each unit with probability `rate` and scales up the rest. A null `base` stands for zeros.
void dropUnits(Rows y, const float* base, float rate, std::uint32_t seed);

} // namespace gw
