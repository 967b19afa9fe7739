#include "ui/browser/tracks/gene_layout.h"

#include "ui/browser/tracks/gene_glyph.h"
#include "ui/browser/tracks/row_packer.h"
#include "ui/theme/text.h"

#include <limits>

namespace gw::ui {
namespace {

constexpr std::ptrdiff_t mostLabelled = 60;

GeneLayout layOut(std::span<const StoredGene> genes, const Viewport& view, int mostIsoforms, bool labelled) {
    GeneLayout layout{.labelled = labelled};
    RowPacker packer;
    const Interval shown = view.range();
    for (const StoredGene& stored : genes) {
        const Gene& gene = stored.gene;
        const int isoforms = std::min(static_cast<int>(gene.transcripts.size()), mostIsoforms);
        const int rows = isoforms + (labelled ? 1 : 0);
        const auto [left, right] = footprint(view, gene.span, labelled ? gene.label().size() : 0);
        const int row = packer.place(left, right, rows);
        if (gene.span.overlaps(shown)) {
            layout.blocks.push_back({&stored, row, isoforms});
            layout.rowCount = std::max(layout.rowCount, row + rows);
        }
    }
    return layout;
}

} // namespace

GeneLayout layOutGenes(std::span<const StoredGene> genes, const Viewport& view, int mostRows) {
    const Interval shown = view.range();
    if (std::ranges::count_if(genes, [&](const StoredGene& one) { return one.gene.span.overlaps(shown); }) <=
        mostLabelled) {
        for (const int mostIsoforms : {std::numeric_limits<int>::max(), 3, 1})
            if (GeneLayout layout = layOut(genes, view, mostIsoforms, true); layout.rowCount <= mostRows)
                return layout;
    }
    return layOut(genes, view, 1, false);
}

QString geneCaption(const Gene& gene, int isoformsShown, bool roomy) {
    if (!roomy)
        return qs(gene.label());
    const std::int64_t isoforms = std::ssize(gene.transcripts);
    const std::optional<float> confidence = posterior(gene);
    return dotted({qs(gene.label()), confidence ? "posterior " + decimalText(*confidence, 2) : QString(),
                   isoforms > isoformsShown ? QString("%1 of %2 isoforms").arg(isoformsShown).arg(isoforms) : QString(),
                   statusText(gene.status)});
}

} // namespace gw::ui
