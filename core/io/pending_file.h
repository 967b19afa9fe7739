#pragma once

#include <filesystem>
#include <string_view>

namespace gw {

/// Throws InputError with the cause that `errno` gives.
[[noreturn]] void failToWrite(std::string_view file);

/// A file that is written beside its target, and takes the target's name only when it is whole and on disk.
/// Otherwise it is removed. Every failure is an InputError.
class PendingFile {
public:
    enum class Naming : std::uint8_t {
        None,      ///< Where the file system allows it, the file has no name yet, so a kill leaves nothing.
        Temporary, ///< For a writer that needs a path.
    };

    explicit PendingFile(const std::filesystem::path& target, Naming naming = Naming::None);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    [[nodiscard]] int descriptor() const { return m_descriptor; }
    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// Keeps the permissions of a file that it replaces.
    void replaceTarget();
    /// Refuses if the target has come to exist.
    void createTarget();

private:
    void publish(bool replace);

    std::filesystem::path m_target;
    std::filesystem::path m_path;
    int m_descriptor = -1;
};

} // namespace gw
