#pragma once

#include "core/base/progress.h"
#include "core/io/annotation.h"
#include "core/io/read_context.h"

#include <filesystem>

namespace gw {

/// The coverage and junctions of a BAM, CRAM or SAM file, in any order and without an index. Unmapped, secondary,
/// duplicate and failed reads are left out. Bases are never decoded, so a CRAM's reference is neither needed nor
/// sought.
Annotation readAlignedReads(const std::filesystem::path& path, ReadContext& context, const Progress& progress);

} // namespace gw
