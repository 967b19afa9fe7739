#pragma once

#include "core/base/progress.h"
#include "core/motif/sites.h"
#include "core/project/project.h"

#include <map>

// Where known sites come from: a file, a project's feature tracks, or genes.

namespace gw::motif {

/// By the name of their factor: in lower case, and then as it is written.
using SiteLists = std::map<std::pair<std::string, std::string>, std::vector<Site>>;

/// From BED or GFF, whose features are named for their factors; or from a project. Throws InputError.
SiteLists readSites(const std::filesystem::path& path, const Genome& genome, Report& report);
/// The named features of all its tracks.
SiteLists sitesOf(const Project& project, const Progress& progress = {});

/// With fewer, chance decides a matrix's accuracy.
constexpr std::int64_t usualFewestSites = 10;

struct StudyOptions {
    OverlapRule rule;
    bool leaveOneOut = false;
    bool allSequences = false;     ///< Rather than those that hold a site of the factor.
    std::optional<Position> flank; ///< Only so many bases on each side of a site are scanned.
};

/// With the sites that bear the matrix's ID or name; in another case only if there are none in the same. Maybe none.
Study studyOf(const Matrix& matrix, const SiteLists& lists, const Genome& genome, const StudyOptions& options);

/// Matrices of the genes' donors, acceptors and start codons, where they have any. Each is to find those very sites,
/// on their strand, inside the genes, leaving one out.
std::vector<Study> studiesOfGenes(const Genome& genome, std::span<const Gene> genes);
/// Whether it is one of those.
bool isGeneMatrix(const Matrix& matrix);
/// For those: how many columns lie before the exon's edge, or the start codon.
std::optional<int> cutOf(const Matrix& matrix);

} // namespace gw::motif
