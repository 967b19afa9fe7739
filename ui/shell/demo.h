#pragma once

#include "core/base/progress.h"

#include <filesystem>

namespace gw::ui {

constexpr const char* demoModel = "human";
constexpr const char* demoLocus = "chr16:93,300-100,450";

/// Imports the embedded files into a new project: a piece of human chromosome 16 with its genes and evidence.
void createDemo(const std::filesystem::path& project, const Progress& progress);

} // namespace gw::ui
