#include "core/workflows/profile/gene_domains.h"

#include "core/annotation/stand_ins.h"
#include "core/annotation/transcript.h"
#include "core/io/text.h"
#include "core/workflows/curate.h"
#include "core/workflows/profile/reports.h"

#include <fmt/core.h>

#include <ostream>

namespace gw::profile {
namespace {

void replaceByCurated(std::vector<StoredGene>& genes, const Project& project, GeneSetId curated,
                      std::optional<Locus> locus) {
    // A gene's curated version may lie wholly outside `locus`.
    std::optional<Locus> reach = locus;
    if (reach)
        for (const StoredGene& original : genes)
            reach->range = reach->range.hull(original.gene.span);
    std::vector<StoredGene> versions = project.genes(curated, reach);

    std::vector<const Gene*> corrected;
    for (const StoredGene& version : versions)
        corrected.push_back(&version.gene);
    const StandIns standIns(corrected);
    std::erase_if(genes, [&](const StoredGene& original) { return standIns.replace(original.gene); });

    for (StoredGene& version : versions)
        if (!locus || version.gene.span.overlaps(locus->range))
            genes.push_back(std::move(version));
    std::ranges::stable_sort(
        genes, {}, [](const StoredGene& stored) { return std::pair(stored.gene.sequence, stored.gene.span.start); });
}

std::vector<StoredGene> latestGenes(const Project& project, GeneSetId set, std::optional<Locus> locus) {
    std::vector<StoredGene> genes = project.genes(set, locus);
    if (const std::optional<GeneSetId> curated = curatedSet(project); curated && *curated != set)
        replaceByCurated(genes, project, *curated, locus);
    std::erase_if(genes, [](const StoredGene& stored) { return stored.gene.status == ReviewStatus::Rejected; });
    return genes;
}

} // namespace

SetDomains domainsOfSet(const Project& project, DomainIndex& index, GeneSetId set, std::optional<Locus> locus,
                        DomainIndex::Effort effort, const Progress& progress) {
    std::vector<StoredGene> stored = latestGenes(project, set, locus);
    std::vector<Gene> genes;
    for (StoredGene& one : stored)
        genes.push_back(std::move(one.gene));
    auto domains = index.domainsOf(genes, effort, progress);
    SetDomains found;
    for (std::size_t at = 0; at < genes.size(); ++at) {
        ++(domains[at] ? found.searched : found.unsearched);
        if (domains[at] && !domains[at]->empty())
            found.genes.push_back({{stored[at].key, stored[at].set, std::move(genes[at])}, std::move(*domains[at])});
    }
    return found;
}

std::vector<const GeneDomain*> distinct(const GeneDomains& domains) {
    std::vector<const GeneDomain*> kept;
    for (const GeneDomain& domain : domains)
        if (std::ranges::none_of(kept, [&](const GeneDomain* other) {
                return other->profile == domain.profile && other->pieces == domain.pieces;
            }))
            kept.push_back(&domain);
    return kept;
}

std::string describe(const Wholeness& wholeness) {
    constexpr std::array texts{"whole", "partly aligned", "lacks its first {} residues", "lacks {} residues inside",
                               "lacks its last {} residues"};
    return fmt::format(fmt::runtime(texts[static_cast<std::size_t>(wholeness.kind)]), wholeness.missing);
}

std::vector<std::string> truncationWarnings(DomainIndex& index, std::span<const Gene> genes, double threshold,
                                            const Progress& progress) {
    std::vector<std::string> warnings;
    for (const std::optional<GeneDomains>& domains : index.domainsOf(genes, DomainIndex::Effort::Quick, progress)) {
        std::string& warning = warnings.emplace_back();
        double strongest = threshold;
        for (const GeneDomain& cut : domains.value_or(GeneDomains())) {
            const auto isWholeVersion = [&](const GeneDomain& other) {
                return other.profile == cut.profile && !other.wholeness.truncated() &&
                       shareBases(other.pieces, cut.pieces);
            };
            if (cut.wholeness.truncated() && cut.domain.score.net() >= strongest &&
                std::ranges::none_of(*domains, isWholeVersion)) {
                strongest = cut.domain.score.net();
                warning = fmt::format("Truncated {} domain: {}", cut.profile->family.name, describe(cut.wholeness));
            }
        }
    }
    return warnings;
}

ScoredSet scoredDomains(const SetDomains& found, std::size_t profiles) {
    ScoredSet set{.name = fmt::format("{} profile{}", profiles, profiles == 1 ? "" : "s"),
                  .noun = "domain",
                  .basis = Basis::Unseen};
    set.startingThreshold = defaultDomainThreshold;
    if (found.unsearched > 0)
        set.note = fmt::format("{} genes have not been searched yet", found.unsearched);
    auto names = std::make_shared<std::vector<std::string>>();
    for (const auto& [stored, domains] : found.genes) {
        for (const GeneDomain* one : distinct(domains)) {
            set.scores.push_back(one->domain.score.net());
            set.places.push_back({stored.gene.sequence, stored.gene.strand, one->span()});
            names->push_back(one->profile->family.name + " in " + stored.gene.label());
        }
    }
    set.nameOf = [names](std::size_t index) { return (*names)[index]; };
    return set;
}

void writeDomainTable(std::ostream& out, const Genome& genome, const SetDomains& found, double threshold) {
    out << "gene\ttranscript\tprofile\taccession\tscore\tbias\tevalue\tfrom\tto\tnode_from\tnode_"
           "to\tstatus\tsequence\tstart\tend\n";
    for (const auto& [stored, domains] : found.genes) {
        for (const GeneDomain& one : domains) {
            const auto& [trace, score] = one.domain;
            if (score.net() < threshold)
                continue;
            out << fmt::format("{}\t{}\t{}\t{}\t{:.2f}\t{:.2f}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n",
                               tableCell(stored.gene.label()), tableCell(stored.gene.transcripts[one.isoform].id),
                               tableCell(one.profile->family.name), tableCell(one.profile->family.accession),
                               score.bits, score.bias, powerText(one.log10E), trace.residues.start + 1,
                               trace.residues.end, trace.nodes.start + 1, trace.nodes.end, one.wholeness.name(),
                               tableCell(genome.info(stored.gene.sequence).name), one.span().start + 1, one.span().end);
        }
    }
}

} // namespace gw::profile
