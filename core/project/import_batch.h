#pragma once

#include "core/io/report.h"
#include "core/project/tiles.h"
#include "core/seq/memory_genome.h"

namespace gw {

/// All that an import has read, ready to store, so that the transaction is short.
struct ImportBatch {
    struct GeneSet {
        GeneSetInfo info;
        std::vector<Gene> genes;
    };
    struct Track {
        TrackInfo info;
        std::vector<Tile> tiles;
    };

    SequenceId firstSequence = 0; ///< How many the project had; `sequences` follow them.
    MemoryGenome sequences;
    std::vector<GeneSet> geneSets;
    std::vector<Track> tracks;
    Report report;
};

} // namespace gw
