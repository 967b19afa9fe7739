#include "ui/shell/notice.h"

#include "ui/theme/controls.h"

#include <QEvent>

namespace gw::ui {

Notice::Notice(QWidget* parent) : QFrame(parent), m_label(makeParagraph()) {
    setObjectName("notice");
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* close = makeButton("Close", ButtonStyle::Link);
    QHBoxLayout* row = makeRow({m_label, close});
    row->setStretch(0, 1);
    makeColumn(this, 0.8, 0)->addLayout(row);
    m_fade.setSingleShot(true);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(&m_fade, &QTimer::timeout, this, &QWidget::hide);
    parent->installEventFilter(this);
    hide();
}

void Notice::post(const QString& text, Stay stay) {
    constexpr int leastMilliseconds = 4000, millisecondsPerLetter = 60;
    m_label->setText(text);
    if (stay == Stay::Briefly)
        m_fade.start(leastMilliseconds + millisecondsPerLetter * static_cast<int>(text.size()));
    else
        m_fade.stop();
    show();
    place();
    raise();
}

bool Notice::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void Notice::place() {
    const QSize room = parentWidget()->size();
    const int width = std::min(em(44), m_label->fontMetrics().size(0, m_label->text()).width() + em(7));
    resize(width, heightForWidth(width));
    move((room.width() - width) / 2, room.height() - height() - em(5.5));
}

} // namespace gw::ui
