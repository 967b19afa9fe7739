#include "core/workflows/teaching/marking.h"

#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/seq/alphabet.h"
#include "core/workflows/curate.h"
#include "core/workflows/rivals.h"

#include <fmt/core.h>

namespace gw {
namespace {

using Verdict = BoundaryMark::Verdict;

/// Each boundary of a coding sequence, with the coding exon that it bounds.
using Boundaries = std::map<SiteLocation, Interval>;

Boundaries boundariesOf(const Gene& gene, Transcript transcript) {
    transcript.exons = merged(transcript.cds);
    Boundaries boundaries;
    for (const SiteLocation site : sitesOf(gene, transcript))
        boundaries[site] = transcript.exons[exonOf(transcript, site)];
    return boundaries;
}

Boundaries boundariesOf(std::span<const Gene> genes) {
    Boundaries boundaries;
    for (const Gene& gene : genes)
        for (const Transcript& transcript : gene.transcripts)
            boundaries.merge(boundariesOf(gene, transcript));
    return boundaries;
}

class Marker {
public:
    Marker(const Genome& genome, SequenceId sequence, const Gene& answer, const Transcript& isoform,
           const Boundaries& drawn)
        : m_genome(genome), m_sequence(sequence), m_isoform(isoform), m_exons(merged(isoform.cds)),
          m_wanted(boundariesOf(answer, isoform)), m_drawn(drawn), m_spare(drawn) {
        for (const auto& [site, exon] : boundariesOf({&answer, 1}))
            m_spare.erase(site);
    }

    std::vector<BoundaryMark> marks() {
        std::vector<BoundaryMark> marks;
        for (const auto& [site, exon] : m_wanted) {
            if (m_drawn.contains(site))
                marks.push_back({Verdict::Right, nameOf(site, exon), site, site, whyRight(site)});
            else if (const std::optional<SiteLocation> near = takeNearest(site, exon))
                marks.push_back({Verdict::Misplaced, nameOf(site, exon), near, site, whyMisplaced(*near, site)});
            else
                marks.push_back({Verdict::Missing, nameOf(site, exon), {}, site, whyMissing(site, exon)});
        }
        for (const auto& [site, exon] : m_spare)
            marks.push_back({Verdict::Extra,
                             fmt::format("Another {}", siteName(site.kind)),
                             site,
                             {},
                             shareBases({&exon, 1}, m_exons) ? "The gene's exon has no such boundary here."
                                                             : "The gene has no coding exon here."});
        std::ranges::stable_sort(marks, {}, [](const BoundaryMark& mark) {
            const SiteLocation site = mark.wanted ? *mark.wanted : *mark.drawn;
            return site.strand == Strand::Plus ? site.cut : -site.cut;
        });
        return marks;
    }

private:
    /// The letters that make it a site: a codon, or the intron's two.
    [[nodiscard]] std::string consensusAt(SiteLocation site) const {
        constexpr Interval offsetsByKind[] = {{0, 3}, {-3, 0}, {0, 2}, {-2, 0}};
        const Interval offsets = offsetsByKind[static_cast<int>(site.kind)];
        const bool plus = site.strand == Strand::Plus;
        const Interval bases = (plus ? offsets : offsets.mirrored(0)).shifted(site.cut);
        const std::string letters =
            unmasked(m_genome.letters({m_sequence, bases.clippedTo(m_genome.whole(m_sequence).range)}));
        return plus ? letters : reverseComplement(letters);
    }

    [[nodiscard]] std::string nameOf(SiteLocation site, Interval exon) const {
        if (phaseCount(site.kind) == 1)
            return site.kind == SiteKind::Start ? "Start codon" : "Stop codon";
        const auto index = std::ranges::find(m_exons, exon) - m_exons.begin();
        return fmt::format("{} of exon {}", site.kind == SiteKind::Donor ? "Donor" : "Acceptor",
                           site.strand == Strand::Plus ? index + 1 : std::ssize(m_exons) - index);
    }

    /// The spare boundary that was meant for this one: a splice site of the same exon, or any start or stop.
    std::optional<SiteLocation> takeNearest(SiteLocation wanted, Interval exon) {
        std::optional<SiteLocation> nearest;
        const auto distance = [](SiteLocation from, SiteLocation to) { return std::abs(from.cut - to.cut); };
        for (const auto& [site, drawnExon] : m_spare) {
            const bool suitsAnother =
                std::ranges::any_of(m_wanted, [&, site = site, drawnExon = drawnExon](auto& other) {
                    return other.first.kind == site.kind && other.second.overlaps(drawnExon) &&
                           !m_drawn.contains(other.first) && distance(other.first, site) < distance(wanted, site);
                });
            if (site.kind == wanted.kind && (phaseCount(site.kind) == 1 || drawnExon.overlaps(exon)) && !suitsAnother &&
                (!nearest || distance(site, wanted) < distance(*nearest, wanted)))
                nearest = site;
        }
        if (nearest)
            m_spare.erase(*nearest);
        return nearest;
    }

    [[nodiscard]] std::string whyRight(SiteLocation site) const {
        constexpr std::string_view phrases[] = {"The protein begins at this", "The reading frame ends at this",
                                                "The intron begins at this", "The intron ends at this"};
        return fmt::format("{} {}.", phrases[static_cast<int>(site.kind)], consensusAt(site));
    }

    [[nodiscard]] std::string whyMisplaced(SiteLocation drawn, SiteLocation wanted) const {
        const Position ahead = drawn.strand == Strand::Plus ? wanted.cut - drawn.cut : drawn.cut - wanted.cut;
        const std::string letters = consensusAt(drawn);
        std::string fault;
        if (drawn.kind == SiteKind::Stop && ahead == 3)
            return "The coding sequence includes its stop codon, and yours ends just before it.";
        if (drawn.kind == SiteKind::Donor && letters != "GT" && letters != "GC")
            fault = fmt::format("Your intron begins with {}, not GT.", letters);
        else if (drawn.kind == SiteKind::Acceptor && letters != "AG")
            fault = fmt::format("Your intron ends with {}, not AG.", letters);
        else if (drawn.kind == SiteKind::Start && letters != "ATG")
            fault = fmt::format("Your protein begins with {}, not ATG.", letters);
        else if (drawn.kind == SiteKind::Stop && !GeneticCode::byId(m_isoform.geneticCode).canEnd(letters))
            fault = fmt::format("Your coding sequence ends with {}, not a stop codon.", letters);
        else if (std::abs(ahead) > 600 && phaseCount(drawn.kind) == 1)
            fault = fmt::format("The gene does not use this {}.", letters);
        else if (ahead % 3 != 0)
            fault = fmt::format("This {} is out of step with the gene's reading frame.", letters);
        else
            fault = fmt::format("This {} keeps the frame, but the gene uses another.", letters);
        return fmt::format("{} Look {}{}.", fault, std::abs(ahead) <= 3 ? "a few bases " : "",
                           ahead > 0 ? "downstream" : "upstream");
    }

    [[nodiscard]] std::string whyMissing(SiteLocation wanted, Interval exon) const {
        if (std::ranges::none_of(m_drawn, [&](const auto& drawn) { return drawn.second.overlaps(exon); }))
            return "You have not drawn this exon.";
        if (std::ranges::any_of(m_drawn,
                                [&](const auto& drawn) { return drawn.second.padded(-1).contains(wanted.cut); }))
            return "One of your exons runs past this boundary.";
        return fmt::format("Your exon has no {} at this end.", siteName(wanted.kind));
    }

    const Genome& m_genome;
    SequenceId m_sequence;
    const Transcript& m_isoform;
    std::vector<Interval> m_exons;
    Boundaries m_wanted;
    const Boundaries& m_drawn;
    Boundaries m_spare; ///< Drawn, in no isoform, and not yet paired.
};

} // namespace

std::int64_t TaskMarks::right() const {
    return std::ranges::count(boundaries, Verdict::Right, &BoundaryMark::verdict);
}

std::string_view verdictName(BoundaryMark::Verdict verdict) {
    constexpr std::string_view names[] = {"right", "misplaced", "missing", "extra"};
    return names[static_cast<int>(verdict)];
}

TaskMarks markGenes(const Genome& genome, SequenceId sequence, std::vector<Gene> genes, const ExerciseAnswer& answer) {
    Gene wanted = answer.gene;
    wanted.sequence = sequence;
    std::erase_if(genes, [&](const Gene& gene) { return !gene.span.overlaps(wanted.span); });
    TaskMarks best;
    std::ranges::copy_if(genes, std::back_inserter(best.genes),
                         [&](const Gene& gene) { return isCoding(gene) && standsInFor(gene, wanted); });
    if (best.genes.empty())
        best.note = genes.empty() ? "Nothing is drawn in the gene's place."
                    : std::ranges::count(genes, wanted.strand, &Gene::strand) == 0
                        ? "The gene is on the other strand."
                        : "Your gene shares no codon with the answer. Set its start codon.";

    const Boundaries drawn = boundariesOf(best.genes);
    for (std::size_t isoform = 0; isoform < wanted.transcripts.size(); ++isoform) {
        TaskMarks marks{best.genes, Marker(genome, sequence, wanted, wanted.transcripts[isoform], drawn).marks(),
                        best.note, isoform};
        if (best.boundaries.empty() ||
            marks.right() * std::ssize(best.boundaries) > best.right() * std::ssize(marks.boundaries))
            best = std::move(marks);
    }
    return best;
}

std::vector<TaskMarks> markExercise(const Project& returned, std::span<const ExerciseAnswer> answers) {
    const std::shared_ptr<const Genome> genome = returned.genome();
    const std::optional<GeneSetId> curated = curatedSet(returned);
    std::vector<TaskMarks> marks;
    for (const ExerciseAnswer& answer : answers) {
        const std::optional<SequenceId> sequence = genome->find(answer.sequence);
        if (!sequence || genome->info(*sequence).length != answer.length)
            throw InputError(returned.path().string(),
                             fmt::format("the sequence {} is not the one that was set", answer.sequence));
        std::vector<Gene> genes;
        if (curated)
            for (StoredGene& stored : returned.genes(*curated, genome->whole(*sequence)))
                if (stored.gene.status != ReviewStatus::Rejected)
                    genes.push_back(std::move(stored.gene));
        marks.push_back(markGenes(*genome, *sequence, std::move(genes), answer));
    }
    return marks;
}

} // namespace gw
