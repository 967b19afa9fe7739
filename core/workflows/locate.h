#pragma once

#include "core/project/project.h"

namespace gw {

/// parseLocus, knowing the names and IDs of the project's genes and transcripts.
Locus locate(const Project& project, std::string_view text, std::optional<SequenceId> current = {});

} // namespace gw
