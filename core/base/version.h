#pragma once

#include <string_view>

namespace gw {

std::string_view programVersion();

} // namespace gw
