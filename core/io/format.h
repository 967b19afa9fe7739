#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gw {

enum class Format : std::uint8_t {
    Fasta,
    TwoBit,
    Gff,
    FlatFile,
    Bed,
    BedGraph,
    StarJunctions,
    Wig,
    BigWig,
    Reads,
    Maf,
    Psl
};

/// A file that holds neither sequence nor anything that lies on it, but something to search it with.
enum class ModelFile : std::uint8_t { Matrices, Profiles, GeneModel, SpliceModel };

/// From the first bytes of a file, decompressed. Bare counts and aligned sites are not recognised as matrices.
std::optional<ModelFile> detectModelFile(std::string_view head);

/// From the first bytes of a file, decompressed. Throws InputError, saying what the file seems to be, if it is of no
/// format that we read. The name decides only what content cannot: whether a fourth column is a name or a value.
Format detectFormat(std::string_view head, const std::string& name);

} // namespace gw
