#pragma once

#include "core/lattice/scores.h"

#include <vector>

namespace gw {

/// A set of states.
using StateSet = std::uint8_t;

constexpr StateSet stateBit(State state) {
    return static_cast<StateSet>(1 << state);
}

constexpr StateSet codingStates = stateBit(Frame0) | stateBit(Frame1) | stateBit(Frame2);
constexpr StateSet everyState = codingStates | stateBit(Intron) | stateBit(Intergenic);

/// Which parses of a strand count. Training labels and the user's pins both take this form.
struct Constraints {
    std::vector<StateSet> states; ///< What each base may be. Empty: anything.
    std::vector<KindSet> sites;   ///< What each cut, from 0 to the length, may be. Empty: any site not pruned.
    std::vector<Interval> bannedExons;
    bool openStart = true; ///< A gene may run off the 5' end.
    bool openEnd = true;
};

} // namespace gw
