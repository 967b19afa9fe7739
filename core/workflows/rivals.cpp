#include "core/workflows/rivals.h"

#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/workflows/site_base.h"

#include <fmt/core.h>

#include <map>

namespace gw {
namespace {

constexpr Position rivalReach = 1500;
constexpr std::size_t mostRivals = 40;
constexpr std::size_t mostJunctions = 20'000;

bool isSplice(SiteKind kind) {
    return kind == SiteKind::Donor || kind == SiteKind::Acceptor;
}

/// Ranks RNA-seq beside the posterior: each is worth up to 1.
double support(const Rival& rival, std::int64_t mostReads) {
    return rival.posterior + static_cast<double>(rival.reads) / static_cast<double>(mostReads + 1);
}

std::vector<Rival> rivalsWithin(const Project& project, Locus cuts, SiteLocation site,
                                std::span<const ScoredSite> scored) {
    cuts.range = cuts.range.clippedTo(project.genome()->whole(cuts.sequence).range.padded(1));
    std::map<Position, Rival> byCut{{site.cut, {}}};
    for (const ScoredSite& other : scored) {
        const SiteLocation at = other.location;
        if (at.kind == site.kind && at.strand == site.strand && cuts.range.contains(at.cut))
            byCut[at.cut] = {.bits = other.bits, .posterior = other.posterior};
    }
    const Locus around{cuts.sequence, cuts.range.padded(1).clippedTo(project.genome()->whole(cuts.sequence).range)};
    for (const TrackInfo& track : project.tracks()) {
        if (!isSplice(site.kind) || (track.kind != TrackKind::Reads && track.kind != TrackKind::Junctions))
            continue;
        const auto junctions = project.junctions(track.id, around, mostJunctions);
        for (const Junction& junction : junctions.value_or(std::vector<Junction>{})) {
            const Position cut = sideOf(site) == Side::Right ? junction.range.start : junction.range.end;
            if (junction.strand.value_or(site.strand) == site.strand && cuts.range.contains(cut))
                byCut[cut].reads += junction.reads;
        }
    }

    std::vector<Rival> rivals;
    std::int64_t mostReads = 0;
    for (auto& [cut, rival] : byCut) {
        rival.cut = cut;
        mostReads = std::max(mostReads, rival.reads);
        rivals.push_back(rival);
    }
    std::ranges::stable_sort(rivals, std::greater{}, [&](const Rival& rival) {
        return std::tuple(rival.cut == site.cut, support(rival, mostReads), rival.bits);
    });
    rivals.resize(std::min(rivals.size(), mostRivals));
    return rivals;
}

/// The cuts between the edges that come before and after a site.
Interval roomOf(const Transcript& transcript, SiteLocation site) {
    const std::vector<Interval>& exons = transcript.exons;
    const std::size_t exon = exonOf(transcript, site);
    Interval room = exons[exon].padded(rivalReach);
    if (sideOf(site) == Side::Right)
        room = {exons[exon].start + 1, exon + 1 < exons.size() ? exons[exon + 1].start : room.end};
    else
        room = {exon > 0 ? exons[exon - 1].end + 1 : room.start, exons[exon].end};
    return room.clippedTo(exons[exon].padded(rivalReach));
}

Position sharedCodingBases(const Gene& candidate, const Gene& subject) {
    Position shared = 0;
    if (candidate.strand == subject.strand)
        for (const Transcript& transcript : subject.transcripts)
            shared += countSharedBases(candidate.transcripts.front().cds, transcript.cds);
    return shared;
}

} // namespace

std::string_view siteName(SiteKind kind) {
    constexpr std::string_view names[] = {"start", "stop", "donor", "acceptor"};
    return names[static_cast<int>(kind)];
}

Side sideOf(SiteLocation site) {
    return beginsExon(site.kind) == (site.strand == Strand::Plus) ? Side::Left : Side::Right;
}

std::vector<SiteLocation> sitesOf(const Gene& gene, const Transcript& transcript) {
    const bool plus = gene.strand == Strand::Plus;
    std::vector<SiteLocation> sites;
    for (const Interval intron : introns(transcript.exons)) {
        sites.push_back({SiteKind::Donor, gene.strand, plus ? intron.start : intron.end});
        sites.push_back({SiteKind::Acceptor, gene.strand, plus ? intron.end : intron.start});
    }
    if (!transcript.cds.empty()) {
        const Interval coding = transcript.cds.front().hull(transcript.cds.back());
        if (!transcript.lacksStart)
            sites.push_back({SiteKind::Start, gene.strand, plus ? coding.start : coding.end});
        if (!transcript.lacksStop)
            sites.push_back({SiteKind::Stop, gene.strand, plus ? coding.end : coding.start});
    }
    std::ranges::stable_sort(sites, {}, &SiteLocation::cut);
    return sites;
}

std::size_t exonOf(const Transcript& transcript, SiteLocation site) {
    const auto exon = std::ranges::upper_bound(transcript.exons, siteBase(site).start, {}, &Interval::end);
    return std::min<std::size_t>(exon - transcript.exons.begin(), transcript.exons.size() - 1);
}

Gene moveSite(const Genome& genome, Gene gene, std::size_t transcript, SiteLocation site, Position to) {
    if (to == site.cut)
        return gene;
    const Side side = sideOf(site);
    const auto edge = [side](Interval& piece) -> Position& { return side == Side::Left ? piece.start : piece.end; };
    const std::size_t exon = exonOf(gene.transcripts[transcript], site);
    Interval bases = gene.transcripts[transcript].exons[exon];
    if (isSplice(site.kind) || edge(bases) == site.cut)
        return moveEdge(genome, std::move(gene), transcript, exon, side, to);

    // A start or stop with a UTR beyond it: the exon stays, unless it must grow to hold the codon.
    if (side == Side::Left ? to < bases.start : to > bases.end)
        gene = moveEdge(genome, std::move(gene), transcript, exon, side, to);
    Transcript model = gene.transcripts[transcript];
    Interval& piece = side == Side::Left ? model.cds.front() : model.cds.back();
    edge(piece) = to;
    if (piece.empty())
        throw InputError(fmt::format("The {} cannot leave its exon.", siteName(site.kind)));
    model.posterior.reset();
    model.cdsPosteriors.clear();
    gene.transcripts[transcript] = std::move(model);
    return gene;
}

ProteinEffect proteinEffect(const Genome& genome, const Gene& gene, const Transcript& before, const Transcript& after) {
    if (after.cds.empty())
        return {"non-coding"};
    const Position change = totalLength(after.cds) - totalLength(before.cds);
    if ((after.lacksStop || after.lacksStart ? change : totalLength(after.cds) - after.phase) % 3 != 0)
        return {"frameshift", false, false};
    if (protein(genome, gene, after).find('*') != std::string::npos)
        return {"early stop", true, false};
    if (after.cds == before.cds)
        return {after.exons == before.exons ? "as now" : "same"};
    return {fmt::format("{}{} aa", change < 0 ? "−" : "+", std::abs(change) / 3)};
}

std::vector<Rival> findRivals(const Project& project, SequenceId sequence, SiteLocation site,
                              std::span<const ScoredSite> scored) {
    return rivalsWithin(project, {sequence, Interval{site.cut, site.cut}.padded(rivalReach / 3)}, site, scored);
}

std::vector<Rival> findRivals(const Project& project, const Gene& gene, std::size_t transcript, SiteLocation site,
                              std::span<const ScoredSite> scored) {
    const std::shared_ptr<const Genome> genome = project.genome();
    const Transcript& present = gene.transcripts[transcript];
    Gene single = gene;
    single.transcripts = {present};
    std::vector<Rival> rivals = rivalsWithin(project, {gene.sequence, roomOf(present, site)}, site, scored);
    for (Rival& rival : rivals) {
        try {
            const Gene moved = moveSite(*genome, single, 0, site, rival.cut);
            rival.effect = proteinEffect(*genome, gene, present, moved.transcripts.front());
        } catch (const InputError&) {
            // No effect, so it is dropped below.
        }
    }
    std::erase_if(rivals, [](const Rival& rival) { return !rival.effect; });
    return rivals;
}

std::vector<Gene> repredict(const ScoredRegion& region, const std::vector<Pin>& pins, const Gene* subject,
                            std::optional<double> boundaryCredit) {
    const auto shared = [&](const Gene& gene) { return subject ? sharedCodingBases(gene, *subject) : 0; };
    std::vector<Gene> genes = region.decode(pins, boundaryCredit).genes;
    std::erase_if(genes, [&](const Gene& gene) {
        return shared(gene) == 0 && std::ranges::none_of(pins, [&](const Pin& pin) {
                   return !pin.forbidden && pin.strand == gene.strand && gene.span.overlaps(pin.range.padded(1));
               });
    });
    std::ranges::stable_sort(genes, std::greater{}, shared);
    return genes;
}

} // namespace gw
