#pragma once

#include "core/genes/model.h"

#include <filesystem>

namespace gw {

/// The bytes of a model file, which docs/models.md describes. Parameters are rounded to half precision.
std::string serialiseModel(const GeneModel& model);

/// Both throw InputError for a file that is not a model, is damaged, or is from a newer version.
GeneModel parseModel(std::string_view bytes, std::string_view file);
GeneModel readModel(const std::filesystem::path& path);

/// All but the scorer, which is quicker.
GeneModel parseModelHeader(std::string_view bytes, std::string_view file);

} // namespace gw
