#include "tests/support/paths.h"

namespace gw::test {

std::filesystem::path sourcePath(const std::filesystem::path& relative) {
    return SOURCE_DIR / relative;
}

std::filesystem::path sharedPath(const std::filesystem::path& relative) {
    return sourcePath("../shared") / relative;
}

std::filesystem::path programPath(const std::filesystem::path& name) {
    return std::filesystem::path(BINARY_DIR) / "bin" / name;
}

} // namespace gw::test
