#include "tests/support/scratch.h"

#include <fstream>
#include <sstream>

namespace gw::test {

std::filesystem::path Scratch::operator/(std::string_view name) const {
    return std::filesystem::path(m_folder.path().toStdString()) / name;
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view bytes) const {
    std::ofstream(*this / name, std::ios::binary) << bytes;
    return *this / name;
}

std::vector<std::string> Scratch::fileNames() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(*this / ""))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

std::string contentsOf(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace gw::test
