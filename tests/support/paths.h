#pragma once

#include <filesystem>

namespace gw::test {

/// A file of the checkout, such as "tests/data/dialects".
std::filesystem::path sourcePath(const std::filesystem::path& relative);

/// A file in the `shared` folder beside the checkout. Where it does not exist, the test calls QSKIP.
std::filesystem::path sharedPath(const std::filesystem::path& relative);

/// A built program, such as "genewright".
std::filesystem::path programPath(const std::filesystem::path& name);

} // namespace gw::test
