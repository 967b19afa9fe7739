#include "app/cli/splice/figures.h"

#include "core/io/json.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace gw::cli {

std::string tableText(const nlohmann::ordered_json& rows) {
    if (rows.empty())
        return {};
    std::vector<std::string> keys;
    for (const auto& column : rows.front().items())
        if (column.value().is_primitive())
            keys.push_back(column.key());
    std::string text = fmt::format("{}\n", fmt::join(keys, "\t"));
    for (const nlohmann::ordered_json& row : rows) {
        for (const std::string& key : keys) {
            const nlohmann::ordered_json& value = row.at(key);
            text += value.is_number_float() ? fmt::format("{:.4f}", value.get<double>())
                    : value.is_string()     ? tableCell(value.get<std::string>())
                    : value.is_null()       ? "NA"
                                            : value.dump();
            text += &key == &keys.back() ? '\n' : '\t';
        }
    }
    return text;
}

std::string jsonText(const nlohmann::ordered_json& figures) {
    return figures.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

} // namespace gw::cli
