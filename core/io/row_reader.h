#pragma once

#include "core/io/input_file.h"
#include "core/io/read_context.h"

namespace gw {

/// The rows of a table that begins with a sequence and two positions, as BED does. Comments are passed over, and a
/// title row with a warning. Every failure names the line.
class RowReader {
public:
    RowReader(InputFile& file, ReadContext& context, std::size_t fewestFields)
        : m_file(file), m_context(context), m_fewest(fewestFields) {}

    /// Skips rows on sequences that the genome lacks.
    bool next();

    [[nodiscard]] std::size_t size() const { return m_fields.size(); }
    /// Empty past the last.
    [[nodiscard]] std::string_view operator[](std::size_t field) const { return field < size() ? m_fields[field] : ""; }
    [[nodiscard]] std::int64_t integer(std::size_t field) const;
    /// `firstPosition` is what the format calls a sequence's first base.
    [[nodiscard]] Locus locus(Position firstPosition) const;

private:
    InputFile& m_file;
    ReadContext& m_context;
    std::size_t m_fewest;
    std::size_t m_previousSize = 0;
    std::vector<std::string_view> m_fields;
    SequenceId m_sequence = 0;
};

} // namespace gw
