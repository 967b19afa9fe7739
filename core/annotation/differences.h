#pragma once

#include "core/annotation/gene.h"

#include <span>

namespace gw {

struct Difference {
    enum class Kind : std::uint8_t { Missed, Extra, Split, Merged, OtherStart, OtherSpliceSite, OtherStop };
    Kind kind = Kind::Missed;
    Locus locus;                        ///< The genes, or the place where they part.
    std::vector<std::size_t> reference; ///< The genes concerned, as indices into each list.
    std::vector<std::size_t> other;
    std::string text; ///< Such as "g5 starts 63 bases later than LUC7L".
};

/// Such as "Other splice site".
std::string_view differenceName(Difference::Kind kind);

/// How the coding sequences of `other` differ from those of `reference`, by position. Genes correspond when they
/// share coding bases on a strand, and agree when any two of their isoforms do. Non-coding genes are passed over.
std::vector<Difference> findDifferences(std::span<const Gene> reference, std::span<const Gene> other);

} // namespace gw
