#include "ui/browser/tracks/gene_glyph.h"
#include "ui/browser/tracks/kinds.h"
#include "ui/document/advisor.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {
namespace {

class ProposalTrack final : public Track {
public:
    explicit ProposalTrack(const TrackContext& context) : Track(context, "proposal") {}

    QString title() const override { return "Re-predicted"; }
    QString caption(const Viewport&) const override {
        return advisor().obstacle().isEmpty()
                   ? "obeys " + countText(std::ssize(advisor().pins()), "pin") + " · not stored until you keep it"
                   : advisor().obstacle();
    }
    QColor defaultColor() const override { return colors().proposal; }

    std::optional<int> prepare(const Viewport& view) override {
        if (advisor().pins().empty() || document().selection().sequence != view.sequence())
            return {};
        return em(2.2);
    }

    void paint(QPainter& painter, const Viewport& view, int) const override {
        {
            GlyphPainter glyphs(painter, view, {.color = color(), .thickness = 1.0 * em(0.92)});
            for (const Gene& gene : advisor().proposal())
                glyphs.drawTranscript(gene.transcripts.front(), gene.strand, em(1.5));
        }
        for (const Pin& pin : advisor().pins()) {
            const QRectF box = pinBox(view, pin);
            painter.setPen(QPen(pin.forbidden ? colors().bad : color(), 1.6));
            painter.setBrush(painter.pen().color());
            if (!pin.range.empty()) {
                painter.setPen(QPen(painter.pen().color(), 2, pin.forbidden ? Qt::DotLine : Qt::SolidLine));
                painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
            } else if (pin.forbidden) {
                painter.drawLines({QLineF(box.topLeft(), box.bottomRight()), QLineF(box.bottomLeft(), box.topRight())});
            } else {
                painter.drawPolygon(QPolygonF{box.topLeft(), box.topRight(), {box.center().x(), box.bottom()}});
            }
        }
    }

    Hit hit(const Viewport& view, QPointF point, int) const override {
        for (const Pin& pin : advisor().pins())
            if (pinBox(view, pin).adjusted(-2, -2, 2, 2).contains(point))
                return {pinText(pin)};
        for (const Gene& gene : advisor().proposal())
            if (gene.span.contains(view.baseAt(point.x())))
                return {.tip = dotted({countText(std::ssize(gene.transcripts.front().exons), "exon"),
                                       rangeText(gene.span), strandText(gene.strand)}),
                        .selection = document().selection(),
                        .extent = gene.span};
        return {.selection = document().selection()};
    }

private:
    const Advisor& advisor() const { return document().advisor(); }

    static QRectF pinBox(const Viewport& view, const Pin& pin) {
        const double size = em(0.55);
        const QRectF box = view.box(pin.range, 2, size);
        return pin.range.empty() ? QRectF(box.left() - size / 2, 2, size, size) : box;
    }
};

} // namespace

std::unique_ptr<Track> makeProposalTrack(const TrackContext& context) {
    return std::make_unique<ProposalTrack>(context);
}

} // namespace gw::ui
