#pragma once

#include "core/project/connection.h"
#include "core/project/records.h"

// The edit history. Project documents each operation, and opens the transaction.

namespace gw::history {

void apply(Connection& connection, Edit& edit);
std::optional<Edit> undo(Connection& connection);
std::optional<Edit> redo(Connection& connection);
History list(Connection& connection);

} // namespace gw::history
