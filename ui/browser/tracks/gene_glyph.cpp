#include "ui/browser/tracks/gene_glyph.h"

#include "ui/theme/theme.h"

#include <QPainter>

#include <cmath>

namespace gw::ui {
namespace {

constexpr float doubtfulBelow = 0.8F;
constexpr double chevronSpacing = 90;
constexpr double chevronSize = 2.5;

} // namespace

GlyphPainter::GlyphPainter(QPainter& painter, const Viewport& view, GlyphStyle style)
    : m_painter(painter), m_view(view), m_shown(view.range()), m_style(style) {
    m_style.thickness = std::max(1.0, std::round(style.thickness));
}

GlyphPainter::~GlyphPainter() {
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(colors().surface, 1));
    m_painter.drawLines(m_exonChevrons);
    m_letters.draw(m_painter);
}

void GlyphPainter::drawTranscript(const Transcript& transcript, Strand strand, double y, std::string_view protein) {
    if (m_view.box(transcript.span(), 0, 0).width() < 4)
        return drawBox(transcript.span(), y, m_style.thickness, m_style.color);
    drawBackbone(transcript.exons, strand, y);
    for (const Interval exon : transcript.exons)
        if (!std::ranges::binary_search(transcript.cds, exon))
            drawBox(exon, y, 2 * std::ceil(m_style.thickness / 4) - std::fmod(m_style.thickness, 2), m_style.color);

    const bool codons = !protein.empty() && showsCodons(m_view) && m_style.thickness >= em(0.85);
    for (std::size_t i = 0; i < transcript.cds.size(); ++i) {
        const Interval piece = transcript.cds[i];
        if (!piece.overlaps(m_shown))
            continue;
        const float posterior = transcript.cdsPosteriors.empty() ? 1 : transcript.cdsPosteriors[i];
        drawBox(piece, y, m_style.thickness,
                posterior < doubtfulBelow ? colors().confidence(posterior) : m_style.color);
        if (codons)
            drawCodons(transcript, strand, piece, protein, y);
        else if (transcript.exons.size() == 1 || m_view.box(piece, 0, 0).width() > 3 * chevronSpacing)
            addChevrons(m_exonChevrons, piece, strand, y);
    }
}

void GlyphPainter::drawBlocks(Pieces blocks, std::optional<Strand> strand, double y) {
    drawBackbone(blocks, strand, y);
    for (const Interval block : blocks)
        drawBox(block, y, m_style.thickness, m_style.color);
    if (strand && blocks.size() == 1)
        addChevrons(m_exonChevrons, blocks.front(), *strand, y);
}

void GlyphPainter::drawMatchingEdges(const Transcript& transcript, std::span<const Position> cuts, double y) {
    const double top = std::round(y - m_style.thickness / 2);
    for (const Interval piece : transcript.cds.empty() ? transcript.exons : transcript.cds) {
        if (!piece.overlaps(m_shown) || m_view.box(piece, 0, 0).width() < 6)
            continue;
        for (const Position cut : {piece.start, piece.end}) {
            const bool onLeft = (cut == piece.start) != m_view.flipped();
            if (std::ranges::binary_search(cuts, cut) && m_shown.padded(1).contains(cut))
                m_painter.fillRect(QRectF(std::round(m_view.x(cut)) - (onLeft ? 0 : 2), top, 2, m_style.thickness),
                                   colors().text);
        }
    }
}

void GlyphPainter::drawLabel(const TextCache& labels, Interval range, const QString& text, double y,
                             const QColor& color) {
    const QRectF box = m_view.box(range, 0, 0);
    const double width = labels.width(text), margin = em(0.9);
    double x = box.center().x() - width / 2;
    if (width < box.width())
        x = std::min(std::max(box.left(), margin), box.right() - width);
    labels.draw(m_painter, {x, y}, text, color);
}

void GlyphPainter::drawBackbone(Pieces pieces, std::optional<Strand> strand, double y) {
    if (pieces.size() < 2)
        return;
    m_painter.fillRect(m_view.box(pieces.front().hull(pieces.back()), std::floor(y), 1), m_style.color);
    if (!strand || !m_style.detailed)
        return;
    QList<QLineF> chevrons;
    for (const Interval intron : introns(pieces))
        addChevrons(chevrons, intron, *strand, y);
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(m_style.color, 1));
    m_painter.drawLines(chevrons);
}

void GlyphPainter::drawBox(Interval bases, double y, double thickness, const QColor& color) {
    if (!bases.overlaps(m_shown))
        return;
    const QRectF box = m_view.box(bases, std::round(y - thickness / 2), thickness);
    if (!m_style.detailed || box.width() < 6 || thickness < 8) {
        m_painter.fillRect(box, color);
        return;
    }
    // Corners softened by hand: a true rounded rectangle takes twenty times as long.
    QColor corner = color;
    corner.setAlpha(90);
    m_painter.fillRect(box, corner);
    m_painter.fillRect(box.adjusted(1, 0, -1, 0), color);
    m_painter.fillRect(box.adjusted(0, 1, 0, -1), color);
}

void GlyphPainter::drawCodons(const Transcript& transcript, Strand strand, Interval piece, std::string_view protein,
                              double y) {
    const Colors& scheme = colors();
    const Interval visible = piece.clippedTo(m_shown);
    const auto codonAt = [&](Position base) {
        return std::max<Position>(0, *splicedOffset(transcript.cds, strand, base) - transcript.phase) / 3;
    };
    const Position one = codonAt(visible.start), other = codonAt(visible.end - 1);
    const Position wholeCodons = (totalLength(transcript.cds) - transcript.phase) / 3;
    QColor shade = scheme.surface;
    shade.setAlpha(50);
    for (Position codon = std::min(one, other); codon <= std::max(one, other) && codon < wholeCodons; ++codon) {
        const char aminoAcid = codon < std::ssize(protein) ? protein[codon] : '*';
        const Interval offsets = Interval{3 * codon, 3 * codon + 3}.shifted(transcript.phase);
        // A codon that an intron splits is drawn on both sides of it.
        for (const Interval part : clipped(genomicPieces(transcript.cds, strand, offsets), piece)) {
            const QRectF box = m_view.box(part, std::round(y - m_style.thickness / 2), m_style.thickness);
            if (aminoAcid == '*')
                m_painter.fillRect(box, scheme.bad);
            else if (codon % 2 == 1)
                m_painter.fillRect(box, shade);
            if (box.width() >= em(0.55))
                m_letters.add(aminoAcid, box.center(), scheme.onAccent);
        }
    }
}

void GlyphPainter::addChevrons(QList<QLineF>& lines, Interval range, Strand strand, double y) const {
    if (!m_style.detailed || m_style.thickness < 7 || !range.overlaps(m_shown))
        return;
    const double one = m_view.x(range.start), other = m_view.x(range.end);
    const double left = std::min(one, other), width = std::abs(other - one);
    if (width < 5 * chevronSize)
        return;
    const double step = width / std::ceil(width / chevronSpacing);
    const double point = (strand == Strand::Plus) != m_view.flipped() ? chevronSize : -chevronSize;
    const double middle = std::floor(y) + 0.5, end = std::min<double>(left + width, m_view.width());
    for (double x = left + step * (0.5 + std::floor(std::max(0.0, -left) / step)); x < end; x += step) {
        const QPointF tip(x + point / 2, middle);
        lines << QLineF(tip - QPointF(point, chevronSize), tip) << QLineF(tip, tip - QPointF(point, -chevronSize));
    }
}

std::pair<double, double> footprint(const Viewport& view, Interval range, std::size_t labelLength) {
    const double sign = view.flipped() ? -1 : 1;
    const double left = sign * view.x(range.start), right = sign * view.x(range.end);
    if (labelLength == 0)
        return {left, right + 1};
    const double label = static_cast<double>(labelLength) * em(5.6) / 10;
    const double spill = std::max(0.0, label - (right - left)) / 2 + 3;
    return {left - spill, right + spill};
}

bool showsCodons(const Viewport& view) {
    return view.pixelsPerBase() * 3 >= em(0.75);
}

} // namespace gw::ui
