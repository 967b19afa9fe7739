#pragma once

#include "core/base/progress.h"
#include "core/io/report.h"

#include <string_view>

namespace gw::cli {

/// Reports on standard error: a bar that redraws itself on a terminal, otherwise a line every ten seconds.
Progress consoleProgress();

/// Writes a line to standard error, in place of any bar.
void say(std::string_view line);
void warn(std::string_view message);
void warnOf(const Report& report);

} // namespace gw::cli
