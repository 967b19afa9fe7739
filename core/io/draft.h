#pragma once

#include "core/annotation/gene.h"
#include "core/io/read_context.h"

#include <functional>

// Genes as a file states them, and the repairs that every format shares.

namespace gw {

struct CodingRow {
    Interval range;
    std::optional<int> phase;
    std::optional<float> posterior;
};

/// `transcript` has all but its `cds`, and its exons may be missing or in any order. An empty ID is made up.
struct DraftTranscript {
    Transcript transcript;
    std::int64_t line = 0;
    std::vector<CodingRow> codingRows;
    std::vector<Interval> stopCodon;
    std::vector<Interval> untranslated;
};

/// Genes without an ID are joined where they share coding bases, and then given one.
struct DraftGene {
    Gene gene;
    std::int64_t line = 0;
    std::vector<DraftTranscript> transcripts;
};

struct DraftRules {
    bool statesPhases = true; ///< So that a missing one is worth a warning.
    bool literal = false;     ///< Nothing is inferred from the bases.
    bool groupsIsoforms = true;
};

/// Repairs `draft(0)` to `draft(count - 1)`, which it calls on several threads. The genes come by position, with
/// distinct IDs.
std::vector<Gene> finishGenes(std::size_t count, const std::function<DraftGene(std::size_t, ReadLog&)>& draft,
                              DraftRules rules, ReadContext& context);

} // namespace gw
