#include "app/cli/accuracy_json.h"

#include "core/io/json.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

using Json = nlohmann::ordered_json;

Json rounded(double value, int decimals) {
    return Json::parse(fmt::format("{:.{}f}", value, decimals));
}

Json levelOf(const Agreement& agreement, std::span<const Forecast> forecasts) {
    Json level{{"sensitivity", rounded(100 * agreement.sensitivity(), 1)},
               {"precision", rounded(100 * agreement.precision(), 1)},
               {"f1", rounded(100 * agreement.f1(), 1)},
               {"reference", agreement.reference},
               {"predicted", agreement.predicted}};
    if (!forecasts.empty())
        level["calibration_error"] = rounded(calibrationError(reliability(forecasts)), 3);
    return level;
}

} // namespace

Json toJson(const Assessment& assessment) {
    return {{"gene", levelOf(assessment.accuracy.gene, assessment.forecasts.genes)},
            {"exon", levelOf(assessment.accuracy.exon, assessment.forecasts.exons)},
            {"base", levelOf(assessment.accuracy.base, {})}};
}

} // namespace gw::cli
