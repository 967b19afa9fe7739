#include "core/eval/reliability.h"

#include <Eigen/Core>
#include <Eigen/LU>

#include <algorithm>
#include <cmath>

namespace gw {
namespace {

double logit(double probability) {
    const double p = std::clamp(probability, 1e-6, 1 - 1e-6);
    return std::log(p / (1 - p));
}

} // namespace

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

double Recalibration::operator()(double probability) const {
    return 1 / (1 + std::exp(-slope * logit(probability) - offset));
}

Recalibration fitRecalibration(std::span<const Forecast> forecasts, Recalibration start) {
    const Eigen::Vector2d prior(start.slope, start.offset), firmness(25, 4);
    Eigen::Vector2d fit = prior;
    for (int iteration = 0; iteration < 50; ++iteration) {
        Eigen::Vector2d slope = firmness.cwiseProduct(fit - prior);
        Eigen::Matrix2d curvature = firmness.asDiagonal();
        for (const Forecast& forecast : forecasts) {
            const Eigen::Vector2d input(logit(forecast.probability), 1);
            const double p = Recalibration{fit[0], fit[1]}(forecast.probability);
            slope += (p - (forecast.right ? 1 : 0)) * input;
            curvature += p * (1 - p) * input * input.transpose();
        }
        const Eigen::Vector2d newton = curvature.inverse() * slope;
        fit -= newton / std::max(1.0, 5 * newton.norm()); // Full steps overshoot where nearly all are sure.
    }
    return {fit[0], fit[1]};
}

} // namespace gw
