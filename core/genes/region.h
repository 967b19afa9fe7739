#pragma once

#include "core/annotation/gene.h"
#include "core/base/progress.h"
#include "core/genes/model.h"
#include "core/lattice/site.h"

#include <memory>
#include <vector>

namespace gw {

struct SiteLocation {
    SiteKind kind = SiteKind::Donor;
    Strand strand = Strand::Plus;
    Position cut = 0; ///< The exon's edge, on the forward strand.

    friend auto operator<=>(const SiteLocation&, const SiteLocation&) = default;
};

struct ScoredSite {
    SiteLocation location;
    float bits = 0;      ///< What the site adds to a gene's log-odds against intergenic sequence, in its best phase.
    float posterior = 0; ///< The probability that a gene uses it.
};

/// Bases that are coding in one reading frame with one probability.
struct CodingRun {
    Interval range;
    Strand strand = Strand::Plus;
    int frame = 0; ///< The leftmost base of each codon, modulo 3, on either strand.
    float probability = 0;
};

/// What the user demands of the genes on one strand.
struct Pin {
    enum class Subject : std::uint8_t {
        Site,   ///< `kind` at the cut `range.start`.
        Exon,   ///< Exactly this coding exon.
        Coding, ///< Forced: every base is coding. Forbidden: none is.
    };
    Subject subject = Subject::Site;
    bool forbidden = false;
    Strand strand = Strand::Plus;
    Interval range;
    SiteKind kind = SiteKind::Donor;

    friend bool operator==(const Pin&, const Pin&) = default;
};

struct RegionParse {
    std::vector<Gene> genes;       ///< By start, with posteriors; named g1, g2, ...
    std::vector<ScoredSite> sites; ///< By cut. Sites with no real chance are left out.
    std::vector<CodingRun> coding; ///< By start. Runs of one strand and frame do not overlap.
};

/// The model's scores for both strands of a locus, kept so that decoding again under other pins is instant.
/// Genes that cross an edge of the locus come out partial, so pad it. Any thread may call any function.
class ScoredRegion {
public:
    /// Takes about as long as predicting the locus.
    ScoredRegion(std::shared_ptr<const Genome> genome, std::shared_ptr<const GeneModel> model, Locus locus,
                 const Progress& progress = {});
    ~ScoredRegion();

    [[nodiscard]] Locus locus() const;

    /// The best genes that obey every pin. Throws InputError when no gene can.
    [[nodiscard]] RegionParse decode(const std::vector<Pin>& pins = {}) const;

    /// For each base of `range`, in forward order: how many bits the site's score falls, on average, when that base
    /// is replaced by another that leaves it a site; 0 where none does. Takes a few milliseconds a base.
    [[nodiscard]] std::vector<float> baseContributions(SiteLocation site, Interval range) const;

private:
    struct Data;
    std::unique_ptr<const Data> m_data;
};

} // namespace gw
