#pragma once

#include <string_view>
#include <vector>

namespace gw {

struct BundledFile {
    std::string_view name;
    std::string_view bytes;
};

/// The files of resources/models, by name. The build writes its definition.
std::vector<BundledFile> bundledModelFiles();

} // namespace gw
