#include "core/io/output_file.h"

#include "core/base/error.h"
#include "core/io/database_file.h"
#include "core/io/pending_file.h"
#include "core/io/system_files.h"

#include <unistd.h>

#include <array>
#include <mutex>
#include <optional>
#include <set>

namespace gw {
namespace {

namespace fs = std::filesystem;

void refuseToReplace(const fs::path& path, const std::vector<fs::path>& inputs) {
    std::error_code absent;
    for (const fs::path& input : inputs)
        if (fs::equivalent(path, input, absent))
            throw InputError(path.string(), "this is an input, and will not be overwritten; choose another name");
    if (isDatabase(path))
        throw InputError(path.string(), "this is a project, and will not be overwritten; choose another name");
    if (!canWrite(path))
        throw InputError(path.string(), "the file is read-only; choose another name");
}

/// Keeps two results that are under way from sharing a file, where the later would replace the earlier.
class Claim {
public:
    explicit Claim(const fs::path& path) {
        std::error_code unresolved;
        const fs::path file = fs::weakly_canonical(fs::absolute(path, unresolved), unresolved);
        const std::scoped_lock lock(mutex);
        const auto [entry, isNew] = files.insert(unresolved ? path : file);
        if (!isNew)
            throw InputError(path.string(), "two outputs name the same file");
        m_entry = entry;
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() {
        const std::scoped_lock lock(mutex);
        files.erase(m_entry);
    }

private:
    static inline std::mutex mutex;
    static inline std::set<fs::path> files;
    std::set<fs::path>::iterator m_entry;
};

} // namespace

class OutputFile::Sink : public std::streambuf {
public:
    Sink(const fs::path& path, const std::vector<fs::path>& inputs) : m_name(path.string()) {
        setp(m_buffer.data(), m_buffer.data() + m_buffer.size());
        stream.exceptions(std::ios::badbit);
        std::error_code absent;
        const fs::file_status status = fs::status(path, absent);
        if (path.empty() || path == "-" || path == "/dev/stdout") {
            m_name = "standard output";
            m_descriptor = copyDescriptor(STDOUT_FILENO);
        } else if (fs::exists(status) && !fs::is_regular_file(status)) {
            m_descriptor = openDescriptor(path, Opening::WriteExisting);
        } else {
            if (fs::exists(status))
                refuseToReplace(path, inputs);
            m_claim.emplace(path);
            m_descriptor = m_file.emplace(path).descriptor();
        }
        if (m_descriptor < 0)
            failToWrite(m_name);
    }
    ~Sink() override {
        if (!m_file)
            ::close(m_descriptor);
    }

    void commit() {
        sync();
        if (m_file)
            m_file->replaceTarget();
        m_claim.reset();
    }

    std::ostream stream{this};

private:
    int sync() override {
        for (const char* at = pbase(); at < pptr();) {
            const ssize_t written = ::write(m_descriptor, at, static_cast<std::size_t>(pptr() - at));
            if (written < 0 && errno != EINTR)
                failToWrite(m_name);
            at += std::max<ssize_t>(written, 0);
        }
        setp(pbase(), epptr());
        return 0;
    }

    int overflow(int letter) override {
        sync();
        return letter == traits_type::eof() ? 0 : sputc(static_cast<char>(letter));
    }

    std::string m_name;
    std::optional<Claim> m_claim;
    std::optional<PendingFile> m_file;
    int m_descriptor = -1;
    std::array<char, 1 << 16> m_buffer;
};

OutputFile::OutputFile(const fs::path& path, const std::vector<fs::path>& inputs)
    : m_sink(std::make_unique<Sink>(path, inputs)) {}

OutputFile::~OutputFile() = default;

std::ostream& OutputFile::stream() {
    return m_sink->stream;
}

void OutputFile::commit() {
    m_sink->commit();
}

} // namespace gw
