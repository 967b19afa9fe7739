#pragma once

#include "core/annotation/evidence.h"

#include <map>

namespace gw {

/// One kind of evidence from one file. Readers leave its lists in the file's order, for tidyEvidence.
struct Evidence {
    std::vector<std::string> species;
    std::map<SequenceId, SequenceEvidence> sequences;
};

/// All that a file says about a genome.
struct Annotation {
    std::vector<Gene> genes; ///< By sequence and start, with distinct IDs.
    std::map<TrackKind, Evidence> evidence;

    SequenceEvidence& on(TrackKind kind, SequenceId sequence) { return evidence[kind].sequences[sequence]; }
};

} // namespace gw
