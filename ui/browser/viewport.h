#pragma once

#include "core/seq/genome.h"

#include <QRectF>

#include <vector>

namespace gw::ui {

/// Which bases are in view, and where each is drawn. Positions here are real numbers: base n spans n to n + 1.
/// The view always lies inside its sequence.
class Viewport {
public:
    static constexpr double mostPixelsPerBase = 28;

    Viewport() = default;
    Viewport(SequenceId sequence, Position sequenceLength, int width);

    [[nodiscard]] SequenceId sequence() const { return m_sequence; }
    [[nodiscard]] Position sequenceLength() const { return m_sequenceLength; }
    [[nodiscard]] int width() const { return m_width; }
    /// The minus strand reads from left to right.
    [[nodiscard]] bool flipped() const { return m_flipped; }
    /// Outside folds.
    [[nodiscard]] double pixelsPerBase() const { return m_width / m_span; }
    /// Every base that shows, even in part.
    [[nodiscard]] Interval range() const;
    [[nodiscard]] Locus locus() const { return {m_sequence, range()}; }

    [[nodiscard]] double x(double position) const;
    [[nodiscard]] double x(Position position) const { return x(static_cast<double>(position)); }
    [[nodiscard]] double centreX(Position base) const { return x(static_cast<double>(base) + 0.5); }
    [[nodiscard]] double position(double x) const;
    [[nodiscard]] Position baseAt(double x) const;
    /// The boundary between bases that is nearest.
    [[nodiscard]] Position cutAt(double x) const;
    /// On whole pixels, at least one wide, and cut off a little outside the view.
    [[nodiscard]] QRectF box(Interval bases, double top, double height) const;

    /// The stretches that are drawn shrunk, ascending.
    [[nodiscard]] std::vector<Interval> folds() const;
    /// What is in view, less the folds.
    [[nodiscard]] std::vector<Interval> openRanges() const;

    void show(Interval bases);
    void setWidth(int width);
    void setFlipped(bool flipped) { m_flipped = flipped; }
    /// Shrinks each of `stretches`, which ascend and do not overlap, to a few bases' width. Keeps the same range.
    void setFolds(const std::vector<Interval>& stretches);
    /// Positive brings in what lies to the right.
    void pan(double pixels);
    /// Above 1 magnifies. What is at `x` stays there.
    void zoom(double factor, double x);
    void centreOn(Position position);

    /// The view `fraction` of the way to `target`, which differs only in range.
    [[nodiscard]] Viewport towards(const Viewport& target, double fraction) const;

private:
    /// The axis is the sequence with its folds shrunk, measured in unfolded bases.
    struct Fold {
        Interval bases;
        double axisStart = 0;
    };
    [[nodiscard]] double toAxis(double position) const;
    [[nodiscard]] double fromAxis(double axis) const;
    /// Sets the span, within its limits, with `axis` at `fraction` of the way along it.
    void place(double span, double axis, double fraction);

    SequenceId m_sequence = 0;
    Position m_sequenceLength = 1;
    int m_width = 1;
    bool m_flipped = false;
    double m_start = 0;
    double m_span = 1;
    std::vector<Fold> m_folds;
};

} // namespace gw::ui
