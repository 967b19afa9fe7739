#pragma once

#include "core/annotation/gene.h"
#include "core/io/input_file.h"
#include "core/io/read_context.h"
#include "core/seq/memory_genome.h"

namespace gw::insdc {

struct FlatFeature {
    std::string key;
    std::string location;
    Attributes qualifiers; ///< One without a value has "true".
    std::int64_t line = 0;
};

struct FlatRecord {
    std::string name; ///< The accession with its version where there is one, otherwise the entry's name.
    std::int64_t line = 0;
    Position length = 0; ///< As declared.
    bool hasSequence = false;
    bool writtenByUs = false;
    std::vector<FlatFeature> features;
};

/// The records of a GenBank or EMBL file. Their bases go to `sequences`, in upper case.
std::vector<FlatRecord> readFlatFile(InputFile& file, MemoryGenome& sequences, ReadLog log);

} // namespace gw::insdc
