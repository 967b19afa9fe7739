#pragma once

#include "core/base/progress.h"
#include "core/project/project.h"

namespace gw {

/// What an import added.
struct ImportResult {
    std::size_t sequenceCount = 0;
    std::vector<GeneSetId> geneSets;
    std::vector<TrackId> tracks;
    Report report; ///< Also kept in the project.
};

/// Reads sequences, genes and evidence, in any order and told apart by content, then stores them in one transaction.
/// Sets and tracks are named after their files. After InputError or Cancelled the project is as it was.
ImportResult importFiles(Project& project, const std::vector<std::filesystem::path>& files,
                         const Progress& progress = {});

/// The same, for a project that need not exist. A new one appears only when the import has succeeded.
ImportResult importFiles(const std::filesystem::path& project, const std::vector<std::filesystem::path>& files,
                         const Progress& progress = {});

} // namespace gw
