#include "core/project/database.h"

#include "core/base/error.h"
#include "core/io/system_files.h"

#include <utility>

namespace gw {

namespace fs = std::filesystem;

Database::Database(const fs::path& path, bool wantsToWrite) : m_path(path) {
    std::error_code error;
    m_file = fs::canonical(path, error);
    if (error || !fs::is_regular_file(m_file))
        throw InputError(path.string(), error ? "cannot be opened: " + error.message() : "this is not a project file");

    // Even to read, a connection that can write is best: it finishes what a killed process left.
    const bool writable = canWrite(m_file) && canWrite(m_file.parent_path());
    m_readOnly = !wantsToWrite || !writable;
    m_mode = writable ? Connection::Mode::ReadWrite : Connection::Mode::ReadOnly;
    m_writer = connect();
    if (!writable && !m_writer->attempt("PRAGMA user_version")) { // Left in write-ahead mode, where no log can be made.
        m_mode = Connection::Mode::Immutable;
        m_writer = connect();
    }
    pollDataVersion();
}

Database::~Database() {
    m_idleReaders.clear();
    if (m_hasWritten) // Fails, harmlessly, while another process has the file open.
        m_writer->attempt("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
}

std::unique_ptr<Connection> Database::connect() const {
    return std::make_unique<Connection>(m_file.string(), m_path.string(), m_mode);
}

Database::Lease::Lease(Database& owner) : database(owner) {
    const std::scoped_lock lock(database.m_leasing);
    if (database.m_idleReaders.empty())
        database.m_idleReaders.push_back(database.connect());
    connection = std::move(database.m_idleReaders.back());
    database.m_idleReaders.pop_back();
}

Database::Lease::~Lease() {
    const std::scoped_lock lock(database.m_leasing);
    database.m_idleReaders.push_back(std::move(connection));
}

void Database::write(const std::function<void(Connection&)>& work) {
    const std::scoped_lock lock(m_writing);
    if (m_readOnly)
        m_writer->fail("the project is open read-only; save a copy to change it");
    if (m_writer->hasMoved())
        m_writer->fail("the file was moved or deleted while open; open it from its new place, or save a copy");
    if (!m_hasWritten) {
        m_changedElsewhere = pollDataVersion();
        m_writer->script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 4000000");
        pollDataVersion(); // The change of mode counts as one.
        m_hasWritten = true;
    }
    {
        const Transaction transaction(*m_writer, "BEGIN IMMEDIATE");
        work(*m_writer);
        m_writer->run("COMMIT");
    }
    // So that the file holds the change even if, after a crash, it is moved without its log.
    m_writer->attempt("PRAGMA wal_checkpoint(PASSIVE)");
}

bool Database::changedElsewhere() {
    const std::unique_lock lock(m_writing, std::try_to_lock);
    return lock && (std::exchange(m_changedElsewhere, false) | pollDataVersion());
}

bool Database::pollDataVersion() {
    const auto version = m_writer->scalar("PRAGMA data_version");
    return std::exchange(m_dataVersion, version) != version;
}

void Database::copyTo(const fs::path& file) {
    Lease(*this).connection->run("VACUUM INTO ?", file.string());
}

} // namespace gw
