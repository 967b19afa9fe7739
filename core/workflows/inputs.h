#pragma once

#include "core/annotation/gene.h"
#include "core/base/progress.h"
#include "core/io/report.h"

#include <filesystem>
#include <memory>

// Each function takes a file of any supported format, plain or gzipped, or a project. It appends its repairs to
// `report`, and throws InputError for what is broken. Genes come in order of sequence and start.

namespace gw {

std::shared_ptr<const Genome> openGenome(const std::filesystem::path& path, Report& report,
                                         const Progress& progress = {});

/// From a project: its known genes, which are the newest reference set with any curated genes in place of its own.
std::vector<Gene> readGenes(const std::filesystem::path& path, const Genome& genome, Report& report,
                            const Progress& progress = {});

/// Without a genome, so coordinates are taken as they stand. Each gene's `sequence` indexes `sequenceNames`, which
/// grows as new names are met: pass the same list for files that are to be compared. From a project: the set that
/// `export` writes by default, with no threshold.
std::vector<Gene> readGenes(const std::filesystem::path& path, std::vector<std::string>& sequenceNames, Report& report,
                            const Progress& progress = {});

} // namespace gw
