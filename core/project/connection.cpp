#include "core/project/connection.h"

#include "core/base/error.h"
#include "core/io/text.h"

#include <fmt/core.h>
#include <sqlite3.h>

namespace gw {

Query::~Query() {
    sqlite3_reset(m_statement);
    sqlite3_clear_bindings(m_statement);
}

bool Query::next() {
    const int status = sqlite3_step(m_statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        m_connection.check(status);
    return status == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const {
    return sqlite3_column_int64(m_statement, column);
}

std::int64_t Query::integerUpTo(int column, std::int64_t largest) const {
    const std::int64_t value = integer(column);
    if (value < 0 || value > largest)
        m_connection.failDamaged();
    return value;
}

std::optional<float> Query::real(int column) const {
    if (sqlite3_column_type(m_statement, column) == SQLITE_NULL)
        return std::nullopt;
    return static_cast<float>(sqlite3_column_double(m_statement, column));
}

std::string_view Query::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(m_statement, column))};
}

void Query::bind(std::int64_t value) {
    m_connection.check(sqlite3_bind_int64(m_statement, ++m_bound, value));
}

void Query::bindReal(double value) {
    m_connection.check(sqlite3_bind_double(m_statement, ++m_bound, value));
}

void Query::bind(std::string_view text) {
    m_connection.check(sqlite3_bind_text64(m_statement, ++m_bound, text.empty() ? "" : text.data(), text.size(),
                                           SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Query::bind(Blob blob) {
    const std::string_view bytes = blob.bytes;
    m_connection.check(
        sqlite3_bind_blob64(m_statement, ++m_bound, bytes.empty() ? "" : bytes.data(), bytes.size(), SQLITE_TRANSIENT));
}

void Query::bind(std::nullopt_t) {
    m_connection.check(sqlite3_bind_null(m_statement, ++m_bound));
}

Connection::Connection(const std::string& file, std::string name, Mode mode) : m_name(std::move(name)) {
    const std::string uri = "file://" + percentEncoded(file, "?#") + (mode == Mode::Immutable ? "?immutable=1" : "");
    const int access = mode == Mode::ReadWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    if (sqlite3_open_v2(uri.c_str(), &m_handle, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK) {
        const int cause = sqlite3_system_errno(m_handle);
        sqlite3_close(m_handle);
        fail("cannot be opened: " + std::generic_category().message(cause));
    }
    constexpr int patienceMs = 20'000;
    sqlite3_busy_timeout(m_handle, patienceMs);
    // Projects are mailed around, so nothing in one may run.
    for (const int option :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW})
        sqlite3_db_config(m_handle, option, 0, nullptr);
}

Connection::~Connection() {
    for (const auto& [sql, statement] : m_statements)
        sqlite3_finalize(statement);
    sqlite3_close(m_handle);
}

sqlite3_stmt* Connection::compiled(const char* sql) {
    sqlite3_stmt*& statement = m_statements[sql];
    if (!statement)
        check(sqlite3_prepare_v3(m_handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    return statement;
}

std::string Connection::freeName(const char* taken, const std::string& name) {
    std::string candidate = name;
    for (int number = 2; scalar(taken, candidate); ++number)
        candidate = fmt::format("{} {}", name, number);
    return candidate;
}

void Connection::script(const char* sql) {
    check(sqlite3_exec(m_handle, sql, nullptr, nullptr, nullptr));
}

bool Connection::attempt(const char* sql) noexcept {
    return sqlite3_exec(m_handle, sql, nullptr, nullptr, nullptr) == SQLITE_OK;
}

std::int64_t Connection::lastRowId() const {
    return sqlite3_last_insert_rowid(m_handle);
}

bool Connection::hasMoved() const {
    int moved = 0;
    sqlite3_file_control(m_handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

void Connection::fail(std::string_view cause) const {
    throw InputError(m_name, cause);
}

void Connection::failDamaged() const {
    fail("the project is damaged, and has been left as it is; restore it from a copy");
}

void Connection::check(int status) const {
    switch (status & 0xff) {
    case SQLITE_OK:
        return;
    case SQLITE_CORRUPT:
        failDamaged();
    case SQLITE_NOTADB:
        fail("this is not a Genewright project, or its start is damaged");
    case SQLITE_FULL:
        fail("the disk is full, so this change was not made; all earlier ones are safe");
    case SQLITE_BUSY:
        fail("another window or command is using the project; try again when it has finished");
    case SQLITE_READONLY:
        fail("the project is read-only; work on a copy");
    case SQLITE_IOERR:
        fail("the disk is full or failing, so this change was not made; all earlier ones are safe");
    case SQLITE_ERROR:
        fail(fmt::format("the project is damaged ({})", sqlite3_errmsg(m_handle)));
    default:
        fail(sqlite3_errmsg(m_handle));
    }
}

} // namespace gw
