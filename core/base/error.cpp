#include "core/base/error.h"

#include <fmt/core.h>

namespace gw {

InputError::InputError(std::string_view file, std::string_view cause)
    : std::runtime_error(fmt::format("{}: {}", file, cause)) {}

InputError::InputError(std::string_view file, std::int64_t line, std::string_view cause)
    : std::runtime_error(fmt::format("{}:{}: {}", file, line, cause)) {}

} // namespace gw
