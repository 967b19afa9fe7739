#pragma once

#include "core/annotation/evidence.h"

#include <filesystem>

namespace gw {

/// Each is unique in its project, and never used again.
using GeneSetId = std::int64_t;
using GeneKey = std::int64_t;
using TrackId = std::int64_t;

enum class GeneSetRole : std::uint8_t { Reference, Predicted, Curated };

/// What made a result.
struct Provenance {
    std::string source; ///< The file imported, relative to the project, or the set copied.
    std::string model;
    std::string settings;
    std::string programVersion; ///< Filled in when stored.
};

struct GeneSetInfo {
    GeneSetId id = 0;
    std::string name;
    GeneSetRole role = GeneSetRole::Reference;
    Provenance provenance;
    std::int64_t geneCount = 0;
};

struct StoredGene {
    GeneKey key = 0;
    GeneSetId set = 0;
    Gene gene;

    friend bool operator==(const StoredGene&, const StoredGene&) = default;
};

/// Enough of a gene to list it, or to draw it from afar.
struct GeneSummary {
    GeneKey key = 0;
    GeneSetId set = 0;
    Locus locus;
    Strand strand = Strand::Plus;
    ReviewStatus status = ReviewStatus::Unreviewed;
    std::optional<float> posterior;
    std::string label;
};

struct NameMatch {
    std::string name; ///< The name or ID, of the gene or one of its transcripts, that matched.
    GeneSummary gene;
};

/// Without `before` it adds a gene, whose key the project chooses. Without `after` it deletes one.
struct GeneChange {
    GeneKey key = 0;
    std::optional<Gene> before;
    std::optional<Gene> after;
};

/// One step of the history.
struct Edit {
    std::string description; ///< Such as "Move the donor of exon 4".
    GeneSetId set = 0;
    std::vector<GeneChange> changes;
};

struct History {
    std::vector<std::string> descriptions; ///< Oldest first.
    std::size_t done = 0;                  ///< The rest have been undone.
};

struct TrackInfo {
    TrackId id = 0;
    std::string name;
    TrackKind kind = TrackKind::Signal;
    std::filesystem::path source;     ///< Stored relative to the project. Drawing does not need the file.
    std::vector<std::string> species; ///< Of an alignment's rows.
};

enum class Composition : std::uint8_t { Gc, Repeats };

} // namespace gw
