#pragma once

#include "ui/theme/theme.h"

#include <QHash>
#include <QStaticText>

class QPainter;

namespace gw::ui {

/// Keeps lines of plain text laid out from frame to frame, since shaping them costs more than drawing them.
class TextCache {
public:
    explicit TextCache(TextStyle style) : m_font(font(style)) {}

    [[nodiscard]] double width(const QString& text) const { return laidOut(text).size().width(); }
    /// `left` is the left end of the line, halfway up.
    void draw(QPainter& painter, QPointF left, const QString& text, const QColor& color) const;

private:
    const QStaticText& laidOut(const QString& text) const;

    QFont m_font;
    mutable QHash<QString, QStaticText> m_lines;
};

} // namespace gw::ui
