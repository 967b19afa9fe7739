#pragma once

#include "core/io/gff/table.h"

namespace gw::gff {

Syntax syntaxOf(std::string_view column);

struct RawAttribute {
    std::string_view key;
    std::string_view value; ///< Without its quotes, but still escaped.
    bool quoted = false;
};

/// Removes and returns the first attribute of what is left of a column 9.
std::optional<RawAttribute> takeRawAttribute(std::string_view& column, Syntax syntax);

/// The first value of a key, still escaped; empty if it has none.
std::string_view rawValue(const Row& row, std::string_view key);

/// All but those that tie rows together: Parent and, in GTF, gene_id and transcript_id. GTF has no escapes, unless
/// `escapedGtf`.
Attributes parseAttributes(const Row& row, bool escapedGtf);

} // namespace gw::gff
