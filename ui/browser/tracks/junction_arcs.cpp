#include "ui/browser/tracks/junction_arcs.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <cmath>

namespace gw::ui {
namespace {

constexpr std::size_t mostArcs = 120;
constexpr std::size_t mostLabels = 40;
/// An arc that leaves the view is left out if the best in view has this many times its reads.
constexpr std::int64_t strayRatio = 50;
/// Thick lines are slow to draw, so only the strongest arcs get them, up to this many views' width in all.
constexpr double thickBudget = 1.5;

} // namespace

double JunctionArcs::Arc::y(double x, QRect area) const {
    const double room = area.height() - em(1.05);
    const double rise = std::min(room * (0.25 + 0.75 * weight), 6 + (right - left) * 1.2);
    const double along = std::clamp(2 * (x - left) / (right - left) - 1, -1.0, 1.0);
    return area.top() + area.height() - rise * std::pow(1 - along * along, 0.65);
}

JunctionArcs::JunctionArcs(std::span<const Junction> junctions, const Viewport& view, std::span<const Interval> used) {
    const Interval shown = view.range();
    for (const Junction& junction : junctions) {
        const bool isUsed = std::ranges::binary_search(used, junction.range);
        // An arc with both feet out of sight says little, unless it is the selected transcript's.
        if (!junction.range.overlaps(shown) || (junction.range.contains(shown.padded(1)) && !isUsed))
            continue;
        // A distant foot is drawn nearer, or the part in view would lie flat.
        const auto foot = [&](Position cut) {
            return std::clamp(view.x(cut), -0.7 * view.width(), 1.7 * view.width());
        };
        const double first = foot(junction.range.start), second = foot(junction.range.end);
        if (std::abs(second - first) >= 1)
            m_arcs.push_back({junction, std::min(first, second), std::max(first, second), 0, isUsed});
    }
    std::ranges::stable_sort(m_arcs, std::greater{}, [](const Arc& arc) { return arc.junction.reads; });
    const std::int64_t most = m_arcs.empty() ? 0 : m_arcs.front().junction.reads;
    std::erase_if(m_arcs, [&](const Arc& arc) {
        return !arc.used && !shown.contains(arc.junction.range) && arc.junction.reads * strayRatio < most;
    });
    m_arcs.resize(std::min(m_arcs.size(), mostArcs));
    for (Arc& arc : m_arcs)
        arc.weight = std::log(2.0 + static_cast<double>(arc.junction.reads)) /
                     std::log(2.0 + static_cast<double>(m_arcs.front().junction.reads));
}

void JunctionArcs::paint(QPainter& painter, QRect area, const QColor& color, const TextCache& labels) const {
    const Colors& scheme = colors();
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF curve;
    double thickWidth = 0;
    std::vector<bool> thick;
    for (const Arc& arc : m_arcs) {
        thickWidth += em(2) + std::min<double>(arc.right, area.width()) - std::max(arc.left, 0.0);
        thick.push_back(arc.weight > 0.7 && thickWidth < thickBudget * area.width());
    }
    for (std::size_t i = m_arcs.size(); i-- > 0;) {
        const Arc& arc = m_arcs[i];
        const double from = std::max(arc.left, -2.0), to = std::min(arc.right, area.width() + 2.0);
        const int steps = std::clamp(static_cast<int>((to - from) / 3), 10, 28);
        curve.clear();
        for (int step = 0; step <= steps; ++step) {
            // Closer together at the feet, where the arc is steep.
            const double x = std::lerp(from, to, (1 - std::cos(M_PI * step / steps)) / 2);
            curve << QPointF(x, arc.y(x, area));
        }
        const QColor stroke = arc.used ? scheme.accent : scheme.tint(color, 0.25 + 0.75 * arc.weight * arc.weight);
        painter.setPen(QPen(stroke, thick[i] ? 1.6 : 0, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        painter.drawPolyline(curve);
    }

    std::vector<QRectF> taken;
    for (const Arc& arc : m_arcs) {
        const QString text = countText(arc.junction.reads);
        const double from = std::max(arc.left, 0.0), to = std::min<double>(arc.right, area.width());
        const double x = (from + to) / 2, width = labels.width(text);
        const QRectF box(x - width / 2 - 2, arc.y(x, area) - em(1), width + 4, em(0.95));
        const auto collides = [&](const QRectF& other) { return other.intersects(box); };
        if (arc.right - arc.left < em(0.6) || box.left() < 0 || box.right() > area.width() ||
            taken.size() == mostLabels || std::ranges::any_of(taken, collides))
            continue;
        taken.push_back(box);
        labels.draw(painter, {box.left() + 2, box.center().y()}, text, arc.used ? scheme.accent : scheme.muted);
    }
}

std::optional<Junction> JunctionArcs::at(QPointF point, QRect area) const {
    std::optional<Junction> nearest;
    double least = em(0.9);
    for (const Arc& arc : m_arcs) {
        if (point.x() < arc.left - 2 || point.x() > arc.right + 2)
            continue;
        // The count, just above the arc, is part of it.
        const double above = arc.y(point.x(), area) - point.y();
        const double distance = above > 0 ? above * 0.8 : -above;
        if (distance < least) {
            least = distance;
            nearest = arc.junction;
        }
    }
    return nearest;
}

} // namespace gw::ui
