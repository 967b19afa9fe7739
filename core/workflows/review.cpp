#include "core/workflows/review.h"

#include <fmt/core.h>

#include <tuple>

namespace gw {
namespace {

std::vector<TrackId> junctionTracks(const Project& project) {
    std::vector<TrackId> tracks;
    for (const TrackInfo& track : project.tracks())
        if (track.kind == TrackKind::Reads || track.kind == TrackKind::Junctions)
            tracks.push_back(track.id);
    return tracks;
}

std::vector<Finding> check(const Project& project, const Genome& genome, const std::vector<TrackId>& tracks,
                           const Gene& gene, const Transcript& transcript) {
    if (tracks.empty())
        return checkTranscript(genome, gene, transcript);
    std::vector<Junction> junctions;
    for (const TrackId track : tracks)
        std::ranges::copy(project.junctions(track, {gene.sequence, transcript.span()}, SIZE_MAX).value(),
                          std::back_inserter(junctions));
    return checkTranscript(genome, gene, transcript, junctions);
}

void takeUnrejected(std::vector<StoredGene> stored, std::vector<Gene>& genes, std::vector<GeneKey>& keys) {
    for (StoredGene& each : stored) {
        if (each.gene.status != ReviewStatus::Rejected) {
            genes.push_back(std::move(each.gene));
            keys.push_back(each.key);
        }
    }
}

std::string weakestExon(const Gene& gene) {
    constexpr float doubtful = 0.7F;
    const Transcript& transcript = gene.transcripts.front();
    const auto weakest = std::ranges::min_element(transcript.cdsPosteriors);
    if (weakest == transcript.cdsPosteriors.end() || *weakest >= doubtful)
        return {};
    const Interval piece = transcript.cds[weakest - transcript.cdsPosteriors.begin()];
    const auto upstream = std::ranges::count_if(transcript.exons, [&](Interval exon) {
        return gene.strand == Strand::Plus ? exon.end <= piece.start : exon.start >= piece.end;
    });
    return fmt::format("Exon {} is uncertain ({:.2f})", upstream + 1, *weakest);
}

std::string_view differenceReason(Difference::Kind kind) {
    using Kind = Difference::Kind;
    switch (kind) {
    case Kind::Split:
        return "Part of a longer reference gene";
    case Kind::Merged:
        return "Joins several reference genes";
    case Kind::OtherStart:
        return "Start differs from the reference";
    case Kind::OtherStop:
        return "Stop differs from the reference";
    case Kind::OtherSpliceSite:
        return "Splicing differs from the reference";
    default:
        return "Not in the reference";
    }
}

/// What most calls for a look comes first: a fault, then a disagreement, then doubt, then an oddity.
std::string reasonFor(const Gene& gene, const Finding& gravest, std::string_view difference, bool compared) {
    if (gravest.grade >= Grade::Warning)
        return gravest.text;
    if (!difference.empty())
        return std::string(difference);
    if (compared && isCoding(gene))
        return "Matches the reference";
    if (std::string doubt = weakestExon(gene); !doubt.empty())
        return doubt;
    return gravest.grade == Grade::Note ? gravest.text : "Passes every check";
}

/// For each gene, how it differs from the reference; empty where it does not.
std::vector<std::string_view> compareWith(const Project& project, GeneSetId reference, Locus locus,
                                          const std::vector<Gene>& genes) {
    std::vector<Gene> known;
    std::vector<GeneKey> keys;
    takeUnrejected(project.genes(reference, locus), known, keys);
    std::vector<std::string_view> reasons(genes.size());
    for (const Difference& difference : findDifferences(known, genes))
        for (const std::size_t index : difference.other)
            reasons[index] = differenceReason(difference.kind);
    return reasons;
}

/// Loci that hold a few thousand genes each and cut none, so that a large set is never in memory whole.
std::vector<Locus> batchesOf(const std::vector<GeneSummary>& summaries) {
    constexpr std::size_t batchSize = 2000;
    std::vector<Locus> batches;
    std::size_t held = 0;
    for (const GeneSummary& gene : summaries) {
        if (batches.empty() || batches.back().sequence != gene.locus.sequence ||
            (held >= batchSize && gene.locus.range.start >= batches.back().range.end)) {
            batches.push_back(gene.locus);
            held = 0;
        }
        batches.back().range = batches.back().range.hull(gene.locus.range);
        ++held;
    }
    return batches;
}

} // namespace

std::vector<Finding> checkInProject(const Project& project, const Gene& gene, const Transcript& transcript) {
    return check(project, *project.genome(), junctionTracks(project), gene, transcript);
}

std::vector<ReviewItem> reviewQueue(const Project& project, GeneSetId set, std::optional<GeneSetId> reference,
                                    const Progress& progress, const GeneWarnings& warn) {
    const auto genome = project.genome();
    const std::vector<TrackId> tracks = junctionTracks(project);
    const std::vector<Locus> batches = batchesOf(project.summaries(set));
    const bool compared = reference && reference != set;
    std::vector<ReviewItem> queue;
    for (const Locus& batch : batches) {
        progress.report("Checking genes",
                        static_cast<double>(&batch - batches.data()) / static_cast<double>(batches.size()));
        const std::size_t first = queue.size();
        std::vector<Gene> genes;
        for (auto& [key, owner, gene] : project.genes(set, batch)) {
            queue.push_back({{key, owner, gene.locus(), gene.strand, gene.status, posterior(gene), gene.label()}});
            genes.push_back(std::move(gene));
        }
        const auto differences =
            compared ? compareWith(project, *reference, batch, genes) : std::vector<std::string_view>(genes.size());
        const std::vector<std::string> warnings = warn ? warn(genes) : std::vector<std::string>(genes.size());
        for (std::size_t index = 0; index < genes.size(); ++index) {
            Finding gravest{.grade = warnings[index].empty() ? Grade::Pass : Grade::Warning, .text = warnings[index]};
            for (const Transcript& transcript : genes[index].transcripts)
                for (const Finding& finding : check(project, *genome, tracks, genes[index], transcript))
                    gravest = finding.grade > gravest.grade ? finding : gravest;
            queue[first + index].grade = gravest.grade;
            queue[first + index].reason = reasonFor(genes[index], gravest, differences[index], compared);
        }
    }
    std::ranges::stable_sort(queue, {}, [](const ReviewItem& item) {
        return std::tuple(item.grade != Grade::Error, item.gene.posterior.value_or(1), -static_cast<int>(item.grade));
    });
    return queue;
}

SetComparison compareGeneSets(const Project& project, GeneSetId reference, GeneSetId other) {
    SetComparison comparison;
    takeUnrejected(project.genes(reference), comparison.reference, comparison.referenceKeys);
    takeUnrejected(project.genes(other), comparison.other, comparison.otherKeys);
    comparison.differences = findDifferences(comparison.reference, comparison.other);
    return comparison;
}

} // namespace gw
