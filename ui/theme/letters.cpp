#include "ui/theme/letters.h"

#include "ui/theme/theme.h"

#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPainter>
#include <QRawFont>

namespace gw::ui {

LetterBatch::LetterBatch() : m_font(font(TextStyle::Mono)) {
    const QFontMetricsF metrics(m_font);
    m_centreToOrigin = {-metrics.horizontalAdvance('M') / 2, metrics.capHeight() / 2};
}

void LetterBatch::add(char letter, QPointF centre, const QColor& color) {
    Run& run = m_runs[color.rgb()];
    run.letters += QLatin1Char(letter);
    run.origins += (centre + m_centreToOrigin).toPoint();
}

void LetterBatch::draw(QPainter& painter) const {
    if (m_runs.empty())
        return;
    const QRawFont face = QRawFont::fromFont(m_font);
    QGlyphRun glyphs;
    glyphs.setRawFont(face);
    for (const auto& [color, run] : m_runs) {
        glyphs.setGlyphIndexes(face.glyphIndexesForString(run.letters));
        glyphs.setPositions(run.origins);
        painter.setPen(QColor(color));
        painter.drawGlyphRun({}, glyphs);
    }
}

} // namespace gw::ui
