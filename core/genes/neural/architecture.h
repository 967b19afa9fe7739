#pragma once

#include <array>
#include <vector>

namespace gw {

/// The shape of a neural scorer: a U-Net over both strands, with a small network of its own for each kind of site.
/// Model files store it, so changing these defaults leaves them readable.
struct Architecture {
    /// One resolution. Each number in `down` and `up` is the dilation of a residual convolution of three taps.
    struct Level {
        int pool = 1; ///< Rows of the level above for each of its own.
        int width = 0;
        std::vector<int> down;
        std::vector<int> up;
    };

    int stemTaps = 7;
    std::vector<Level> levels{{1, 32, {5}, {}}, {6, 96, {1, 2}, {1}}, {4, 96, {1, 2, 4}, {1}}, {8, 64, {1, 2, 4}, {}}};

    /// By SiteKind: the bases, counted from the cut, whose features a site's network reads.
    std::array<std::vector<int>, 4> siteOffsets{{{-15, -8, -3, 0, 3, 6, 12, 21},
                                                 {-21, -12, -6, -3, -1, 2, 8, 15},
                                                 {-12, -6, -3, -2, -1, 1, 4, 12},
                                                 {-30, -21, -13, -6, -2, 0, 1, 2, 6, 12}}};
    int siteWidth = 32;
    /// A site is pruned when the first, cheap estimate of its log-odds is below this.
    float pruneBelow = -8.5f;
};

} // namespace gw
