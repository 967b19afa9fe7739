#pragma once

#include "core/annotation/transcript.h"
#include "ui/browser/viewport.h"
#include "ui/theme/letters.h"
#include "ui/theme/text_cache.h"

#include <QColor>
#include <QLineF>

class QPainter;

namespace gw::ui {

struct GlyphStyle {
    QColor color;
    double thickness = 12; ///< Of coding exons.
    bool detailed = true;  ///< With round corners and chevrons, for when few are in view.
};

/// Draws transcripts and features on rows centred at `y`. Chevrons and letters go on top when it is destroyed.
class GlyphPainter {
public:
    GlyphPainter(QPainter& painter, const Viewport& view, GlyphStyle style);
    ~GlyphPainter();

    void setColor(const QColor& color) { m_style.color = color; }

    /// Thick coding exons and thin UTRs. Coding exons that the predictor doubts are in warning colours. Close up, a
    /// `protein` is written on its codons.
    void drawTranscript(const Transcript& transcript, Strand strand, double y, std::string_view protein = {});
    void drawBlocks(Pieces blocks, std::optional<Strand> strand, double y);
    /// Marks the transcript's edges that are among `cuts`, which ascend.
    void drawMatchingEdges(const Transcript& transcript, std::span<const Position> cuts, double y);
    /// Under as much of `range` as shows.
    void drawLabel(const TextCache& labels, Interval range, const QString& text, double y, const QColor& color);

private:
    void drawBackbone(Pieces pieces, std::optional<Strand> strand, double y);
    void drawBox(Interval bases, double y, double thickness, const QColor& color);
    void drawCodons(const Transcript& transcript, Strand strand, Interval piece, std::string_view protein, double y);
    void addChevrons(QList<QLineF>& lines, Interval range, Strand strand, double y) const;

    QPainter& m_painter;
    const Viewport& m_view;
    Interval m_shown;
    GlyphStyle m_style;
    QList<QLineF> m_exonChevrons;
    LetterBatch m_letters;
};

/// The room that a glyph takes with a label of so many letters: from left to right if the view were not flipped.
std::pair<double, double> footprint(const Viewport& view, Interval range, std::size_t labelLength);

/// Whether the view is close enough for amino acids.
bool showsCodons(const Viewport& view);

} // namespace gw::ui
