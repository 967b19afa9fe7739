#include "core/workflows/curate.h"

#include "core/annotation/transcript.h"
#include "core/base/error.h"

#include <fmt/core.h>

namespace gw {
namespace {

constexpr Position neighbourReach = 500'000;

} // namespace

std::optional<GeneSetId> curatedSet(const Project& project) {
    std::optional<GeneSetId> newest;
    for (const GeneSetInfo& set : project.geneSets())
        if (set.role == GeneSetRole::Curated)
            newest = set.id;
    return newest;
}

std::optional<StoredGene> curatedVersion(const Project& project, const StoredGene& gene) {
    const std::optional<GeneSetId> curated = curatedSet(project);
    if (!curated || gene.set == *curated)
        return {};
    for (StoredGene& candidate : project.genes(*curated, gene.gene.locus()))
        if (standsInFor(candidate.gene, gene.gene))
            return std::move(candidate);
    return {};
}

std::map<GeneKey, ReviewStatus> reviewStatuses(const Project& project, GeneSetId set) {
    std::map<GeneKey, ReviewStatus> statuses;
    const std::optional<GeneSetId> curated = curatedSet(project);
    if (!curated)
        return statuses;
    for (const StoredGene& version : project.genes(*curated)) {
        statuses[version.key] = version.gene.status;
        if (set == *curated)
            continue;
        for (const StoredGene& original : project.genes(set, version.gene.locus()))
            if (standsInFor(version.gene, original.gene))
                statuses.emplace(original.key, version.gene.status);
    }
    return statuses;
}

IdTaken takenInAnySet(const Project& project) {
    return [&project, sets = project.geneSets()](const std::string& id) {
        return std::ranges::any_of(sets, [&](const GeneSetInfo& set) { return project.idTaken(set.id, id); });
    };
}

Edit curate(Project& project, std::string description, const std::vector<StoredGene>& before, std::vector<Gene> after) {
    for (const StoredGene& gene : before)
        if (curatedVersion(project, gene))
            throw InputError(
                fmt::format("{} already has a curated version. Select that one to edit it.", gene.gene.label()));

    const std::optional<GeneSetId> existing = curatedSet(project);
    Edit edit{std::move(description), existing ? *existing : project.addGeneSet("Curated", GeneSetRole::Curated), {}};
    const IdTaken taken = [&](const std::string& id) { return project.idTaken(edit.set, id); };
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
        GeneChange change;
        if (i < before.size() && before[i].set == edit.set)
            change = {before[i].key, before[i].gene, {}};
        if (i < after.size())
            change.after = change.before ? std::move(after[i]) : adoptGene(std::move(after[i]), taken);
        if (change.before != change.after)
            edit.changes.push_back(std::move(change));
    }
    return edit.changes.empty() ? edit : project.apply(std::move(edit));
}

std::optional<StoredGene> nextOnStrand(const Project& project, const StoredGene& gene, GeneSetId base) {
    const Gene& from = gene.gene;
    const auto distance = [&](const Gene& to) {
        return from.strand == Strand::Plus ? to.span.start - from.span.start : from.span.end - to.span.end;
    };
    const Locus around{from.sequence,
                       from.span.padded(neighbourReach).clippedTo(project.genome()->whole(from.sequence).range)};
    std::optional<StoredGene> nearest;
    for (const GeneSetId set : {curatedSet(project).value_or(base), base}) {
        for (StoredGene& other : project.genes(set, around)) {
            const bool follows = other.gene.strand == from.strand && distance(other.gene) > 0;
            if (!follows || (nearest && distance(nearest->gene) <= distance(other.gene)))
                continue;
            if (other.gene.status != ReviewStatus::Rejected && !curatedVersion(project, other))
                nearest = std::move(other);
        }
    }
    return nearest;
}

Gene setIntron(const Genome& genome, Gene gene, std::size_t transcript, Interval intron) {
    const auto exons = [&]() -> const std::vector<Interval>& { return gene.transcripts[transcript].exons; };
    if (!gene.transcripts[transcript].span().contains(intron.padded(1)))
        throw InputError("An intron needs an exon on each side. Add the missing exon first.");
    for (std::size_t exon = exons().size(); exon-- > 0;)
        if (intron.contains(exons()[exon]))
            gene = deleteExon(std::move(gene), transcript, exon);

    std::size_t left = 0;
    while (left + 1 < exons().size() && exons()[left + 1].start < intron.start)
        ++left;
    if (exons()[left].end > intron.end)
        return splitExon(std::move(gene), transcript, intron);
    if (exons()[left].end != intron.start && exons()[left + 1].start == intron.start)
        gene = moveEdge(genome, std::move(gene), transcript, left + 1, Side::Left, intron.end);
    if (exons()[left].end != intron.start)
        gene = moveEdge(genome, std::move(gene), transcript, left, Side::Right, intron.start);
    if (exons()[left + 1].start != intron.end)
        gene = moveEdge(genome, std::move(gene), transcript, left + 1, Side::Left, intron.end);
    return gene;
}

} // namespace gw
