#include "ui/browser/tracks/view_cache.h"

namespace gw::ui {
namespace {

constexpr double binsPerPixel = 1.5;
constexpr double mostBins = 100'000;

Interval around(const Viewport& view, double screens) {
    const Interval shown = view.range();
    return shown.padded(std::llround(static_cast<double>(shown.length()) * screens))
        .clippedTo({0, view.sequenceLength()});
}

} // namespace

Extent extentAround(const Viewport& view) {
    const Interval range = around(view, 1);
    const double bins = static_cast<double>(range.length()) * std::min(1.0, view.pixelsPerBase() * binsPerPixel);
    return {{view.sequence(), range}, static_cast<std::size_t>(std::clamp(std::round(bins), 1.0, mostBins))};
}

bool serves(const Extent& extent, const Viewport& view, Scale scale) {
    if (extent.locus.sequence != view.sequence() || !extent.locus.range.contains(around(view, 0.25)))
        return false;
    const Extent ideal = extentAround(view);
    return scale == Scale::Ignored || (extent.basesPerBin() < ideal.basesPerBin() * binsPerPixel &&
                                       extent.locus.range.length() < 3 * ideal.locus.range.length());
}

} // namespace gw::ui
