#pragma once

#include "core/seq/genome.h"

#include <string>
#include <vector>

namespace gw {

/// A repair made, or a record skipped, while reading a file.
struct Problem {
    std::string file;
    std::int64_t line = 0; ///< From 1; 0 when it concerns the whole file.
    std::string topic;     ///< The same for all problems of one kind, such as "missing phase".
    std::string message;
    std::optional<Locus> locus;

    friend bool operator==(const Problem&, const Problem&) = default;
};

using Report = std::vector<Problem>;

/// "FILE:LINE: MESSAGE" for the first `perTopic` problems of each file and topic, and a line that counts the rest.
std::vector<std::string> reportLines(const Report& report, std::size_t perTopic = 5);

} // namespace gw
