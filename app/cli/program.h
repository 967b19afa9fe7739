#pragma once

#include "app/cli/command.h"

namespace gw::cli {

/// What every threaded command takes.
struct MachineOptions {
    int threads = 0;
    std::string instructions;
};

/// The whole command line as data, from which the parser, the manual page and the completions are made.
Command programCommand(MachineOptions& machine);

} // namespace gw::cli
