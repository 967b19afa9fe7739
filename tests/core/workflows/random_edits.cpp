#include "tests/core/workflows/random_edits.h"

#include "core/annotation/edit.h"
#include "core/base/error.h"

namespace gw::test {
namespace {

std::string awkwardText(std::mt19937& random) {
    const std::array pieces{"kinase", "5′", "a b", ";",   "=",  ",", "%2C",  "\"",
                            "'",      "&",  "#",   "<b>", "\\", "/", "x y z"};
    std::string text;
    for (auto count = 1 + random() % 30; count > 0; --count)
        text += pieces[random() % pieces.size()];
    return text;
}

std::vector<GeneChange> randomChanges(const Project& project, GeneSetId set, std::mt19937& random) {
    const auto genome = project.genome();
    const IdTaken taken = [&](const std::string& id) { return project.idTaken(set, id); };
    const auto adopted = [&] { return adoptGene(project.genes(project.geneSets()[0].id)[random() % 4].gene, taken); };
    const std::vector<StoredGene> genes = project.genes(set);
    if (genes.size() < 2)
        return {{0, {}, adopted()}};
    const StoredGene &stored = genes[random() % genes.size()], &other = genes[random() % genes.size()];
    Gene gene = stored.gene;
    const std::size_t transcript = random() % gene.transcripts.size();
    const std::size_t exon = random() % gene.transcripts[transcript].exons.size();
    const Interval around = gene.transcripts[transcript].exons[exon].padded(60);
    const Position at = around.start + static_cast<Position>(random() % around.length());
    const Interval span{at, at + 1 + static_cast<Position>(random() % 40)};
    const auto to = [&](std::optional<Gene> after) {
        return std::vector<GeneChange>{{stored.key, stored.gene, after}};
    };

    switch (random() % 16) {
    case 0:
        return {{0, {}, adopted()}};
    case 1:
        return {{0, {}, drawGene(*genome, gene.sequence, opposite(gene.strand), {around, span.shifted(300)}, taken)}};
    case 2:
        return to(moveEdge(*genome, gene, transcript, exon, Side::Left, at));
    case 3:
        return to(moveEdge(*genome, gene, transcript, exon, Side::Right, at));
    case 4:
        return to(addExon(*genome, gene, transcript, span));
    case 5:
        return to(deleteExon(gene, transcript, exon));
    case 6:
        return to(splitExon(gene, transcript, span));
    case 7:
        return to(mergeExons(gene, transcript, exon));
    case 8:
        return to(setStart(*genome, gene, transcript, at));
    case 9:
        return to(random() % 2 ? findStop(*genome, gene, transcript) : useLongestOrf(*genome, gene, transcript));
    case 10:
        return to(addIsoform(gene, gene.transcripts[transcript], taken));
    case 11:
        return random() % 3 ? to(deleteIsoform(gene, transcript)) : to(std::nullopt);
    case 12: {
        const auto [left, right] = splitGene(gene, at, taken);
        return {{stored.key, gene, left}, {0, {}, right}};
    }
    case 13:
        if (other.key == stored.key)
            return {};
        return {{stored.key, gene, mergeGenes(gene, transcript, other.gene, 0)}, {other.key, other.gene, {}}};
    case 14:
        gene.status = static_cast<ReviewStatus>(random() % 4);
        return to(gene);
    default:
        gene.name = awkwardText(random);
        setAttribute(gene.attributes, "Note", awkwardText(random));
        return to(gene);
    }
}

} // namespace

void editAtRandom(Project& project, GeneSetId set, std::mt19937& random) {
    std::vector<GeneChange> changes;
    while (changes.empty()) {
        try {
            changes = randomChanges(project, set, random);
        } catch (const InputError&) { // Most places do not suit most edits.
        }
    }
    project.apply({"Random edit", set, changes});
}

} // namespace gw::test
