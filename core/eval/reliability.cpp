#include "core/eval/reliability.h"

#include <algorithm>
#include <cmath>

namespace gw {

std::vector<ReliabilityBin> reliability(std::span<const Forecast> forecasts) {
    constexpr int binCount = 10;
    std::vector<ReliabilityBin> bins(binCount);
    for (const Forecast& forecast : forecasts) {
        ReliabilityBin& bin = bins[static_cast<int>(std::clamp(forecast.probability * binCount, 0.0, binCount - 1.0))];
        const auto count = static_cast<double>(++bin.count);
        bin.stated += (forecast.probability - bin.stated) / count;
        bin.observed += ((forecast.right ? 1 : 0) - bin.observed) / count;
    }
    std::erase_if(bins, [](const ReliabilityBin& bin) { return bin.count == 0; });
    return bins;
}

double calibrationError(std::span<const ReliabilityBin> bins) {
    double gaps = 0, count = 0;
    for (const ReliabilityBin& bin : bins) {
        gaps += static_cast<double>(bin.count) * std::abs(bin.stated - bin.observed);
        count += static_cast<double>(bin.count);
    }
    return count == 0 ? 0 : gaps / count;
}

} // namespace gw
