#pragma once

#include "core/eval/gene_accuracy.h"

#include <nlohmann/json_fwd.hpp>

namespace gw::cli {

/// Sensitivity, precision and F1 in per cent for each level, and the calibration error where there are posteriors.
nlohmann::ordered_json toJson(const Assessment& assessment);

} // namespace gw::cli
