#pragma once

#include "core/io/input_file.h"
#include "core/io/read_context.h"
#include "core/seq/memory_genome.h"

namespace gw {

/// Reads to the end of the file. A genome wholly in lower case is taken as unmasked.
MemoryGenome readFasta(InputFile& file, ReadLog log);

} // namespace gw
