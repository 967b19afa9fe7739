#include "core/io/input_file.h"

#include "core/base/error.h"
#include "core/io/limits.h"
#include "core/io/system_files.h"

#include <fmt/core.h>
#include <htslib/bgzf.h>
#include <htslib/hfile.h>
#include <htslib/hts_log.h>

#include <cstring>
#include <mutex>
#include <utility>

namespace gw {
namespace {

constexpr std::size_t bufferBytes = 1 << 20;
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

} // namespace

int openLocalFile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        throw InputError(path.string(), "this is a folder, not a file");
    const int descriptor = openDescriptor(path, Opening::Read);
    if (descriptor >= 0)
        return descriptor;
    const std::string cause = std::generic_category().message(errno);
    if (path.string().find("://") != std::string::npos)
        throw InputError(path.string(), "only local files are read; download it first");
    throw InputError(path.string(), "cannot be read: " + cause);
}

InputFile::InputFile(const std::filesystem::path& path, Progress progress)
    : m_name(path.string()), m_progress(std::move(progress)), m_stage("Reading " + path.filename().string()),
      m_stream(nullptr, bgzf_close), m_buffer(bufferBytes, '\0') {
    static std::once_flag silenced;
    std::call_once(silenced, hts_set_log_level, HTS_LOG_OFF);
    m_stream.reset(bgzf_dopen(openLocalFile(path), "r"));
    if (!m_stream)
        throw InputError(m_name, "cannot be read");
    std::error_code notRegular;
    m_size = std::filesystem::file_size(path, notRegular);
    m_end = read(m_buffer.data(), m_buffer.size());
}

std::size_t InputFile::read(char* bytes, std::size_t count) {
    if (m_exhausted)
        return 0;
    m_progress.report(m_stage, static_cast<double>(htell(m_stream->fp)) / (static_cast<double>(m_size) + 1));
    const ssize_t got = bgzf_read(m_stream.get(), bytes, count);
    m_exhausted = got < static_cast<ssize_t>(count);
    const bool lacksLastBlock = m_exhausted && bgzf_compression(m_stream.get()) == 2 && m_stream->no_eof_block;
    if (got < 0 || lacksLastBlock)
        throw InputError(m_name, m_stream->is_compressed
                                     ? "the gzip file is truncated or damaged; download or copy it again"
                                     : "cannot be read to its end");
    return static_cast<std::size_t>(got);
}

std::string InputFile::allBytes() {
    std::string bytes(head());
    while (const std::size_t got = read(m_buffer.data(), m_buffer.size()))
        bytes.append(m_buffer, 0, got);
    return bytes;
}

void InputFile::normaliseLineEnds(std::size_t from) {
    if (!m_afterReturn && std::memchr(&m_buffer[from], '\r', m_end - from) == nullptr)
        return;
    std::size_t kept = from;
    for (std::size_t at = from; at < m_end; ++at) {
        const char letter = m_buffer[at];
        if (!std::exchange(m_afterReturn, letter == '\r') || letter != '\n')
            m_buffer[kept++] = letter == '\r' ? '\n' : letter;
    }
    m_end = kept;
}

bool InputFile::refill() {
    const std::size_t unread = m_end - m_begin;
    std::memmove(m_buffer.data(), &m_buffer[m_begin], unread);
    const std::size_t got = read(&m_buffer[unread], m_buffer.size() - unread);
    m_begin = 0;
    m_end = unread + got;
    normaliseLineEnds(unread);
    return got > 0;
}

std::optional<std::string_view> InputFile::nextPiece() {
    if (m_putBack)
        return std::exchange(m_putBack, std::nullopt);
    if (m_line == 0)
        normaliseLineEnds(0);
    const auto unread = [&] { return std::string_view(&m_buffer[m_begin], m_end - m_begin); };
    std::size_t end = unread().find('\n');
    while (end == std::string_view::npos && unread().size() < bufferBytes / 2 && refill())
        end = unread().find('\n');
    if (m_begin == m_end)
        return std::nullopt;

    std::string_view piece = unread().substr(0, end);
    if (std::exchange(m_lineEnded, end != std::string_view::npos))
        ++m_line;
    m_begin += piece.size() + m_lineEnded;
    if (piece.starts_with(byteOrderMark))
        piece.remove_prefix(byteOrderMark.size());
    return piece;
}

std::string_view InputFile::wholeLine(std::string_view piece) {
    if (m_lineEnded)
        return piece;
    m_longLine = std::string(piece);
    while (!m_lineEnded) {
        const auto more = nextPiece();
        if (!more)
            break;
        m_longLine += *more;
        if (m_longLine.size() > limits::lineBytes)
            fail(fmt::format("the line is longer than the limit of {} MB", limits::lineBytes >> 20));
    }
    return m_longLine;
}

std::optional<std::string_view> InputFile::nextLine() {
    const auto piece = nextPiece();
    return piece ? std::optional(wholeLine(*piece)) : std::nullopt;
}

void InputFile::putBack(std::string_view line) {
    m_putBack = line;
}

void InputFile::fail(std::string_view cause) const {
    throw InputError(m_name, m_line, cause);
}

} // namespace gw
