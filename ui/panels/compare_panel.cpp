#include "core/eval/gene_accuracy.h"
#include "core/io/locus_text.h"
#include "core/workflows/review.h"
#include "ui/browser/navigator.h"
#include "ui/panels/lists.h"
#include "ui/panels/row_view.h"
#include "ui/theme/text.h"

#include <map>

namespace gw::ui {
namespace {

struct Comparison {
    struct Entry {
        Difference::Kind kind = Difference::Kind::Missed;
        Locus locus;
        std::string text;
        GeneKey gene = 0;
    };
    GeneAccuracy accuracy;
    std::vector<Entry> entries;
};

Comparison compare(const Project& project, GeneSetId reference, GeneSetId other) {
    SetComparison sets = compareGeneSets(project, reference, other);
    Comparison result{geneAccuracy(sets.reference, sets.other), {}};
    for (Difference& found : sets.differences)
        result.entries.push_back(
            {found.kind, found.locus, std::move(found.text),
             found.other.empty() ? sets.referenceKeys[found.reference.front()] : sets.otherKeys[found.other.front()]});
    return result;
}

class ComparePanel final : public Panel {
public:
    explicit ComparePanel(const PanelContext& context)
        : Panel(context, Change::WorkingSet | Change::Edit), m_other(new GeneSetBox(document(), "Set to judge")),
          m_reference(new GeneSetBox(document(), "Reference set")), m_kind(new QComboBox),
          m_accuracy(new RowView("Accuracy",
                                 {{"Coding"},
                                  {"Sensitivity", 6, Qt::AlignRight, "How much of the reference is found"},
                                  {"Precision", 6, Qt::AlignRight, "How much of the judged set is right"}},
                                 [this](int row, int column) { return accuracyCell(row, column); }, {})),
          m_list(new RowView(
              "Differences", {{"Kind", 9.5}, {"Difference"}},
              [this](int row, int column) { return differenceCell(*m_shown[row], column); },
              [this](int row) { document().attempt([&] { visit(*m_shown[row]); }); })) {
        m_accuracy->setFixedWidth(em(17));
        m_kind->setAccessibleName("Kind of difference");
        m_kind->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        QVBoxLayout* column = makeColumn(this, 0.6, 0.4);
        column->addLayout(
            makeRow({m_other, makeLabel("against", TextStyle::Body, Tone::Muted), m_reference, nullptr, m_kind}));
        QHBoxLayout* tables = makeRow({m_accuracy, m_list});
        tables->setSpacing(em(2));
        column->addLayout(tables);

        for (GeneSetBox* box : {m_other, m_reference})
            connect(box, &QComboBox::activated, this, [this] {
                m_chosenByUser = true;
                refresh();
            });
        connect(m_kind, &QComboBox::activated, this, &ComparePanel::filter);
    }

private:
    void refresh() override {
        if (const std::optional<GeneSetId> working = document().workingSet(); working && !m_chosenByUser) {
            m_other->choose(working);
            m_reference->choose(document().referenceFor(*working));
        }
        const std::optional<GeneSetId> other = m_other->chosen(), reference = m_reference->chosen();
        m_request = {};
        if (other == reference)
            return present({},
                           "Choose two different gene sets. Predict genes, or add a GFF3 or GTF file, to have more.");
        present({}, "Comparing…");
        m_request = document().jobs().request(
            [=, project = document().project()](const Progress&) { return compare(*project, *reference, *other); },
            [this](Comparison result) { present(std::move(result), "The coding sequences agree."); });
    }

    void present(std::optional<Comparison> result, const QString& placeholder) {
        m_list->setRowCount(0);
        m_shown.clear();
        m_accuracy->setRowCount(result ? 3 : 0);
        m_list->setPlaceholder(placeholder);
        m_kind->setEnabled(result.has_value());
        if (!result)
            return;
        m_result = std::move(*result);
        std::map<Difference::Kind, std::int64_t> counts;
        for (const Comparison::Entry& entry : m_result.entries)
            ++counts[entry.kind];
        const QVariant before = m_kind->currentData();
        m_kind->clear();
        m_kind->addItem(countText(std::ssize(m_result.entries), "difference"));
        for (const auto& [kind, count] : counts)
            m_kind->addItem(dotted({qs(differenceName(kind)), countText(count)}), static_cast<int>(kind));
        m_kind->setCurrentIndex(std::max(0, m_kind->findData(before)));
        filter();
    }

    void filter() {
        m_shown.clear();
        const QVariant kind = m_kind->currentData();
        for (const Comparison::Entry& entry : m_result.entries)
            if (!kind.isValid() || kind.toInt() == static_cast<int>(entry.kind))
                m_shown.push_back(&entry);
        m_list->setRowCount(m_shown.size());
    }

    Cell accuracyCell(int row, int column) const {
        const GeneAccuracy& all = m_result.accuracy;
        const Agreement level = std::array{all.base, all.exon, all.gene}[row];
        const auto percent = [](double fraction, std::int64_t part, std::int64_t whole) {
            return Cell{decimalText(100 * fraction, 1) + '%', Tone::Normal,
                        countText(part) + " of " + countText(whole)};
        };
        return column == 0   ? Cell{std::array{"Bases", "Exons", "Genes"}[row]}
               : column == 1 ? percent(level.sensitivity(), level.found, level.reference)
                             : percent(level.precision(), level.right, level.predicted);
    }

    Cell differenceCell(const Comparison::Entry& entry, int column) const {
        if (column == 0)
            return {qs(differenceName(entry.kind)), Tone::Muted};
        return {qs(entry.text), Tone::Normal, qs(entry.text + '\n' + formatLocus(document().genome(), entry.locus))};
    }

    void visit(const Comparison::Entry& entry) {
        if (std::optional<StoredGene> gene = document().project()->gene(entry.gene))
            document().select(Selection::ofGene(std::move(*gene)));
        navigator().frame({entry.locus.sequence, entry.locus.range.padded(300)});
    }

    GeneSetBox* m_other;
    GeneSetBox* m_reference;
    QComboBox* m_kind;
    RowView* m_accuracy;
    RowView* m_list;
    bool m_chosenByUser = false;
    Comparison m_result;
    std::vector<const Comparison::Entry*> m_shown;
    Request m_request;
};

} // namespace

QWidget* makeComparePanel(const PanelContext& context) {
    return new ComparePanel(context);
}

} // namespace gw::ui
