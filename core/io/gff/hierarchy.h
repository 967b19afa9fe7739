#pragma once

#include "core/io/gff/table.h"

namespace gw::gff {

using Rows = std::vector<const Row*>;

inline bool has(const Rows& rows, Kind kind) {
    return std::ranges::count(rows, kind, &Row::kind) > 0;
}

struct TranscriptRows {
    const Row* head = nullptr; ///< Null for parts that hang from a gene, or from nothing.
    Rows parts;
};

struct GeneRows {
    const Row* head = nullptr; ///< Null where the file names no gene.
    Strand strand = Strand::Plus;
    std::vector<TranscriptRows> transcripts;
};

/// A row that belongs to no gene, and the rows that are its blocks.
struct FeatureRows {
    const Row* head = nullptr;
    Rows blocks;
};

struct Hierarchy {
    std::vector<GeneRows> genes;
    std::vector<FeatureRows> features;
};

/// Ties the rows that are on a sequence to their parents, in whatever order they come. Parents that are named but
/// missing are added to the table. Where an ID is reused, a child goes to the nearest holder that contains it.
Hierarchy linkRows(Table& table, ReadContext& context);

} // namespace gw::gff
