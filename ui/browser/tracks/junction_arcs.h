#pragma once

#include "core/annotation/evidence.h"
#include "ui/browser/viewport.h"
#include "ui/theme/text_cache.h"

#include <QColor>

#include <span>

class QPainter;

namespace gw::ui {

/// The best-supported junctions in a view, as arcs with their counts.
class JunctionArcs {
public:
    JunctionArcs() = default;
    /// Arcs over one of `used`, the introns of the selected transcript, stand out.
    JunctionArcs(std::span<const Junction> junctions, const Viewport& view, std::span<const Interval> used);

    /// Arcs stand on the bottom of `area`.
    void paint(QPainter& painter, QRect area, const QColor& color, const TextCache& labels) const;
    [[nodiscard]] std::optional<Junction> at(QPointF point, QRect area) const;

private:
    struct Arc {
        Junction junction;
        double left = 0;
        double right = 0;
        double weight = 0; ///< From 0 to 1, by its reads against the best in view.
        bool used = false;

        [[nodiscard]] double y(double x, QRect area) const;
    };
    std::vector<Arc> m_arcs; ///< Most reads first.
};

} // namespace gw::ui
