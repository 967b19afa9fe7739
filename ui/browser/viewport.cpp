#include "ui/browser/viewport.h"

#include <algorithm>
#include <cmath>

namespace gw::ui {
namespace {

constexpr double foldedLength = 16;
constexpr double roundingSlack = 1e-4;
constexpr double overhang = 16;

double real(Position position) {
    return static_cast<double>(position);
}

} // namespace

Viewport::Viewport(SequenceId sequence, Position sequenceLength, int width)
    : m_sequence(sequence), m_sequenceLength(std::max<Position>(sequenceLength, 1)), m_width(std::max(width, 1)),
      m_span(real(m_sequenceLength)) {}

Interval Viewport::range() const {
    return Interval{static_cast<Position>(std::floor(fromAxis(m_start) + roundingSlack)),
                    static_cast<Position>(std::ceil(fromAxis(m_start + m_span) - roundingSlack))}
        .clippedTo({0, m_sequenceLength});
}

double Viewport::x(double position) const {
    const double fromStart = (toAxis(position) - m_start) * pixelsPerBase();
    return m_flipped ? m_width - fromStart : fromStart;
}

double Viewport::position(double x) const {
    return fromAxis(m_start + (m_flipped ? m_width - x : x) / pixelsPerBase());
}

Position Viewport::baseAt(double x) const {
    return std::clamp<Position>(static_cast<Position>(std::floor(position(x))), 0, m_sequenceLength - 1);
}

Position Viewport::cutAt(double x) const {
    return std::clamp<Position>(std::llround(position(x)), 0, m_sequenceLength);
}

QRectF Viewport::box(Interval bases, double top, double height) const {
    const auto edge = [&](Position cut) { return std::round(std::clamp(x(cut), -overhang, m_width + overhang)); };
    const double first = edge(bases.start), second = edge(bases.end);
    return {std::min(first, second), top, std::max(1.0, std::abs(second - first)), height};
}

std::vector<Interval> Viewport::folds() const {
    std::vector<Interval> result;
    for (const Fold& fold : m_folds)
        result.push_back(fold.bases);
    return result;
}

std::vector<Interval> Viewport::openRanges() const {
    std::vector<Interval> result;
    Interval rest = range();
    for (const Fold& fold : m_folds) {
        if (!fold.bases.overlaps(rest))
            continue;
        if (rest.start < fold.bases.start)
            result.push_back({rest.start, fold.bases.start});
        rest.start = fold.bases.end;
    }
    if (!rest.empty())
        result.push_back(rest);
    return result;
}

void Viewport::show(Interval bases) {
    bases = bases.clippedTo({0, m_sequenceLength});
    const double start = toAxis(real(bases.start)), end = toAxis(real(bases.end));
    place(end - start, (start + end) / 2, 0.5);
}

void Viewport::setWidth(int width) {
    m_width = std::max(width, 1);
    place(m_span, m_start + m_span / 2, 0.5);
}

void Viewport::setFolds(const std::vector<Interval>& stretches) {
    const Interval shown = range();
    m_folds.clear();
    double saved = 0;
    for (const Interval stretch : stretches) {
        if (real(stretch.length()) <= foldedLength)
            continue;
        m_folds.push_back({stretch, real(stretch.start) - saved});
        saved += real(stretch.length()) - foldedLength;
    }
    show(shown);
}

void Viewport::pan(double pixels) {
    place(m_span, m_start + (m_flipped ? -pixels : pixels) / pixelsPerBase(), 0);
}

void Viewport::zoom(double factor, double x) {
    const double fraction = m_flipped ? 1 - x / m_width : x / m_width;
    place(m_span / factor, m_start + fraction * m_span, fraction);
}

void Viewport::centreOn(Position position) {
    place(m_span, toAxis(real(position)), 0.5);
}

Viewport Viewport::towards(const Viewport& target, double fraction) const {
    // The span changes geometrically and the start in step with it, so that one point stays still during a zoom.
    const double span = m_span * std::pow(target.m_span / m_span, fraction);
    const double change = target.m_span - m_span;
    const double progress = std::abs(change) > 1e-6 * m_span ? (span - m_span) / change : fraction;
    Viewport between = target;
    between.place(span, std::lerp(m_start, target.m_start, progress), 0);
    return between;
}

double Viewport::toAxis(double position) const {
    const auto after =
        std::ranges::upper_bound(m_folds, position, {}, [](const Fold& fold) { return real(fold.bases.start); });
    if (after == m_folds.begin())
        return position;
    const Fold& fold = after[-1];
    const double inside = position - real(fold.bases.start), length = real(fold.bases.length());
    return fold.axisStart + (inside < length ? inside / length * foldedLength : foldedLength + inside - length);
}

double Viewport::fromAxis(double axis) const {
    const auto after = std::ranges::upper_bound(m_folds, axis, {}, &Fold::axisStart);
    if (after == m_folds.begin())
        return axis;
    const Fold& fold = after[-1];
    const double inside = axis - fold.axisStart, length = real(fold.bases.length());
    return real(fold.bases.start) +
           (inside < foldedLength ? inside / foldedLength * length : length + inside - foldedLength);
}

void Viewport::place(double span, double axis, double fraction) {
    const double whole = toAxis(real(m_sequenceLength));
    m_span = std::min(std::max(span, m_width / mostPixelsPerBase), whole);
    m_start = std::clamp(axis - fraction * m_span, 0.0, whole - m_span);
}

} // namespace gw::ui
