#include "ui/browser/tracks/gene_hit.h"

#include "core/annotation/transcript.h"
#include "core/workflows/rivals.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

constexpr double grip = 4;

std::optional<Handle> handleAt(const Gene& gene, const Transcript& transcript, const Viewport& view, double x) {
    std::optional<Handle> nearest;
    double least = grip;
    const auto consider = [&](Position cut, Handle handle) {
        // The middle of a narrow exon must stay free, to select it by.
        const QRectF exon = view.box(transcript.exons[handle.exon], 0, 1);
        const double distance = std::abs(view.x(cut) - x);
        if (distance < least && (!exon.contains(x, 0.5) || distance < exon.width() / 4)) {
            least = distance;
            nearest = handle;
        }
    };
    for (const SiteLocation site : sitesOf(gene, transcript))
        consider(site.cut, {exonOf(transcript, site), sideOf(site), site});
    consider(transcript.span().start, {0, Side::Left, {}});
    consider(transcript.span().end, {transcript.exons.size() - 1, Side::Right, {}});
    return nearest;
}

QString exonText(const Gene& gene, const Transcript& transcript, std::size_t exon) {
    const Interval bases = transcript.exons[exon];
    QStringList parts{QString("Exon %1 of %2").arg(exonNumber(gene, transcript, exon)).arg(transcript.exons.size()),
                      rangeText(bases), lengthText(bases.length())};
    for (std::size_t i = 0; i < transcript.cdsPosteriors.size(); ++i)
        if (bases.contains(transcript.cds[i]))
            parts << "posterior " + decimalText(transcript.cdsPosteriors[i], 2);
    return dotted(parts);
}

} // namespace

Hit hitTranscript(const Selection& selection, const Viewport& view, double x, bool editable) {
    const Gene& gene = selection.gene();
    const Transcript& transcript = selection.transcript();
    Hit hit{.tip = dotted({qs(gene.label()), qs(transcript.id), strandText(gene.strand), statusText(gene.status)}),
            .selection = selection,
            .extent = gene.span};

    const std::optional<Handle> handle = handleAt(gene, transcript, view, x);
    const Position base = view.baseAt(x);
    const auto next = std::ranges::upper_bound(transcript.exons, base, {}, &Interval::end);
    if (editable)
        hit.handle = handle;
    if (handle && handle->site) {
        hit.selection = selection.withEdge(*handle->site);
        hit.tip +=
            '\n' + capitalised(edgeName(gene, transcript, *handle->site)) + " at " + rangeText(siteBase(*handle->site));
    } else if (next != transcript.exons.end() && next->contains(base)) {
        hit.selection = selection.withExon(next - transcript.exons.begin());
        hit.tip += '\n' + exonText(gene, transcript, *hit.selection->exon);
    } else if (next != transcript.exons.end() && next != transcript.exons.begin()) {
        const Interval intron{next[-1].end, next->start};
        hit.tip += '\n' + dotted({"Intron", rangeText(intron), lengthText(intron.length())});
    }
    if (hit.handle)
        hit.tip += "\nDrag to move it";
    return hit;
}

} // namespace gw::ui
