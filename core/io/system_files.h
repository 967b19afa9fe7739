#pragma once

#include <cstdint>
#include <filesystem>

// The calls on files that differ between operating systems. One that fails returns -1 or false, and sets `errno`.

namespace gw {

enum class Opening : std::uint8_t {
    Read,
    WriteExisting, ///< For a pipe or a device.
    Create,        ///< Fails if the file exists.
    CreateUnnamed, ///< In the folder that the path names. Only Linux can, on some file systems.
};

/// Returns a descriptor, in binary mode, that child processes do not inherit.
int openDescriptor(const std::filesystem::path& path, Opening opening);
/// Another descriptor for the same file, likewise in binary mode.
int copyDescriptor(int descriptor);
bool nameUnnamed(int descriptor, const std::filesystem::path& path);
bool flushToDisk(int descriptor);

/// Atomically, and lastingly. Without `replace`, it fails if `to` exists.
bool moveFile(const std::filesystem::path& from, const std::filesystem::path& to, bool replace);

bool canWrite(const std::filesystem::path& path);

} // namespace gw
