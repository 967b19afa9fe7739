#include "ui/workspaces/profiles/figure.h"

#include "core/io/output_file.h"
#include "ui/document/output.h"
#include "ui/plots/picture.h"
#include "ui/theme/controls.h"
#include "ui/theme/text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace gw::ui {

Figure::Figure(Document& document, const QString& title)
    : m_canvas(new QWidget), m_caption(makeLabel({}, TextStyle::Small, Tone::Muted)) {
    setObjectName("card");
    setAccessibleName(title);
    QToolButton* exportButton = makeButton("Export…", ButtonStyle::Link);
    exportButton->setAccessibleName("Export " + title);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* heading = makeRow({makeLabel(title, TextStyle::Heading), m_caption, exportButton});
    heading->setStretchFactor(m_caption, 1);
    QVBoxLayout* column = makeColumn(this, 0.7, 0.2);
    column->addLayout(heading);
    column->addWidget(m_canvas, 1);

    const auto exportIt = [this, &document] {
        exportFigure(this, accessibleName(), std::bind_front(&Figure::save, this), warner(document));
    };
    connect(exportButton, &QToolButton::clicked, this, exportIt);
    m_canvas->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_canvas->addAction("Export…", this, exportIt);
    m_canvas->setMouseTracking(true);
    m_canvas->installEventFilter(this);
}

void Figure::save(const std::filesystem::path& path) const {
    if (path.extension() == ".tsv") {
        OutputFile file(path);
        file.stream() << table();
        return file.commit();
    }
    const QSize size = pictureSize();
    writePicture(path, size + QSize(em(1), em(1)), 2, [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(QRect({}, size + QSize(em(1), em(1))), colors().surface);
        painter.translate(em(0.5), em(0.5));
        drawPicture(painter, size);
    });
}

void Figure::setCaption(const QString& text) {
    m_caption->setText(text);
    m_caption->setToolTip(plainTip(text));
}

bool Figure::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Paint) {
        QPainter painter(m_canvas);
        draw(painter, m_canvas->size());
    } else if (event->type() == QEvent::MouseMove) {
        const auto* move = static_cast<QMouseEvent*>(event);
        QToolTip::showText(move->globalPosition().toPoint(), plainTip(readOut(move->position())), m_canvas);
    }
    return false;
}

void Figure::write(QPainter& painter, QRectF box, Qt::Alignment alignment, const QString& text, bool upright) {
    painter.save();
    painter.setFont(ui::font(TextStyle::Small));
    painter.setPen(colors().muted);
    if (upright) {
        painter.translate(box.bottomLeft());
        painter.rotate(-90);
        box = {{}, box.size().transposed()};
    }
    painter.drawText(box, alignment.toInt() | Qt::TextDontClip, text);
    painter.restore();
}

} // namespace gw::ui
