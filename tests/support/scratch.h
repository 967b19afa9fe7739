#pragma once

#include "core/base/error.h"

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>

namespace gw::test {

/// A folder that lasts for one test.
class Scratch {
public:
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const;
    /// Returns the file's path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;
    /// Sorted, hidden ones too.
    [[nodiscard]] std::vector<std::string> fileNames() const;

private:
    QTemporaryDir m_folder;
};

std::string contentsOf(const std::filesystem::path& file);

/// The message of the InputError that `work` throws.
template <class Work>
std::string refusalOf(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(not refused)";
}

} // namespace gw::test

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string& whole = (text);                                                                             \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                                                \
    } while (false)

#define VERIFY_REFUSED(expression, cause) VERIFY_CONTAINS(gw::test::refusalOf([&] { (void)(expression); }), cause)
