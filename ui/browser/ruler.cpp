#include "ui/browser/ruler.h"

#include "ui/browser/tracks/signal_plot.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {
namespace {

constexpr Position overviewBins = 2048;

Viewport wholeSequence(const Viewport& view, QRect area) {
    Viewport whole(view.sequence(), view.sequenceLength(), area.width());
    whole.setFlipped(view.flipped());
    return whole;
}

} // namespace

std::vector<Tick> rulerTicks(const Viewport& view) {
    const double room = em(0.55 * static_cast<double>(countText(view.range().end).size()) + 2.5);
    const Position step = std::max<Position>(1, std::llround(roundUp(room / view.pixelsPerBase())));
    std::vector<Tick> ticks;
    for (const Interval open : view.openRanges()) {
        for (Position number = (open.start / step + 1) * step; number <= open.end; number += step) {
            const double x = std::floor(view.centreX(number - 1));
            if (ticks.empty() || std::abs(x - ticks.back().x) >= room - 1)
                ticks.push_back({x, countText(number)});
        }
    }
    return ticks;
}

void paintRuler(QPainter& painter, QRect area, const std::vector<Tick>& ticks, const TextCache& labels) {
    const Colors& scheme = colors();
    const QColor line = scheme.tint(scheme.muted, 0.7);
    painter.fillRect(area.left(), area.bottom(), area.width(), 1, line);
    for (const Tick& tick : ticks) {
        painter.fillRect(QRectF(tick.x, area.bottom() - em(0.35), 1, em(0.35)), line);
        const double half = labels.width(tick.label) / 2;
        if (tick.x > half && tick.x + half < area.width())
            labels.draw(painter, QPointF(tick.x - half, area.bottom() - em(0.95)), tick.label, scheme.muted);
    }
}

Overview::Overview(const std::vector<GeneSummary>& genes, Position sequenceLength)
    : m_genic(overviewBins, {.covered = 1}) {
    const double binsPerBase = 1.0 * overviewBins / static_cast<double>(std::max<Position>(sequenceLength, 1));
    for (const GeneSummary& gene : genes) {
        const double from = static_cast<double>(gene.locus.range.start) * binsPerBase;
        const double to = std::min<double>(static_cast<double>(gene.locus.range.end) * binsPerBase, overviewBins);
        for (double bin = std::floor(from); bin < to; ++bin)
            m_genic[static_cast<std::size_t>(bin)].mean +=
                static_cast<float>(std::min(to, bin + 1) - std::max(from, bin));
    }
}

void Overview::paint(QPainter& painter, QRect area, const Viewport& view) const {
    const Colors& scheme = colors();
    const Viewport whole = wholeSequence(view, area);
    painter.save();
    painter.translate(area.topLeft());
    const QRectF strip(0, 0, area.width(), area.height());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(scheme.border, 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(strip.adjusted(-0.5, 0.5, 0.5, -0.5), 3, 3);
    SignalPlot(m_genic, {0, view.sequenceLength()}, whole)
        .paintShades(painter, {0, 3, area.width(), area.height() - 6}, scheme.tint(scheme.neutral, 0.6), 1);

    QRectF shown = whole.box(view.range(), -2, area.height() + 4);
    const double widen = std::max(0.0, 5 - shown.width()) / 2;
    QColor wash = scheme.accent;
    wash.setAlpha(30);
    painter.setPen(QPen(scheme.accent, 1.4));
    painter.setBrush(wash);
    painter.drawRoundedRect(shown.adjusted(-widen, 0, widen, 0), 3, 3);
    painter.restore();
}

Position Overview::baseAt(double x, QRect area, const Viewport& view) {
    return wholeSequence(view, area).baseAt(x - area.left());
}

} // namespace gw::ui
