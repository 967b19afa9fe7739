#pragma once

#include "core/annotation/edit.h"
#include "core/project/project.h"

#include <map>

// Corrections go to the project's curated set. Imported and predicted sets are never changed: their genes are copied.

namespace gw {

/// The newest one, if there is any.
std::optional<GeneSetId> curatedSet(const Project& project);

/// The curated gene that stands in for a gene of another set.
std::optional<StoredGene> curatedVersion(const Project& project, const StoredGene& gene);

/// For each gene of `set` that is curated or has a curated version, how its review stands.
std::map<GeneKey, ReviewStatus> reviewStatuses(const Project& project, GeneSetId set);

/// For new genes, which must not clash with any set that they may be exported beside.
IdTaken takenInAnySet(const Project& project);

/// One step of the history, in which `after[i]` takes the place of `before[i]`; the rest of `after` is added, and the
/// rest of `before` deleted if curated. Makes the curated set if need be. Throws InputError for a gene of `before` that
/// already has a curated version, since a second copy would be exported beside the first.
Edit curate(Project& project, std::string description, const std::vector<StoredGene>& before, std::vector<Gene> after);

/// The nearest gene 3' of this one on its strand, from the curated set or else from `base`. Passes over rejected ones.
std::optional<StoredGene> nextOnStrand(const Project& project, const StoredGene& gene, GeneSetId base);

/// Makes exactly these bases an intron: splits the exon around them, or moves the edges on either side and drops the
/// exons between.
Gene setIntron(const Genome& genome, Gene gene, std::size_t transcript, Interval intron);

} // namespace gw
