#include "ui/theme/text_cache.h"

#include <QPainter>

namespace gw::ui {
namespace {

constexpr qsizetype mostLines = 500;

} // namespace

void TextCache::draw(QPainter& painter, QPointF left, const QString& text, const QColor& color) const {
    const QStaticText& line = laidOut(text);
    painter.setFont(m_font);
    painter.setPen(color);
    painter.drawStaticText(QPointF(left.x(), left.y() - line.size().height() / 2).toPoint(), line);
}

const QStaticText& TextCache::laidOut(const QString& text) const {
    if (const auto found = m_lines.constFind(text); found != m_lines.constEnd())
        return *found;
    if (m_lines.size() == mostLines)
        m_lines.clear();
    QStaticText& line = m_lines[text];
    line.setTextFormat(Qt::PlainText);
    line.setText(text);
    line.prepare({}, m_font);
    return line;
}

} // namespace gw::ui
