#include "core/profile/tuning/result_file.h"

#include "core/base/error.h"
#include "core/io/json.h"

#include <algorithm>

namespace gw::profile {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TransitionPrior, alphas)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Errors, missed, falseHits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Landscape::Axis, title, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Landscape::Point, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Landscape, title, round, x, y, mers, marks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PriorOutcome, name, prior, tuningMers, heldOutMers, deletions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FamilyOutcome, name, heldOut, nodes, training, tests, errors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TuningResult, priors, families, landscapes, familiesRead, noise)

namespace {

constexpr int formatVersion = 1;

bool isConsistent(const TuningResult& result) {
    const auto isAxis = [](const Landscape::Axis& axis) {
        return axis.values.size() >= 2 && axis.values.front() > 0 && axis.values.back() > axis.values.front();
    };
    const auto isGrid = [&](const Landscape& grid) {
        return isAxis(grid.x) && isAxis(grid.y) && grid.mers.size() == grid.x.values.size() * grid.y.values.size() &&
               grid.marks.size() == result.priors.size();
    };
    const auto isScored = [&](const FamilyOutcome& family) { return family.errors.size() == result.priors.size(); };
    return result.priors.size() == 4 && !result.landscapes.empty() && std::ranges::all_of(result.landscapes, isGrid) &&
           std::ranges::all_of(result.families, isScored);
}

} // namespace

std::string tuningJson(const TuningResult& result) {
    nlohmann::json json = result;
    json["format"] = formatVersion;
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

TuningResult parseTuning(std::string_view json, const std::string& source) {
    try {
        const auto parsed = nlohmann::json::parse(json);
        if (parsed.at("format").get<int>() > formatVersion)
            throw InputError(source, "the tuning result is from a newer version of Genewright; update to open it");
        if (auto result = parsed.get<TuningResult>(); isConsistent(result))
            return result;
    } catch (const nlohmann::json::exception&) {
        // Reported below, in the user's terms.
    }
    throw InputError(source, "this is not a result of `genewright profile tune --json`, or it is damaged");
}

} // namespace gw::profile
