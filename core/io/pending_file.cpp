#include "core/io/pending_file.h"

#include "core/base/error.h"
#include "core/io/system_files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <random>
#include <utility>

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
        m_descriptor = openDescriptor(m_path.parent_path(), Opening::CreateUnnamed);
    if (m_descriptor < 0)
        m_descriptor = openDescriptor(m_path, Opening::Create);
    if (m_descriptor < 0)
        failToWrite(target.string());
}

PendingFile::~PendingFile() {
    if (m_descriptor >= 0)
        ::close(m_descriptor);
    std::error_code absent;
    fs::remove(m_path, absent);
}

void PendingFile::replaceTarget() {
    publish(true);
}

void PendingFile::createTarget() {
    publish(false);
}

void PendingFile::publish(bool replace) {
    if (!flushToDisk(m_descriptor) || !(fs::exists(m_path) || nameUnnamed(m_descriptor, m_path)))
        failToWrite(m_target.string());
    ::close(std::exchange(m_descriptor, -1)); // Windows moves no file that is open.
    if (std::error_code ignored; replace && fs::exists(m_target, ignored))
        fs::permissions(m_path, fs::status(m_target, ignored).permissions() & fs::perms::all, ignored);
    if (!moveFile(m_path, m_target, replace))
        failToWrite(m_target.string());
}

} // namespace gw
