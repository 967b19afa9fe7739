#pragma once

#include "core/io/read_context.h"
#include "core/seq/memory_genome.h"

namespace gw {

constexpr std::uint32_t twoBitMagic = 0x1A412743;

/// UCSC's packed genomes, in either byte order and with 32- or 64-bit offsets.
MemoryGenome readTwoBit(std::string_view bytes, const ReadLog& log);

} // namespace gw
