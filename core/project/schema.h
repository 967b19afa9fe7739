#pragma once

#include "core/project/connection.h"

namespace gw {

/// Makes the tables of the current format in an empty file. docs/project-file.md explains them.
void createSchema(Connection& connection);

/// Throws InputError unless the file is a project that this version reads.
void requireKnownFormat(Connection& connection);

} // namespace gw
