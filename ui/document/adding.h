#pragma once

#include "core/io/format.h"

#include <QString>

#include <filesystem>
#include <functional>

namespace gw::ui {

class Document;

/// Stores what the file holds, as a listed job, and says where to find it. `afterwards` gets its name in the project.
void addModelFile(Document& document, const std::filesystem::path& file, ModelFile kind,
                  std::function<void(const QString&)> afterwards = {});

} // namespace gw::ui
