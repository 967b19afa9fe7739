#include "ui/workspaces/lessons/sandbox/product_view.h"

#include "ui/theme/fields.h"
#include "ui/theme/text.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QScrollBar>

namespace gw::ui {
namespace {

/// Laying out more letters than this would be felt at each change.
constexpr Position mostLetters = 6000;

QPlainTextEdit* makeLetters(const QString& name) {
    auto* view = new QPlainTextEdit;
    view->setAccessibleName(name);
    view->setReadOnly(true);
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->setUndoRedoEnabled(false);
    view->setTabChangesFocus(true);
    view->setFrameShape(QFrame::NoFrame);
    view->setFont(font(TextStyle::Mono));
    view->setWordWrapMode(QTextOption::WrapAnywhere);
    view->document()->setDocumentMargin(0);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view->setMinimumHeight(em(1.5));
    return view;
}

/// Shows the letters around the first that differs, and scrolls to it.
void fill(QPlainTextEdit& view, const QString& letters, const std::vector<bool>& isNew, Position same,
          const std::function<QColor(Position)>& colorAt) {
    const Position target = same < letters.size() ? same : 0;
    const Position start =
        std::max<Position>(0, std::min<Position>(target - mostLetters / 2, letters.size() - mostLetters));
    const Position end = std::min<Position>(letters.size(), start + mostLetters);
    view.clear();
    QTextCursor cursor(view.document());
    cursor.beginEditBlock();
    cursor.insertText(start > 0 ? "…" : "", {});
    for (Position from = start, to = start; from < end; from = to) {
        while (to < end && isNew[to] == isNew[from] && colorAt(to) == colorAt(from))
            ++to;
        QTextCharFormat format;
        format.setForeground(colorAt(from));
        if (isNew[from]) {
            format.setBackground(colors().tint(colors().doubtful, 0.35));
            format.setFontUnderline(true);
        }
        cursor.insertText(letters.mid(from, to - from), format);
    }
    cursor.insertText(end < letters.size() ? "…" : "", {});
    cursor.endEditBlock();
    cursor.setPosition(static_cast<int>(target - start));
    view.setTextCursor(cursor);
    view.centerCursor();
}

} // namespace

ProductView::ProductView(std::function<void(const std::string&)> onChosen)
    : m_splicing(new QComboBox), m_proteinTitle(makeParagraph({}, TextStyle::Heading)),
      m_protein(makeLetters("Protein")), m_mrnaTitle(makeParagraph({}, TextStyle::Heading)),
      m_mrna(makeLetters("mRNA")) {
    setObjectName("card");
    m_proteinTitle->setObjectName("protein-summary");
    m_splicing->setAccessibleName("Splicing");
    m_splicing->setToolTip("The model only draws whole genes. To see a frameshift, choose the splicing yourself.");
    m_splicing->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_splicing->setMaxVisibleItems(24);
    m_mrna->setToolTip("Exons take turns in two colours; the untranslated ends are grey");
    connect(m_splicing, &QComboBox::activated, this,
            [this, onChosen = std::move(onChosen)] { onChosen(m_splicing->currentData().toString().toStdString()); });
    QVBoxLayout* column = makeColumn(this, 0.7, 0.4);
    QHBoxLayout* row = makeRow({makeCaption("Splicing"), m_splicing});
    row->setStretch(1, 1);
    column->addLayout(row);
    column->addWidget(m_proteinTitle);
    column->addWidget(m_protein, 2);
    column->addWidget(m_mrnaTitle);
    column->addWidget(m_mrna, 3);
}

void ProductView::offer(std::vector<SplicingChoice> choices, const std::string& chosen) {
    if (std::ranges::count(choices, chosen, &SplicingChoice::key) == 0)
        choices.push_back({chosen, splicingTitle(chosen)});
    m_splicing->clear();
    for (const SplicingChoice& choice : choices)
        m_splicing->addItem(qs(choice.title), qs(choice.key));
    m_splicing->setCurrentIndex(m_splicing->findData(qs(chosen)));
}

void ProductView::present(std::optional<Product> product) {
    m_product = std::move(product);
    write();
}

void ProductView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        write();
    QFrame::changeEvent(event);
}

void ProductView::write() {
    using Effect = Product::Effect;
    const Product none;
    const Product& product = m_product ? *m_product : none;
    m_proteinTitle->setText(dotted({"Protein", qs(product.summary)}));
    setTone(m_proteinTitle, product.effect == Effect::Unchanged                                        ? Tone::Normal
                            : product.effect == Effect::InFrame || product.effect == Effect::OtherGene ? Tone::Doubtful
                                                                                                       : Tone::Bad);
    const Position length = std::ssize(product.mrna), growth = product.mrnaGrowth;
    m_mrnaTitle->setText(
        dotted({product.coding.length() == length && length > 0 ? "mRNA, coding part" : "mRNA",
                m_product ? countText(length, "base") : QString(),
                growth == 0 ? QString() : countText(std::abs(growth)) + (growth > 0 ? " more" : " fewer")}));
    fill(*m_protein, qs(product.protein), product.newAminoAcids, product.sameAminoAcids,
         [](Position) { return colors().text; });
    fill(*m_mrna, qs(product.mrna).replace('T', 'U'), product.newBases, product.sameBases, [&](Position base) {
        const auto exon = std::ranges::upper_bound(product.exonEnds, base) - product.exonEnds.begin();
        return !product.coding.contains(base) ? colors().neutral : exon % 2 == 0 ? colors().text : colors().accent;
    });
}

} // namespace gw::ui
