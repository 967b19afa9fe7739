#include "core/project/history.h"

#include "core/project/codec.h"
#include "core/project/gene_tables.h"

#include <fmt/core.h>

namespace gw::history {
namespace {

void change(Connection& connection, GeneSetId set, GeneChange& change) {
    if (change.before) {
        const auto stored = gene_tables::gene(connection, change.key);
        if (!stored || stored->set != set || stored->gene != *change.before)
            connection.fail(fmt::format("{} has been changed in another window; look at it again before you edit it",
                                        change.before->label()));
        gene_tables::remove(connection, *stored);
    }
    if (change.after)
        change.key = gene_tables::insert(connection, set, *change.after,
                                         change.key == 0 ? std::nullopt : std::optional(change.key));
}

/// Makes or unmakes the step with this ID.
std::optional<Edit> replay(Connection& connection, std::optional<std::int64_t> id, bool backwards) {
    if (!id)
        return std::nullopt;
    Edit edit;
    if (Query row = connection.query("SELECT description, gene_set, changes FROM edit WHERE id = ?", id); row.next())
        edit = {row.text(0), row.integer(1), decode<std::vector<GeneChange>>(row.bytes(2), connection)};
    if (backwards)
        std::ranges::reverse(edit.changes);
    for (GeneChange& each : edit.changes) {
        if (backwards)
            std::swap(each.before, each.after);
        change(connection, edit.set, each);
    }
    connection.run("UPDATE edit SET undone = ? WHERE id = ?", std::int64_t{backwards}, id);
    return edit;
}

} // namespace

void apply(Connection& connection, Edit& edit) {
    if (gene_tables::roleOf(connection, edit.set) != GeneSetRole::Curated)
        connection.fail("only a curated gene set can be edited; adopt the gene first");
    for (GeneChange& each : edit.changes) {
        each.key = each.before ? each.key : 0;
        change(connection, edit.set, each);
    }
    connection.run("DELETE FROM edit WHERE undone = 1");
    connection.run("INSERT INTO edit VALUES (NULL, ?, 0, ?, ?)", edit.set, edit.description,
                   Blob{encode(edit.changes)});
}

std::optional<Edit> undo(Connection& connection) {
    return replay(connection, connection.scalar("SELECT max(id) FROM edit WHERE undone = 0"), true);
}

std::optional<Edit> redo(Connection& connection) {
    return replay(connection, connection.scalar("SELECT min(id) FROM edit WHERE undone = 1"), false);
}

History list(Connection& connection) {
    History history;
    for (Query row = connection.query("SELECT description, undone FROM edit ORDER BY id"); row.next();) {
        history.descriptions.push_back(row.text(0));
        history.done += row.integer(1) == 0;
    }
    return history;
}

} // namespace gw::history
