#pragma once

#include "core/base/progress.h"
#include "core/io/annotation.h"
#include "core/io/read_context.h"
#include "core/seq/memory_genome.h"

#include <filesystem>
#include <functional>

namespace gw {

/// A file of any format that we read, in two steps, since the genome may come from another file, or from this one.
struct Document {
    MemoryGenome sequences;
    /// Puts the rest of the file on a genome; call it once. Empty for formats that hold only sequence.
    std::function<Annotation(ReadContext&)> annotate;
};

/// Throws InputError, as does `annotate`.
Document readDocument(const std::filesystem::path& path, Report& report, const Progress& progress = {});

} // namespace gw
