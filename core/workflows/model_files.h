#pragma once

#include "core/base/progress.h"
#include "core/io/format.h"
#include "core/project/project.h"

namespace gw {

/// Nothing for any other file, one that cannot be read, and a pipe, which could be read only once.
std::optional<ModelFile> kindOfModelFile(const std::filesystem::path& file);

/// Adds what the file holds to the project. Returns the name that a model goes by there; otherwise the file's own.
std::string storeModelFile(Project& project, const std::filesystem::path& file, ModelFile kind, Report& report,
                           const Progress& progress = {});

} // namespace gw
