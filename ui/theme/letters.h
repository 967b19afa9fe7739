#pragma once

#include <QColor>
#include <QFont>
#include <QList>
#include <QPointF>

#include <map>

class QPainter;

namespace gw::ui {

/// Gathers single letters in the fixed-width font and draws them in one call for each colour, which is many times
/// quicker than a call for each letter.
class LetterBatch {
public:
    LetterBatch();

    void add(char letter, QPointF centre, const QColor& color);
    void draw(QPainter& painter) const;

private:
    struct Run {
        QString letters;
        QList<QPointF> origins;
    };
    QFont m_font;
    QPointF m_centreToOrigin;
    std::map<QRgb, Run> m_runs;
};

} // namespace gw::ui
