#include "core/io/report.h"

#include "core/io/text.h"

#include <fmt/core.h>

#include <map>

namespace gw {

std::vector<std::string> reportLines(const Report& report, std::size_t perTopic) {
    using Kind = std::pair<std::string_view, std::string_view>;
    std::map<Kind, std::size_t> totals, seen;
    for (const Problem& problem : report)
        ++totals[{problem.file, problem.topic}];

    std::vector<std::string> lines;
    for (const Problem& problem : report) {
        const Kind kind{problem.file, problem.topic};
        const std::size_t earlier = seen[kind]++;
        if (earlier < perTopic) {
            const std::string line = problem.line > 0 ? fmt::format(":{}", problem.line) : "";
            lines.push_back(oneLine(fmt::format("{}{}: {}", problem.file, line, problem.message)));
        }
        if (earlier + 1 == perTopic && totals[kind] > perTopic)
            lines.push_back(fmt::format("{}: and {} more ({})", problem.file, totals[kind] - perTopic, problem.topic));
    }
    return lines;
}

} // namespace gw
