#pragma once

#include <functional>
#include <string_view>

namespace gw::test {

/// Gives the bytes to one parser, and what comes out to the code that uses it first. It may throw InputError.
using FuzzedParser = std::function<void(std::string_view bytes)>;

/// By the names in run.sh. Throws std::out_of_range.
const FuzzedParser& fuzzedParser(std::string_view name);

} // namespace gw::test
