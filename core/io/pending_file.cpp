#include "core/io/pending_file.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <random>

namespace gw {

namespace fs = std::filesystem;

void failToWrite(std::string_view file) {
    throw InputError(file, "cannot be written: " + std::generic_category().message(errno));
}

PendingFile::PendingFile(const fs::path& target, Naming naming) {
    std::error_code unresolved;
    m_target = fs::is_symlink(target, unresolved) ? fs::weakly_canonical(target, unresolved) : target;
    m_path = fs::absolute(m_target).replace_filename(fmt::format(".genewright-{:08x}.part", std::random_device()()));
    if (naming == Naming::None)
        m_descriptor = ::open(m_path.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (m_descriptor < 0)
        m_descriptor = ::open(m_path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (m_descriptor < 0)
        failToWrite(target.string());
}

PendingFile::~PendingFile() {
    ::close(m_descriptor);
    ::unlink(m_path.c_str());
}

void PendingFile::replaceTarget() {
    if (struct stat old{}; ::stat(m_target.c_str(), &old) == 0)
        ::fchmod(m_descriptor, old.st_mode & 0777);
    publish(0);
}

void PendingFile::createTarget() {
    publish(RENAME_NOREPLACE);
}

void PendingFile::publish(unsigned renameFlags) {
    const auto check = [&](int status) {
        if (status != 0)
            failToWrite(m_target.string());
    };
    check(::fsync(m_descriptor));
    if (!fs::exists(m_path)) {
        const std::string unnamed = fmt::format("/proc/self/fd/{}", m_descriptor);
        check(::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, m_path.c_str(), AT_SYMLINK_FOLLOW));
    }
    int status = ::renameat2(AT_FDCWD, m_path.c_str(), AT_FDCWD, m_target.c_str(), renameFlags);
    if (status != 0 && errno == EINVAL && !fs::exists(m_target)) // Network file systems know no flags.
        status = std::rename(m_path.c_str(), m_target.c_str());
    check(status);

    const int folder = ::open(m_path.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    ::fsync(folder);
    ::close(folder);
}

} // namespace gw
