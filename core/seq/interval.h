#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace gw {

/// 0-based, on the forward strand. People see 1-based positions: convert only in readers, writers and labels.
using Position = std::int64_t;

/// Half-open.
struct Interval {
    Position start = 0;
    Position end = 0;

    [[nodiscard]] constexpr Position length() const { return end - start; }
    [[nodiscard]] constexpr bool empty() const { return end <= start; }
    [[nodiscard]] constexpr bool contains(Position position) const { return start <= position && position < end; }
    [[nodiscard]] constexpr bool contains(Interval other) const { return start <= other.start && other.end <= end; }
    [[nodiscard]] constexpr bool overlaps(Interval other) const { return start < other.end && other.start < end; }
    [[nodiscard]] constexpr Interval padded(Position margin) const { return {start - margin, end + margin}; }
    [[nodiscard]] constexpr Interval shifted(Position offset) const { return {start + offset, end + offset}; }

    /// The part inside `bounds`; of length 0 where there is none.
    [[nodiscard]] constexpr Interval clippedTo(Interval bounds) const {
        return {std::clamp(start, bounds.start, bounds.end), std::clamp(end, bounds.start, bounds.end)};
    }
    /// The smallest interval that holds both.
    [[nodiscard]] constexpr Interval hull(Interval other) const {
        return {std::min(start, other.start), std::max(end, other.end)};
    }
    /// The same bases, counted from the other end of a sequence of `sequenceLength` bases.
    [[nodiscard]] constexpr Interval mirrored(Position sequenceLength) const {
        return {sequenceLength - end, sequenceLength - start};
    }

    friend constexpr auto operator<=>(const Interval&, const Interval&) = default;
};

enum class Strand : std::uint8_t { Plus, Minus };

constexpr Strand opposite(Strand strand) {
    return strand == Strand::Plus ? Strand::Minus : Strand::Plus;
}

} // namespace gw
