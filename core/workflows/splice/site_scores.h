#pragma once

#include "core/eval/scored_set.h"
#include "core/genes/region.h"
#include "core/seq/memory_genome.h"
#include "core/splice/cross_validation.h"
#include "core/splice/scan.h"
#include "core/workflows/splice/site_data.h"

#include <ostream>

// A classifier's scores as the threshold panel, the browser and files want them.
namespace gw::splice {

SiteLocation locationOf(SpliceKind kind, SitePlace place);

/// The part of a window that logos and lists show.
constexpr Flanks shownFlanks(SpliceKind kind) {
    return kind == SpliceKind::Donor ? Flanks{6, 10} : Flanks{20, 4};
}

/// Of the sites of `data`, with their letters, and their places or names.
ScoredSet scoredSetOf(std::shared_ptr<const SiteData> data, const Method& method, std::vector<float> scores,
                      Basis basis);

/// As BED, with the exon's base beside each site, and the score in a seventh column. A site at the very end of
/// its sequence has no such base, and is written without length.
void writeSites(std::ostream& out, const Genome& genome, SpliceKind kind, std::span<const ScoredPlace> sites);

/// Of what the user typed or pasted. Throws InputError for text that is not DNA, or is over 1 MB.
MemoryGenome pastedGenome(std::string_view text);

} // namespace gw::splice
