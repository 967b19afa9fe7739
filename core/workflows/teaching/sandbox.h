#pragma once

#include "core/workflows/teaching/hgvs.h"

namespace gw {

/// One site of the gene's strand, without and with the variants.
struct SiteChange {
    enum class Fate : std::uint8_t { Same, Gained, Lost, Stronger, Weaker };
    struct Standing {
        std::optional<float> bits; ///< Empty where its consensus is not there.
        float posterior = 0;
        bool used = false; ///< By the predicted gene.
    };

    SiteLocation site; ///< In the reference.
    Position variantCut = 0;
    bool annotated = false;
    Standing before;
    Standing after;

    /// Gained or lost: its consensus, or its place in the predicted gene. Stronger or weaker: by a bit or more.
    [[nodiscard]] Fate fate() const;
    /// Such as "Lost: no longer used".
    [[nodiscard]] std::string_view fateText() const;
};

/// What the model makes of a gene with some variants.
struct Mutant {
    std::shared_ptr<const VariantGenome> genome;
    std::shared_ptr<const ScoredRegion> region; ///< Of `genome`, as are the next two.
    std::vector<Gene> predicted;                ///< Those in the gene's place, the likest first.
    std::vector<SiteChange> sites;              ///< Those worth a look, from 5' to 3'.

    [[nodiscard]] const SiteChange* find(SiteLocation inReference) const;
    /// By the predicted genes, in `genome`.
    [[nodiscard]] std::vector<SiteLocation> usedSites() const;
    /// The one that the variants most directly act on, if any lies near them.
    [[nodiscard]] const SiteChange* mostAffected() const;
    /// Where pieces of `genome` lie in the reference.
    [[nodiscard]] std::vector<Interval> toReference(std::span<const Interval> pieces) const;
};

/// Every substitution around a site of a mutant.
struct Saturation {
    SiteLocation site; ///< In the reference.
    std::optional<float> bits;
    /// For each reference base from `start` on: the site's bits with A, C, G or T there on the forward strand, or
    /// nothing where it is no site. A base that a variant has deleted has no entry.
    Position start = 0;
    std::vector<std::optional<std::array<std::optional<float>, 4>>> bases;
};

/// One transcript on which to try variants. Immutable, so any thread may use it; the genome is only read.
class Sandbox {
public:
    /// The bases on each side of the transcript that are predicted too, and may be changed.
    static constexpr Position flank = 2000;

    /// Takes about as long as predicting the gene.
    Sandbox(std::shared_ptr<const Genome> genome, std::shared_ptr<const GeneModel> model, Gene gene,
            std::size_t isoform, const Progress& progress = {});

    [[nodiscard]] const Genome& genome() const { return *m_genome; }
    [[nodiscard]] const Gene& gene() const { return m_gene; }
    [[nodiscard]] const Transcript& transcript() const { return m_gene.transcripts[m_isoform]; }
    [[nodiscard]] const CodingAxis& axis() const { return m_axis; }
    [[nodiscard]] Locus locus() const { return m_locus; }
    [[nodiscard]] const Mutant& unchanged() const { return m_unchanged; }

    [[nodiscard]] std::vector<Variant> parse(std::string_view text) const;
    [[nodiscard]] std::string format(std::span<const Variant> variants) const;
    /// With one more change, in place of any that it overlaps. Insertions at one place join, as if typed in turn, and
    /// a change back to the reference leaves nothing.
    [[nodiscard]] std::vector<Variant> edited(std::vector<Variant> variants, Variant change) const;
    /// Scores again only what the variants can reach. Throws InputError for one outside the locus.
    [[nodiscard]] Mutant mutate(std::vector<Variant> variants) const;

private:
    [[nodiscard]] std::vector<Gene> genesInPlace(std::vector<Gene> genes, const VariantGenome& genome) const;
    [[nodiscard]] std::vector<SiteChange> compareSites(const Mutant& mutant, std::span<const ScoredSite> scored) const;

    std::shared_ptr<const Genome> m_genome;
    Gene m_gene;
    std::size_t m_isoform;
    CodingAxis m_axis;
    Locus m_locus;
    std::vector<ScoredSite> m_scored;
    Mutant m_unchanged;
};

/// Runs the model three times for each of the 20 to 40 bases that matter most to the site.
Saturation saturate(const Mutant& mutant, const SiteChange& site);

/// A site stays with the bases of its consensus.
Anchor anchorOf(SiteLocation site);

} // namespace gw
