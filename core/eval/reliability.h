#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gw {

/// A stated probability, and whether the thing was right.
struct Forecast {
    double probability = 0;
    bool right = false;
};

/// Forecasts of about the same probability.
struct ReliabilityBin {
    std::int64_t count = 0;
    double stated = 0;   ///< Their mean probability.
    double observed = 0; ///< The fraction that were right.
};

/// Ten bins of equal width, without the empty ones.
std::vector<ReliabilityBin> reliability(std::span<const Forecast> forecasts);

/// The expected calibration error: the gap between stated and observed, averaged over the forecasts.
double calibrationError(std::span<const ReliabilityBin> bins);

/// Maps a probability p to logistic(slope × logit(p) + offset) (Platt, 1999).
struct Recalibration {
    double slope = 1;
    double offset = 0;

    [[nodiscard]] double operator()(double probability) const;
};

/// The map under which the outcomes are likeliest, given a prior that holds it near `start` while forecasts are few.
Recalibration fitRecalibration(std::span<const Forecast> forecasts, Recalibration start = {});

} // namespace gw
