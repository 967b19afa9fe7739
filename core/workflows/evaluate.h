#pragma once

#include "core/eval/gene_accuracy.h"
#include "core/io/report.h"

#include <filesystem>

namespace gw {

/// Judges the genes of one file or project by those of another. Throws InputError if the reference has no coding
/// genes, or if the two share no sequence name, since the zeros that would follow say nothing about the genes.
Assessment evaluateFiles(const std::filesystem::path& reference, const std::filesystem::path& prediction,
                         Report& report);

} // namespace gw
