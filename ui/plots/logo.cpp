#include "ui/plots/logo.h"

#include "ui/theme/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gw::ui {
namespace {

/// Each fills the unit square.
std::array<QPainterPath, 4> letterShapes() {
    QFont face = font(TextStyle::Heading);
    face.setPixelSize(100);
    std::array<QPainterPath, 4> shapes;
    for (std::size_t base = 0; base < 4; ++base) {
        shapes[base].addText(0, 0, face, QChar("ACGT"[base]));
        const QRectF box = shapes[base].boundingRect();
        shapes[base] =
            QTransform::fromScale(1 / box.width(), 1 / box.height()).map(shapes[base].translated(-box.topLeft()));
    }
    return shapes;
}

} // namespace

void paintLogo(QPainter& painter, QRectF area, std::span<const std::array<int, 4>> counts) {
    const std::array<QPainterPath, 4> shapes = letterShapes();
    const double pitch = area.width() / static_cast<double>(counts.size());
    painter.setRenderHint(QPainter::Antialiasing);
    double left = area.left();
    for (const std::array<int, 4>& column : counts) {
        const double total = std::accumulate(column.begin(), column.end(), 0);
        double bits = 2;
        for (const int count : column)
            bits += count > 0 ? count / total * std::log2(count / total) : 0;

        std::array<int, 4> rarestFirst{0, 1, 2, 3};
        std::ranges::sort(rarestFirst, {}, [&](int base) { return column[base]; });
        double top = area.bottom();
        for (const int base : rarestFirst) {
            const double height = column[base] > 0 ? column[base] / total * bits / 2 * area.height() : 0;
            top -= height;
            if (height >= 0.5)
                painter.fillPath(QTransform(pitch * 0.88, 0, 0, height, left + pitch * 0.06, top).map(shapes[base]),
                                 colors().bases[base]);
        }
        left += pitch;
    }
}

} // namespace gw::ui
