#pragma once

#include "core/io/gff/table.h"

#include <unordered_map>

namespace gw::gff {

/// Finds the row that a child names as its parent.
class RowIndex {
public:
    /// In the order of the file, then implied rows.
    void add(const Row& row) { m_rows[{row.sequence, row.id}].push_back(&row); }

    [[nodiscard]] std::size_t size() const { return m_rows.size(); }
    [[nodiscard]] bool contains(const Row& child, std::string_view id) const {
        return m_rows.contains({child.sequence, id});
    }
    /// Null when the child's sequence has none. Among several: one of the `preferred` kind, that holds the child on
    /// its strand, and is the last before it. An implied row suits only children of its strand and gene.
    [[nodiscard]] const Row* find(const Row& child, std::string_view id, Kind preferred) const;

private:
    using Key = std::pair<SequenceId, std::string_view>;
    struct Hash {
        std::size_t operator()(const Key& key) const { return std::hash<std::string_view>()(key.second) + key.first; }
    };
    std::unordered_map<Key, std::vector<const Row*>, Hash> m_rows;
};

} // namespace gw::gff
