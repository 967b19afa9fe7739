#pragma once

namespace gw::ui {

/// Reads the command line, then runs the window or writes its snapshot. Returns the exit status.
int launch(int argc, char** argv);

} // namespace gw::ui
