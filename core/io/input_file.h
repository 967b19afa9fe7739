#pragma once

#include "core/base/progress.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

struct BGZF;

namespace gw {

/// Opens a local file or pipe, never a URL, and returns its descriptor. Throws InputError.
int openLocalFile(const std::filesystem::path& path);

/// A file or pipe, plain or gzipped, read once from start to end. Lines may end in LF, CRLF or CR, and a UTF-8
/// byte-order mark is dropped. Views last until the next read. Every failure is an InputError.
class InputFile {
public:
    InputFile(const std::filesystem::path& path, Progress progress);

    [[nodiscard]] const std::string& name() const { return m_name; }
    /// Before any read: the first megabyte, decompressed.
    [[nodiscard]] std::string_view head() const { return {m_buffer.data(), m_end}; }
    /// Instead of any other read: every byte, decompressed.
    std::string allBytes();

    std::optional<std::string_view> nextLine();
    /// Like nextLine, but a long line comes in several pieces.
    std::optional<std::string_view> nextPiece();
    /// The piece just read, with the rest of its line.
    std::string_view wholeLine(std::string_view piece);
    /// Makes the next read return the same line again.
    void putBack(std::string_view line);

    /// Whether what was just read had a line end.
    [[nodiscard]] bool lineEnded() const { return m_lineEnded; }
    [[nodiscard]] std::int64_t lineNumber() const { return m_line; }
    /// Throws for the line just read.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    std::size_t read(char* bytes, std::size_t count);
    /// Moves the unread text to the front and appends more, with LF line ends. False at the end of the file.
    bool refill();
    void normaliseLineEnds(std::size_t from);

    std::string m_name;
    Progress m_progress;
    std::string m_stage;
    std::uintmax_t m_size = 0;
    std::unique_ptr<BGZF, int (*)(BGZF*)> m_stream;
    std::string m_buffer;
    std::string m_longLine;
    std::optional<std::string_view> m_putBack;
    std::size_t m_begin = 0;
    std::size_t m_end = 0;
    std::int64_t m_line = 0;
    bool m_lineEnded = true;
    bool m_afterReturn = false;
    bool m_exhausted = false;
};

} // namespace gw
