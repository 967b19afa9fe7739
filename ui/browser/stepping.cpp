#include "ui/browser/stepping.h"

#include "ui/browser/navigator.h"
#include "ui/document/advisor.h"
#include "ui/document/document.h"

namespace gw::ui {
namespace {

std::optional<GeneSummary> geneBeyond(const Document& document, GeneSetId set, Locus from, GeneKey key,
                                      bool ascending) {
    const auto place = [](const GeneSummary& gene) { return std::pair(gene.locus, gene.key); };
    const std::pair here(from, key);
    for (const std::optional<Locus> scope : {std::optional(document.genome().whole(from.sequence)), {}}) {
        std::optional<GeneSummary> nearest;
        for (GeneSummary& gene : document.project()->summaries(set, scope)) {
            const bool beyond = ascending ? place(gene) > here : place(gene) < here;
            if (beyond && (!nearest || (place(gene) < place(*nearest)) == ascending))
                nearest = std::move(gene);
        }
        if (nearest)
            return nearest;
    }
    return {};
}

} // namespace

void stepGene(Document& document, Navigator& navigator, bool rightwards) {
    const Viewport& view = navigator.destination();
    const Selection& selection = document.selection();
    const bool fromGene =
        selection.stored && selection.sequence == view.sequence() && selection.gene().span.overlaps(view.range());
    const Position middle = view.baseAt(view.width() / 2.0);
    const std::optional<GeneSummary> next =
        geneBeyond(document, fromGene ? selection.stored->set : *document.workingSet(),
                   fromGene ? selection.gene().locus() : Locus{view.sequence(), {middle, middle}},
                   fromGene ? selection.key() : 0, rightwards != view.flipped());
    if (!next) {
        Q_EMIT document.announced("There are no more genes that way");
    } else if (std::optional<StoredGene> gene = document.project()->gene(next->key)) {
        document.select(Selection::ofGene(std::move(*gene)));
        navigator.frame(next->locus);
    }
}

void stepSite(Document& document, Navigator& navigator, bool rightwards) {
    const Selection& selection = document.selection();
    std::vector<SiteLocation> sites = sitesOf(selection.gene(), selection.transcript());
    if (rightwards == navigator.destination().flipped())
        std::ranges::reverse(sites);
    auto next = sites.begin();
    if (selection.edge)
        next = std::ranges::next(std::ranges::find(sites, *selection.edge), 1, sites.end());
    else if (selection.exon)
        next = std::ranges::find_if(
            sites, [&](SiteLocation site) { return exonOf(selection.transcript(), site) == *selection.exon; });
    if (next == sites.end())
        return;
    document.select(selection.withEdge(*next));
    navigator.bringIntoView({selection.sequence, siteBase(*next)});
}

void stepTranscript(Document& document, bool down) {
    const Selection& selection = document.selection();
    std::vector<StoredGene> genes;
    for (const GeneSetInfo& set : document.geneSets())
        for (StoredGene& stored : document.project()->genes(set.id, selection.gene().locus()))
            if (stored.gene.strand == selection.gene().strand)
                genes.push_back(std::move(stored));

    const auto here = std::ranges::find(genes, selection.key(), &StoredGene::key);
    if (here == genes.end())
        return;
    if (down ? selection.isoform + 1 < here->gene.transcripts.size() : selection.isoform > 0)
        return document.select(Selection::ofGene(*here, down ? selection.isoform + 1 : selection.isoform - 1));
    const StoredGene& next = genes[(here - genes.begin() + genes.size() + (down ? 1 : -1)) % genes.size()];
    document.select(Selection::ofGene(next, down ? 0 : next.gene.transcripts.size() - 1));
}

void selectWeakestSite(Document& document) {
    const Selection& selection = document.selection();
    const std::vector<SiteLocation> sites = sitesOf(selection.gene(), selection.transcript());
    if (const std::optional<SiteLocation> site = document.advisor().weakest(selection, sites))
        document.select(selection.withEdge(*site));
}

} // namespace gw::ui
