#include "ui/shell/manual.h"

#include "ui/theme/controls.h"

#include <QDialog>
#include <QEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace gw::ui {
namespace {

/// As links to a heading spell it.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation("[^\\w -]");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

class ManualView final : public QTextBrowser {
public:
    ManualView() {
        setAccessibleName("Manual");
        setFrameShape(QFrame::NoFrame);
        document()->setDocumentMargin(em(1.5));
    }

protected:
    QVariant loadResource(int type, const QUrl& name) override {
        const QVariant bytes = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return bytes;
        QImage image = QImage::fromData(bytes.toByteArray())
                           .scaledToWidth(qRound(em(60) * devicePixelRatio()), Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    }

    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(name, type);
        dress();
        for (QTextBlock block = document()->begin(); name.hasFragment() && block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == name.fragment()) {
                moveCursor(QTextCursor::End); // So that the heading comes to rest at the top.
                return setTextCursor(QTextCursor(block));
            }
        }
    }

    void changeEvent(QEvent* event) override {
        QTextBrowser::changeEvent(event);
        if (event->type() == QEvent::PaletteChange && source().isValid()) { // Links are coloured as a page is read.
            reload();
            dress();
        }
    }

private:
    /// Qt sets Markdown with no room around its paragraphs and in its cells.
    void dress() {
        QTextCursor(document()).beginEditBlock();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();

            if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
                format.setLeftMargin(em(1.5));
                format.setNonBreakableLines(false);
            } else if (QTextCursor(block).currentTable() == nullptr) {
                format.setTopMargin(em(format.headingLevel() > 1 ? 1.4 : block.textList() != nullptr ? 0.3 : 0.7));
                format.setBottomMargin(em(block.textList() != nullptr ? 0.3 : 0.7));
            }
            QTextCursor(block).setBlockFormat(format);
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorder(1);
                format.setBorderCollapse(true);
                format.setBorderBrush(colors().border);
                format.setCellPadding(em(0.35));
                table->setFormat(format);
            }
        }
        QTextCursor(document()).endEditBlock();
    }
};

} // namespace

void showManual(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Manual");
    auto* view = new ManualView;
    QToolButton* back = makeButton("← Back");
    QToolButton* contents = makeButton("Contents");
    const auto showContents = [view] { view->setSource(QUrl("qrc:/manual/README.md#documentation")); };
    QObject::connect(back, &QToolButton::clicked, view, &QTextBrowser::backward);
    QObject::connect(view, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(contents, &QToolButton::clicked, view, showContents);
    QVBoxLayout* column = makeColumn(dialog, 0.5, 0.5);
    column->addLayout(makeRow({back, contents, nullptr}));
    column->addWidget(view);
    dialog->resize(QSize(em(66), em(60)).boundedTo(parent->window()->size()));
    dialog->show();
    showContents();
}

} // namespace gw::ui
