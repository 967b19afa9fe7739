#pragma once

#include "core/project/connection.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace gw {

/// The connections to one project file: one that writes, and as many that read as there are threads reading.
/// From the first write until the last process closes it, the file is in write-ahead mode.
class Database {
public:
    Database(const std::filesystem::path& path, bool wantsToWrite);
    ~Database();

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] bool readOnly() const { return m_readOnly; }

    /// Returns `work(connection)`, which sees one state of the file throughout.
    template <class Work>
    auto read(Work work) {
        const Lease lease(*this);
        const Transaction transaction(*lease.connection, "BEGIN");
        return work(*lease.connection);
    }
    /// One transaction, on disk when this returns.
    void write(const std::function<void(Connection&)>& work);

    bool changedElsewhere();
    /// Into an empty file.
    void copyTo(const std::filesystem::path& file);

private:
    struct Lease {
        explicit Lease(Database& owner);
        ~Lease();
        Database& database;
        std::unique_ptr<Connection> connection;
    };
    /// Rolls back whatever has not been committed.
    struct Transaction {
        Transaction(Connection& on, const char* begin) : connection(on) { connection.run(begin); }
        ~Transaction() { connection.attempt("ROLLBACK"); }
        Connection& connection;
    };

    [[nodiscard]] std::unique_ptr<Connection> connect() const;
    /// Whether another connection has committed since the last call.
    bool pollDataVersion();

    std::filesystem::path m_path;
    std::filesystem::path m_file;
    Connection::Mode m_mode = Connection::Mode::ReadWrite;
    bool m_readOnly;
    std::mutex m_writing;
    std::unique_ptr<Connection> m_writer;
    bool m_hasWritten = false;
    bool m_changedElsewhere = false;
    std::optional<std::int64_t> m_dataVersion;
    std::mutex m_leasing;
    std::vector<std::unique_ptr<Connection>> m_idleReaders;
};

} // namespace gw
