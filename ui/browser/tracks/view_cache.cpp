#include "ui/browser/tracks/view_cache.h"

namespace gw::ui {
namespace {

constexpr double binsPerPixel = 1.5;
constexpr double mostBins = 100'000;

Interval around(const Viewport& view, const CachePolicy& policy, double share) {
    const Interval shown = view.range();
    const double reach =
        std::max(static_cast<double>(shown.length()) * policy.screensAround, static_cast<double>(policy.leastAround));
    return shown.padded(std::llround(reach * share)).clippedTo({0, view.sequenceLength()});
}

} // namespace

Extent extentAround(const Viewport& view, const CachePolicy& policy) {
    const Interval range = around(view, policy, 1);
    const double bins = static_cast<double>(range.length()) * std::min(1.0, view.pixelsPerBase() * binsPerPixel);
    return {{view.sequence(), range}, static_cast<std::size_t>(std::clamp(std::round(bins), 1.0, mostBins))};
}

bool serves(const Extent& extent, const Viewport& view, const CachePolicy& policy) {
    if (extent.locus.sequence != view.sequence() || !extent.locus.range.contains(around(view, policy, 0.25)))
        return false;
    const Extent ideal = extentAround(view, policy);
    return !policy.dependsOnScale || (extent.basesPerBin() < ideal.basesPerBin() * binsPerPixel &&
                                      extent.locus.range.length() < 3 * ideal.locus.range.length());
}

} // namespace gw::ui
