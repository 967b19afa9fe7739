#include "core/io/database_file.h"

#include <sqlite3.h>

#include <array>
#include <string_view>

namespace gw {

bool isDatabase(const std::filesystem::path& path) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent))
        return false;
    std::array<char, 16> magic{};
    sqlite3* connection = nullptr;
    sqlite3_file* file = nullptr;
    if (sqlite3_open_v2(std::filesystem::absolute(path).string().c_str(), &connection, SQLITE_OPEN_READONLY, nullptr) ==
            SQLITE_OK &&
        sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file) == SQLITE_OK)
        file->pMethods->xRead(file, magic.data(), magic.size(), 0);
    sqlite3_close(connection);
    return std::string_view(magic.data(), magic.size()).starts_with("SQLite format 3");
}

} // namespace gw
