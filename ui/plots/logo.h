#pragma once

#include <QRectF>

#include <array>
#include <span>

class QPainter;

namespace gw::ui {

/// A sequence logo (Schneider and Stephens, 1990): a stack of A, C, G and T for each column of counts, as tall as its
/// information against a uniform background. The height of `area` is 2 bits.
void paintLogo(QPainter& painter, QRectF area, std::span<const std::array<int, 4>> counts);

} // namespace gw::ui
