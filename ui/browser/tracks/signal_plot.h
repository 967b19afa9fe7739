#pragma once

#include "core/annotation/evidence.h"
#include "ui/browser/tracks/view_cache.h"

#include <QColor>

#include <span>

class QPainter;

namespace gw::ui {

/// A signal as one value for each pixel of a view.
class SignalPlot {
public:
    /// What bases without a value count as.
    enum class Gaps { Zero, Ignored };

    SignalPlot() = default;
    /// `bins` divide `range` equally.
    SignalPlot(std::span<const SignalBin> bins, Interval range, const Viewport& view, Gaps gaps = Gaps::Zero);

    /// Both include 0.
    [[nodiscard]] float lowest() const { return m_lowest; }
    [[nodiscard]] float highest() const { return m_highest; }
    [[nodiscard]] float at(double x) const;

    /// Bars from zero, with `low` at the bottom of `area` and `high` at its top.
    void paintBars(QPainter& painter, QRect area, const QColor& color, float low, float high) const;
    /// Shades, from none at 0 to the full colour at `high`.
    void paintShades(QPainter& painter, QRect area, const QColor& color, float high) const;

private:
    std::vector<float> m_columns;
    float m_lowest = 0;
    float m_highest = 0;
};

/// The least of 1, 2 or 5 times a power of ten that is at least `value`, which is positive.
double roundUp(double value);
/// To three figures.
QString signalText(double value);

} // namespace gw::ui
