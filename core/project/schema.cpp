#include "core/project/schema.h"

#include "core/project/project.h"

#include <fmt/core.h>

namespace gw {
namespace {

constexpr std::int64_t applicationId = 0x47575250; // "GWRP"

constexpr const char* tables = R"(
CREATE TABLE sequence (id INTEGER PRIMARY KEY, name TEXT NOT NULL, description TEXT NOT NULL, length INTEGER NOT NULL);
CREATE TABLE chunk (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE composition (sequence INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE gene_set (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, role INTEGER NOT NULL,
    source TEXT NOT NULL DEFAULT '', model TEXT NOT NULL DEFAULT '', settings TEXT NOT NULL DEFAULT '',
    program_version TEXT NOT NULL DEFAULT '', gene_count INTEGER NOT NULL DEFAULT 0, longest INTEGER NOT NULL DEFAULT 0);
CREATE TABLE gene (
    key INTEGER PRIMARY KEY AUTOINCREMENT, gene_set INTEGER NOT NULL, sequence INTEGER NOT NULL,
    start INTEGER NOT NULL, end INTEGER NOT NULL, strand INTEGER NOT NULL, status INTEGER NOT NULL, posterior REAL,
    label TEXT NOT NULL);
CREATE INDEX gene_place ON gene (gene_set, sequence, start, end);
CREATE TABLE gene_data (key INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE gene_name (
    name TEXT NOT NULL, key INTEGER NOT NULL, is_id INTEGER NOT NULL, PRIMARY KEY (name, key)) WITHOUT ROWID;
CREATE TABLE edit (
    id INTEGER PRIMARY KEY, gene_set INTEGER NOT NULL, undone INTEGER NOT NULL, description TEXT NOT NULL,
    changes BLOB NOT NULL);
CREATE INDEX edit_state ON edit (undone, id);
CREATE TABLE track (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, kind INTEGER NOT NULL, source TEXT NOT NULL,
    species BLOB NOT NULL);
CREATE TABLE tile (
    id INTEGER PRIMARY KEY AUTOINCREMENT, track INTEGER NOT NULL, layer INTEGER NOT NULL, sequence INTEGER NOT NULL,
    start INTEGER NOT NULL, end INTEGER NOT NULL, count INTEGER NOT NULL, data BLOB NOT NULL);
CREATE INDEX tile_place ON tile (track, layer, sequence, start, end, count);
CREATE TABLE model (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, data BLOB NOT NULL);
CREATE TABLE setting (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE problem (
    id INTEGER PRIMARY KEY, file TEXT NOT NULL, line INTEGER NOT NULL, topic TEXT NOT NULL, message TEXT NOT NULL,
    sequence INTEGER, start INTEGER, end INTEGER);
)";

} // namespace

void createSchema(Connection& connection) {
    connection.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", applicationId, Project::formatVersion)
            .c_str());
    connection.script(tables);
}

void requireKnownFormat(Connection& connection) {
    if (connection.scalar("PRAGMA application_id") != applicationId)
        connection.fail("this is not a Genewright project");
    const std::int64_t version = connection.scalar("PRAGMA user_version").value_or(0);
    if (version > Project::formatVersion)
        connection.fail(fmt::format("the project is of format {}, and this Genewright reads up to format {}; "
                                    "install a newer one",
                                    version, Project::formatVersion));
    if (version < 1)
        connection.failDamaged();
}

} // namespace gw
