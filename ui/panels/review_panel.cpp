#include "ui/panels/review_panel.h"

#include "core/workflows/curate.h"
#include "ui/browser/navigator.h"
#include "ui/document/domains.h"
#include "ui/theme/text.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace gw::ui {

class ReviewPanel::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(ReviewPanel* panel) : QStyledItemDelegate(panel), m_panel(*panel) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Colors& scheme = colors();
        const ReviewItem& item = m_panel.m_items[index.row()];
        const ReviewStatus status = m_panel.statusOf(item);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        if (option.state & QStyle::State_Selected) {
            painter->setBrush(scheme.selection);
            painter->drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 6, 6);
        }
        const QRect inner = option.rect - QMargins(em(0.55), em(0.35), em(0.55), em(0.35));
        const QRect first(inner.topLeft(), QSize(inner.width(), inner.height() / 2));
        const auto write = [&](QRect box, const QString& text, TextStyle style, Tone tone, Qt::Alignment alignment) {
            painter->setFont(ui::font(style));
            painter->setPen(toneColor(tone));
            painter->drawText(box, (alignment | Qt::AlignVCenter).toInt(),
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, box.width()));
        };

        if (status != ReviewStatus::Unreviewed) {
            const Grade grade = std::array{Grade::Pass, Grade::Warning, Grade::Error}[static_cast<int>(status) - 1];
            write(first, signOf(grade) + ' ' + statusText(status), TextStyle::Small, toneOf(grade), Qt::AlignRight);
        } else if (const std::optional<float> posterior = item.gene.posterior) {
            QRectF bar(first.right() - em(6.3), first.center().y() - 1.5, em(3.7), 5);
            painter->setBrush(scheme.border);
            painter->drawRoundedRect(bar, 2.5, 2.5);
            bar.setWidth(std::max(bar.height(), bar.width() * *posterior));
            painter->setBrush(scheme.confidence(*posterior));
            painter->drawRoundedRect(bar, 2.5, 2.5);
            write(first, decimalText(*posterior, 2), TextStyle::Small, Tone::Muted, Qt::AlignRight);
        }
        write(first.adjusted(0, 0, -em(6.8), 0), qs(item.gene.label), TextStyle::Heading, Tone::Normal, Qt::AlignLeft);
        write(first.translated(0, first.height()), qs(item.reason), TextStyle::Small,
              item.grade == Grade::Error ? Tone::Bad : Tone::Muted, Qt::AlignLeft);
        painter->restore();
    }

private:
    const ReviewPanel& m_panel;
};

ReviewPanel::ReviewPanel(const PanelContext& context)
    : Panel(context, Change::WorkingSet), m_summary(makeLabel({}, TextStyle::Small, Tone::Muted)),
      m_list(new RowView(
          "Review queue", {{}},
          [this](int row, int) { return Cell{qs(m_items[row].gene.label + ": " + m_items[row].reason)}; },
          [this](int row) { choose(row); })) {
    m_list->horizontalHeader()->hide();
    m_list->verticalHeader()->setDefaultSectionSize(em(3.4));
    m_list->setItemDelegate(new Delegate(this));
    m_summary->setIndent(em(0.55));
    QVBoxLayout* column = makeColumn(this, 0.5, 0.5);
    column->addWidget(makeWorkingSetBox(document()));
    column->addWidget(m_summary);
    column->addWidget(m_list);

    document().listen(this, Change::Selection, [this] { followSelection(); });
    connect(&Domains::of(document()), &Domains::thresholdRested, this, [this] { refresh(); });
    document().listen(this, Change::Edit, [this] {
        const GeneSetInfo* set = m_set ? document().geneSet(*m_set) : nullptr;
        if (set)
            set->role == GeneSetRole::Curated ? refresh() : readStatuses();
    });
}

void ReviewPanel::step(bool forward) {
    const std::ptrdiff_t count = std::ssize(m_items);
    for (std::ptrdiff_t steps = 1; steps <= count; ++steps) {
        const std::ptrdiff_t row =
            (forward ? m_place + steps : std::max(m_place, std::ptrdiff_t{0}) + count - steps) % count;
        const ReviewStatus status = statusOf(m_items[row]);
        if (!forward || (row != m_place && status != ReviewStatus::Accepted && status != ReviewStatus::Rejected))
            return choose(row);
    }
    Q_EMIT document().announced("No other gene is waiting for review");
}

void ReviewPanel::refresh() {
    const auto show = [this](std::vector<ReviewItem> items, const QString& placeholder) {
        m_list->setRowCount(0);
        m_items = std::move(items);
        m_place = -1;
        m_list->setRowCount(m_items.size());
        m_list->setPlaceholder(placeholder);
        followSelection();
    };
    if (std::exchange(m_set, document().workingSet()) != document().workingSet() || !m_set)
        show({}, m_set ? "Checking the genes…"
                       : "Genes are listed here for review, least confident first. Press Predict genes, or drop a "
                         "GFF3 or GTF file on the window.");
    m_summary->setVisible(m_set.has_value());
    m_queueRequest = {};
    if (!m_set)
        return;
    m_queueRequest = document().jobs().request(
        [project = document().project(), set = *m_set, reference = document().referenceFor(*m_set),
         index = Domains::of(document()).index(),
         least = Domains::of(document()).threshold()](const Progress& progress) {
            return reviewQueue(*project, set, reference, progress, [&](std::span<const Gene> genes) {
                return truncationWarnings(*index, genes, least, progress);
            });
        },
        [this, show](std::vector<ReviewItem> items) {
            show(std::move(items), "This set has no genes.");
            readStatuses();
        });
}

ReviewStatus ReviewPanel::statusOf(const ReviewItem& item) const {
    const auto found = m_statuses.find(item.gene.key);
    return found == m_statuses.end() ? item.gene.status : found->second;
}

void ReviewPanel::readStatuses() {
    m_statusRequest = document().jobs().request(
        [project = document().project(), set = *m_set](const Progress&) { return reviewStatuses(*project, set); },
        [this](std::map<GeneKey, ReviewStatus> statuses) {
            m_statuses = std::move(statuses);
            const auto done = std::ranges::count_if(m_items, [this](const ReviewItem& item) {
                return statusOf(item) == ReviewStatus::Accepted || statusOf(item) == ReviewStatus::Rejected;
            });
            const bool scored = !m_items.empty() && m_items.back().gene.posterior;
            m_summary->setText(dotted(
                {scored ? "Least confident first" : "Errors first", done ? countText(done) + " done" : QString()}));
            m_list->setRowCount(m_items.size());
        });
}

void ReviewPanel::followSelection() {
    const Selection& selection = document().selection();
    auto found = std::ranges::find(m_items, selection.key(), [](const ReviewItem& item) { return item.gene.key; });
    if (found == m_items.end() && document().selectionIsCurated()) {
        const auto original = [&](const ReviewItem& item) {
            return item.gene.locus.sequence == selection.sequence && item.gene.strand == selection.gene().strand &&
                   item.gene.locus.range.overlaps(selection.gene().span);
        };
        const bool stays = m_place >= 0 && original(m_items[m_place]);
        found = stays ? m_items.begin() + m_place : std::ranges::find_if(m_items, original);
    }
    if (found != m_items.end())
        m_place = found - m_items.begin();
    m_list->showChosen(found == m_items.end() ? -1 : m_place);
}

void ReviewPanel::choose(std::ptrdiff_t row) {
    m_place = row;
    document().attempt([&] {
        if (const std::optional<Locus> locus = document().selectLatest(m_items[row].gene.key))
            navigator().frame(*locus);
    });
}

} // namespace gw::ui
