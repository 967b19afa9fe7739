#include "core/io/row_reader.h"

#include "core/io/text.h"

#include <fmt/core.h>

namespace gw {

bool RowReader::next() {
    while (const auto line = m_file.nextLine()) {
        if (isComment(trimmed(*line)))
            continue;
        splitFields(*line, m_fewest, SIZE_MAX, m_fields);
        if (m_previousSize == 0 && !parseInteger((*this)[1]) && !parseInteger((*this)[2])) {
            m_context.warnOfTitle(m_file.lineNumber(), *line);
            continue;
        }
        const std::size_t expected = m_file.lineEnded() ? m_fewest : std::max(m_fewest, m_previousSize);
        if (size() < expected)
            m_file.fail(fmt::format("the row has too few columns, {} of {}{}", size(), expected,
                                    m_file.lineEnded() ? "" : "; the file is truncated"));
        m_previousSize = size();
        if (const auto sequence = m_context.sequence(m_fields[0], m_file.lineNumber())) {
            m_sequence = *sequence;
            return true;
        }
    }
    return false;
}

std::int64_t RowReader::integer(std::size_t field) const {
    const auto value = parseInteger((*this)[field]);
    if (!value)
        m_file.fail(fmt::format("{}, in column {}, is not a whole number", excerpt((*this)[field]), field + 1));
    return *value;
}

Locus RowReader::locus(Position firstPosition) const {
    const Interval range{integer(1) - firstPosition, integer(2)};
    if (range.start < 0 || range.end < range.start)
        m_file.fail(fmt::format("{} to {} is not a range of bases", m_fields[1], m_fields[2]));
    return {m_sequence, range};
}

} // namespace gw
