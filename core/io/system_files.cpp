#include "core/io/system_files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

namespace gw {

namespace fs = std::filesystem;

int openDescriptor(const fs::path& path, Opening opening) {
    int flags = opening == Opening::Read ? O_RDONLY : O_WRONLY;
    if (opening == Opening::Create)
        flags |= O_CREAT | O_EXCL;
    if (opening == Opening::CreateUnnamed) {
#ifdef __linux__
        flags |= O_TMPFILE;
#else
        return -1;
#endif
    }
#ifdef _WIN32
    return ::_wopen(path.c_str(), flags | O_BINARY | O_NOINHERIT, 0600);
#else
    return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
#endif
}

int copyDescriptor(int descriptor) {
    const int copy = ::dup(descriptor);
#ifdef _WIN32
    ::_setmode(copy, O_BINARY);
#endif
    return copy;
}

bool nameUnnamed([[maybe_unused]] int descriptor, [[maybe_unused]] const fs::path& path) {
#ifdef __linux__
    const std::string unnamed = "/proc/self/fd/" + std::to_string(descriptor);
    return ::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
    return false;
#endif
}

bool flushToDisk(int descriptor) {
#ifdef _WIN32
    return ::_commit(descriptor) == 0;
#else
    return ::fsync(descriptor) == 0;
#endif
}

bool moveFile(const fs::path& from, const fs::path& to, bool replace) {
    bool moved = false;
#ifdef __linux__
    moved = ::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), replace ? 0 : RENAME_NOREPLACE) == 0;
    if (!moved && errno != EINVAL) // Network file systems know no flags.
        return false;
#endif
    if (!moved) {
        std::error_code error = std::make_error_code(std::errc::file_exists);
        if (replace || !fs::exists(to))
            fs::rename(from, to, error);
        errno = error.default_error_condition().value();
        if (error)
            return false;
    }
    if (const int folder = openDescriptor(from.parent_path(), Opening::Read); folder >= 0) {
        flushToDisk(folder);
        ::close(folder);
    }
    return true;
}

bool canWrite(const fs::path& path) {
#ifdef _WIN32
    return ::_waccess(path.c_str(), W_OK) == 0;
#else
    return ::access(path.c_str(), W_OK) == 0;
#endif
}

} // namespace gw
