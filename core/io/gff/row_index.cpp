#include "core/io/gff/row_index.h"

#include <tuple>

namespace gw::gff {

const Row* RowIndex::find(const Row& child, std::string_view id, Kind preferred) const {
    const auto entry = m_rows.find({child.sequence, id});
    if (entry == m_rows.end())
        return nullptr;
    const std::vector<const Row*>& rows = entry->second;
    const auto merit = [&](const Row& row) {
        return std::tuple(row.kind == preferred, row.strand == child.strand, row.range.contains(child.range),
                          row.range.overlaps(child.range), row.line <= child.line, -std::abs(row.line - child.line));
    };

    // Looking only so far each way keeps the time linear when thousands of rows share an ID.
    constexpr std::ptrdiff_t reach = 256;
    const auto near =
        std::ranges::partition_point(rows, [&](const Row* row) { return row->implied || row->line < child.line; }) -
        rows.begin();
    const Row* best = nullptr;
    for (auto at = std::max(near - reach, std::ptrdiff_t{0}); at < std::min(near + reach, std::ssize(rows)); ++at) {
        const Row& row = *rows[at];
        const bool otherGene = !row.geneId.empty() && !child.geneId.empty() && row.geneId != child.geneId;
        const bool foreign = row.implied && (row.strand != child.strand || otherGene);
        if (&row != &child && !foreign && (!best || merit(row) > merit(*best)))
            best = &row;
    }
    return best;
}

} // namespace gw::gff
