#pragma once

#include "core/lattice/scores.h"
#include "core/nn/tensor.h"

#include <string_view>

namespace gw {

/// Something for each strand.
template <class T>
struct ByStrand : std::array<T, 2> {
    using std::array<T, 2>::operator[];
    T& operator[](Strand strand) { return (*this)[static_cast<std::size_t>(strand)]; }
    const T& operator[](Strand strand) const { return (*this)[static_cast<std::size_t>(strand)]; }
};
inline constexpr std::array bothStrands{Strand::Plus, Strand::Minus};

/// Forward coordinates as those of a strand of `length` bases, and back again.
constexpr Interval onStrand(Interval range, Strand strand, Position length) {
    return strand == Strand::Plus ? range : range.mirrored(length);
}

/// Whether to score the sites that would be marked as pruned, or to save the time and leave them out.
enum class PrunedSites : std::uint8_t { Omit, Keep };

/// Turns sequence into the scores that the lattice decodes. Immutable.
class Scorer {
public:
    virtual ~Scorer() = default;

    /// The bases of context, on each side, that a score depends on. A multiple of grid().
    [[nodiscard]] virtual Position margin() const = 0;
    /// Scores are the same for any two windows that begin a multiple of this apart.
    [[nodiscard]] virtual Position grid() const = 0;

    /// Both strands of the part `core` of a window of forward-strand letters.
    [[nodiscard]] virtual ByStrand<StrandScores> score(std::string_view window, Interval core, const GeneticCode& code,
                                                       PrunedSites pruned, Workspace& workspace) const = 0;
    [[nodiscard]] virtual LengthScores lengths() const = 0;
};

} // namespace gw
