#pragma once

#include "core/project/codec.h"

#include <span>

namespace gw {

/// A range cut into bins whose widths differ by at most a base, none narrower than a base.
class BinGrid {
public:
    BinGrid(Interval range, std::size_t bins)
        : m_range(range), m_count(std::clamp<Position>(range.length(), 0, static_cast<Position>(bins))) {}

    [[nodiscard]] Interval range() const { return m_range; }
    [[nodiscard]] std::size_t count() const { return m_count; }
    /// Of the narrowest.
    [[nodiscard]] Position width() const { return m_count == 0 ? 0 : m_range.length() / m_count; }
    [[nodiscard]] Interval bin(std::size_t index) const { return {edge(index), edge(index + 1)}; }
    [[nodiscard]] std::size_t indexOf(Position position) const {
        return ((position - m_range.start + 1) * m_count - 1) / m_range.length();
    }

private:
    [[nodiscard]] Position edge(std::size_t index) const {
        return m_range.start + static_cast<Position>(index) * m_range.length() / m_count;
    }

    Interval m_range;
    Position m_count;
};

/// Gathers a signal into the bins of a grid. A summary that two bins share is divided by length.
class SignalBinner {
public:
    explicit SignalBinner(BinGrid grid) : m_grid(grid), m_totals(grid.count()) {}

    /// In order of position.
    void add(std::span<const SignalRun> runs);
    void add(std::span<const SignalSummary> summaries);
    [[nodiscard]] std::vector<SignalBin> bins() const;

    /// The running figures of one bin.
    struct Total {
        double sum = 0;
        double covered = 0;
        float minimum = 0;
        float maximum = 0;

        /// The `bases` of a summary that fall in the bin.
        void add(const SignalSummary& summary, Position bases);
    };

private:
    template <class Item>
    void addItems(std::span<const Item> items);

    BinGrid m_grid;
    std::vector<Total> m_totals;
};

/// One summary for each stretch of `width` bases that has values; a run that spans whole stretches stays one.
std::vector<SignalSummary> zoomOut(std::span<const SignalRun> runs, Position width);

} // namespace gw
