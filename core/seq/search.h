#pragma once

#include "core/base/progress.h"
#include "core/seq/genome.h"

#include <vector>

namespace gw {

struct SequenceMatch {
    Locus locus;
    Strand strand = Strand::Plus;

    friend auto operator<=>(const SequenceMatch&, const SequenceMatch&) = default;
};

/// Whether the text is all IUPAC letters, blanks aside.
bool isSequencePattern(std::string_view text);

/// The first `limit` places, on either strand, where the pattern allows every base that the genome's letter can be.
/// A palindrome is listed once. Throws InputError for a letter that is not IUPAC.
std::vector<SequenceMatch> findSequence(const Genome& genome, std::string_view pattern, std::size_t limit,
                                        const Progress& progress = {});

} // namespace gw
