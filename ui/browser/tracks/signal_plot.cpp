#include "ui/browser/tracks/signal_plot.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {
namespace {

/// Calls `paint(first column, width, level)` for each run of columns at one level.
template <class Level, class Paint>
void forEachRun(const std::vector<float>& columns, Level level, Paint paint) {
    const int count = static_cast<int>(columns.size());
    for (int first = 0, next = 0; first < count; first = next) {
        const int runLevel = level(columns[first]);
        while (next < count && level(columns[next]) == runLevel)
            ++next;
        paint(first, next - first, runLevel);
    }
}

} // namespace

SignalPlot::SignalPlot(std::span<const SignalBin> bins, Interval range, const Viewport& view, Gaps gaps)
    : m_columns(view.width()) {
    const auto count = static_cast<double>(bins.size());
    const double binsPerBase = count / static_cast<double>(std::max<Position>(range.length(), 1));
    const auto binAt = [&](int x) {
        return std::clamp((view.position(x) - static_cast<double>(range.start)) * binsPerBase, 0.0, count);
    };
    double previous = binAt(0);
    for (int x = 0; x < view.width(); ++x) {
        const double next = binAt(x + 1);
        const double from = std::min(previous, next), to = std::max(previous, next);
        previous = next;
        double sum = 0, weight = 0;
        for (double bin = std::floor(from); bin < to; ++bin) {
            const SignalBin& value = bins[static_cast<std::size_t>(bin)];
            const double share = std::min(to, bin + 1) - std::max(from, bin);
            sum += share * value.covered * value.mean;
            weight += share * (gaps == Gaps::Zero ? 1 : value.covered);
        }
        m_columns[x] = weight > 0 ? static_cast<float>(sum / weight) : 0;
        m_lowest = std::min(m_lowest, m_columns[x]);
        m_highest = std::max(m_highest, m_columns[x]);
    }
}

float SignalPlot::at(double x) const {
    return x >= 0 && x < static_cast<double>(m_columns.size()) ? m_columns[static_cast<std::size_t>(x)] : 0;
}

void SignalPlot::paintBars(QPainter& painter, QRect area, const QColor& color, float low, float high) const {
    const float scale = high > low ? static_cast<float>(area.height()) / (high - low) : 0;
    const int zero = area.top() + area.height() + qRound(low * scale);
    painter.fillRect(area.left(), zero, area.width(), 1, colors().border);
    const auto height = [&](float value) {
        const float pixels = std::clamp(value, low, high) * scale;
        return pixels > 0.05F ? std::max(1, qRound(pixels)) : qRound(pixels);
    };
    forEachRun(m_columns, height, [&](int x, int width, int pixels) {
        if (pixels != 0)
            painter.fillRect(x, zero - std::max(pixels, 0), width, std::abs(pixels), color);
    });
}

void SignalPlot::paintShades(QPainter& painter, QRect area, const QColor& color, float high) const {
    constexpr int shades = 32;
    const Colors& scheme = colors();
    forEachRun(
        m_columns, [&](float value) { return qRound(std::clamp(value / high, 0.0F, 1.0F) * shades); },
        [&](int x, int width, int shade) {
            if (shade > 0)
                painter.fillRect(x, area.top(), width, area.height(), scheme.tint(color, 1.0 * shade / shades));
        });
}

double roundUp(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1, 2, 5})
        if (step * power >= value * (1 - 1e-6))
            return step * power;
    return 10 * power;
}

QString signalText(double value) {
    return (std::abs(value) >= 100 ? countText(std::llround(value)) : QString::number(value, 'g', 3)).replace('-', "−");
}

} // namespace gw::ui
