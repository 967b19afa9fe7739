#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace gw {

class Connection;

struct Blob {
    std::string_view bytes;
};

/// The rows of one query. Views last until the next row.
class Query {
public:
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    ~Query();

    bool next();
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] std::optional<float> real(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const;
    [[nodiscard]] std::string text(int column) const { return std::string(bytes(column)); }
    /// An enumerator from 0 to `last`.
    template <class Enum>
    [[nodiscard]] Enum choice(int column, Enum last) const {
        return static_cast<Enum>(integerUpTo(column, static_cast<std::int64_t>(last)));
    }
    /// The file is damaged if it is negative or larger.
    [[nodiscard]] std::int64_t integerUpTo(int column, std::int64_t largest) const;

private:
    friend class Connection;
    template <class... Values>
    Query(Connection& connection, sqlite3_stmt* statement, const Values&... values)
        : m_connection(connection), m_statement(statement) {
        (bind(values), ...);
    }

    void bind(std::int64_t value);
    void bind(std::string_view text);
    void bind(Blob blob);
    void bind(std::nullopt_t);
    void bindReal(double value);
    void bind(std::floating_point auto value) { bindReal(value); }
    template <class Enum>
        requires std::is_enum_v<Enum>
    void bind(Enum value) {
        bind(static_cast<std::int64_t>(value));
    }
    template <class T>
    void bind(const std::optional<T>& value) {
        value ? bind(*value) : bind(std::nullopt);
    }

    Connection& m_connection;
    sqlite3_stmt* m_statement;
    int m_bound = 0;
};

/// One SQLite connection, for one thread at a time. Failures are InputErrors that name the project and the remedy.
class Connection {
public:
    enum class Mode : std::uint8_t { ReadWrite, ReadOnly, Immutable };

    /// `file` is absolute and exists. Messages call it `name`.
    Connection(const std::string& file, std::string name, Mode mode);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// `sql` is a literal: it is compiled once, and users' text reaches it only as bound values.
    template <class... Values>
    Query query(const char* sql, const Values&... values) {
        return Query(*this, compiled(sql), values...);
    }
    template <class... Values>
    void run(const char* sql, const Values&... values) {
        query(sql, values...).next();
    }
    /// The first column of the first row, if there is one and it is not NULL.
    template <class... Values>
    std::optional<std::int64_t> scalar(const char* sql, const Values&... values) {
        Query rows = query(sql, values...);
        return rows.next() && rows.real(0) ? std::optional(rows.integer(0)) : std::nullopt;
    }
    /// Runs an INSERT, and returns the new row's ID.
    template <class... Values>
    std::int64_t insert(const char* sql, const Values&... values) {
        run(sql, values...);
        return lastRowId();
    }
    /// The first of "NAME", "NAME 2", "NAME 3", ... for which the query `taken` finds nothing.
    std::string freeName(const char* taken, const std::string& name);
    void script(const char* sql);
    /// For tidying up, where failure does no harm.
    bool attempt(const char* sql) noexcept;

    /// Whether the file's name no longer leads to it.
    [[nodiscard]] bool hasMoved() const;
    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void failDamaged() const;

private:
    friend class Query;
    sqlite3_stmt* compiled(const char* sql);
    [[nodiscard]] std::int64_t lastRowId() const;
    void check(int status) const;

    std::string m_name;
    sqlite3* m_handle = nullptr;
    std::unordered_map<const char*, sqlite3_stmt*> m_statements;
};

} // namespace gw
