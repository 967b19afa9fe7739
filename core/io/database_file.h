#pragma once

#include <filesystem>

namespace gw {

/// Whether a file is a SQLite database, as projects are, whole or damaged. Ask this before opening an unknown file
/// in any other way: closing a descriptor drops the locks that this process holds on an open project.
bool isDatabase(const std::filesystem::path& path);

} // namespace gw
