#include "core/splice/model_file.h"
#include "ui/document/output.h"
#include "ui/document/thresholds.h"
#include "ui/panels/row_view.h"
#include "ui/panels/threshold/threshold_view.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/splice/lab_page.h"

#include <QHeaderView>

#include <numeric>

namespace gw::ui {
namespace {

using namespace splice;

double spreadOfMcc(const HeldOut& result) {
    double sum = 0, squares = 0;
    for (const Confusion& fold : result.ofFold) {
        sum += fold.mcc();
        squares += fold.mcc() * fold.mcc();
    }
    const auto count = static_cast<double>(result.ofFold.size());
    return std::sqrt(std::max(squares - sum * sum / count, 0.0) / (count - 1));
}

struct Measure {
    const char* title;
    const char* meaning;
    int decimals;
    double (*of)(const HeldOut&);
};

constexpr Measure measures[] = {
    {"auROC", "The chance that a true site outscores a false one", 3,
     [](const HeldOut& result) { return result.curve.auroc(); }},
    {"auPRC", "Average precision, at this ratio of classes", 3,
     [](const HeldOut& result) { return result.curve.auprc(); }},
    {"MCC", "At the method's own cutoff, as are the next figures", 3,
     [](const HeldOut& result) { return result.counts().mcc(); }},
    {"±", "The standard deviation of MCC between folds", 3, spreadOfMcc},
    {"Accuracy", "The share of all sites that are called rightly", 3,
     [](const HeldOut& result) { return result.counts().accuracy(); }},
    {"Sensitivity", "The share of true sites that are found", 3,
     [](const HeldOut& result) { return result.counts().sensitivity(); }},
    {"Specificity", "The share of false sites that are rejected", 3,
     [](const HeldOut& result) { return result.counts().specificity(); }},
    {"Bases", "The width of its window", 0, [](const HeldOut& result) -> double { return result.flanks.width(); }},
    {"Seconds", "To train on one fold", 2, [](const HeldOut& result) { return result.trainSeconds; }},
};

std::vector<Column> tableColumns() {
    std::vector<Column> columns{{"Method"}};
    for (const Measure& measure : measures)
        columns.push_back({measure.title, std::max(5.4, 0.5 * static_cast<double>(std::strlen(measure.title)) + 1.7),
                           Qt::AlignRight, measure.meaning});
    return columns;
}

class ComparePage final : public QWidget {
public:
    ComparePage(Lab& lab, const WorkspaceContext& context)
        : m_lab(lab), m_showInBrowser(context.showInBrowser),
          m_table(new RowView(
              "Compared methods", tableColumns(), [this](int row, int column) { return cell(row, column); },
              [this](int row) { m_view->judge(m_order[row]); })),
          m_view(new ThresholdView(lab.document(),
                                   [this](const ScoredSet& set, std::size_t index) { visit(set, index); })),
          m_keep(makeButton("Keep as a track")), m_save(makeButton("Save model as…")),
          m_export(makeButton("Export table…")) {
        QHeaderView* header = m_table->horizontalHeader();
        header->setSectionsClickable(true);
        header->setSortIndicatorShown(true);
        header->setStyleSheet(
            "::up-arrow, ::down-arrow { subcontrol-position: top center; width: 8px; height: 8px; top: -2px; }"
            "::up-arrow { image: url(:/icons/chevron-up.svg); }"
            "::down-arrow { image: url(:/icons/chevron.svg); }");
        header->setSortIndicator(1, Qt::DescendingOrder);
        connect(header, &QHeaderView::sortIndicatorChanged, this, &ComparePage::sort);
        m_view->onJudged = [this](std::size_t) { showJudged(); };
        m_keep->setToolTip("Train the chosen method on all the sites, and keep it in the project with its scores");
        connect(m_keep, &QToolButton::clicked, this, &ComparePage::keep);
        connect(m_save, &QToolButton::clicked, this, &ComparePage::saveModel);
        connect(m_export, &QToolButton::clicked, this, &ComparePage::exportTable);

        m_card = makeCard("Cross-validated", {m_keep, m_save, m_export}, m_table);
        const auto [curves, inside] = makeCard(0, 0);
        inside->addWidget(m_view);
        QVBoxLayout* column = makeColumn(this, 0.8, 0.6);
        column->addWidget(m_card);
        column->addWidget(curves, 1);
        lab.listen(this, Lab::Event::Results, [this] { present(); });
        present();
    }

private:
    /// The last columns give way to the methods' names.
    void resizeEvent(QResizeEvent*) override {
        const std::vector<Column> columns = tableColumns();
        double needed = 13;
        for (int column = 1; column < std::ssize(columns); ++column)
            m_table->setColumnHidden(column, em(needed += columns[column].width) > width());
        m_table->fitRows(height() > em(52) ? 10 : 6);
        m_table->setRowCount(m_order.size());
    }

    const LabResult& chosen() const { return m_lab.results()[m_view->judgedIndex()]; }

    void present() {
        RankedSets sets;
        std::ranges::transform(m_lab.results(), std::back_inserter(sets), &LabResult::ranked);
        if (sets.empty())
            m_view->clear("Tick some methods and press Cross-validate.\nEach site is then scored by a model that was "
                          "not trained on it, and the methods' curves are overlaid here.");
        else
            m_view->present(sets, std::min(m_view->judgedIndex(), sets.size() - 1));
        m_card->setVisible(!sets.empty());
        m_keep->setEnabled(m_lab.document().writable());
        sort();
        m_card->layout()->activate(); // At once, so that a snapshot has the whole table.
        layout()->activate();
    }

    void sort() {
        const int column = m_table->horizontalHeader()->sortIndicatorSection();
        m_order.resize(m_lab.results().size());
        std::iota(m_order.begin(), m_order.end(), 0);
        std::ranges::stable_sort(m_order, {}, [&](std::size_t index) {
            const HeldOut& result = *m_lab.results()[index].heldOut;
            return std::pair(column == 0 ? 0 : measures[column - 1].of(result), result.method->name);
        });
        if (m_table->horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder)
            std::ranges::reverse(m_order);
        m_table->setRowCount(m_order.size());
        showJudged();
    }

    void showJudged() { m_table->showChosen(std::ranges::find(m_order, m_view->judgedIndex()) - m_order.begin()); }

    Cell cell(int row, int column) const {
        if (static_cast<std::size_t>(row) >= m_order.size() || m_order[row] >= m_lab.results().size())
            return {};
        const HeldOut& result = *m_lab.results()[m_order[row]].heldOut;
        if (column == 0 && result.thinned)
            return {qs(result.method->name) + " (thinned)", Tone::Normal,
                    "It trains on at most " + countText(static_cast<std::int64_t>(result.method->mostSites), "site")};
        if (column == 0)
            return {qs(result.method->name), Tone::Normal, qs(result.method->summary)};
        const Measure& measure = measures[column - 1];
        if (measure.of != spreadOfMcc)
            return {decimalText(measure.of(result), measure.decimals)};
        QStringList folds;
        for (const Confusion& fold : result.ofFold)
            folds << decimalText(fold.mcc(), 2);
        return {decimalText(measure.of(result), measure.decimals), Tone::Muted, "MCC by fold: " + folds.join(", ")};
    }

    void visit(const ScoredSet& set, std::size_t index) {
        if (set.places.empty())
            return;
        const Place place = set.places[index];
        const SiteKind kind = locationOf(m_lab.sites()->windows.kind, {}).kind;
        if (const auto selection = selectsSite(kind)(m_lab.document(), place))
            m_lab.document().select(*selection);
        m_showInBrowser(Locus{place.sequence,
                              place.range.padded(40).clippedTo(m_lab.document().genome().whole(place.sequence).range)});
    }

    /// Where the slider has been moved to, if it has.
    std::optional<double> chosenThreshold() const {
        return m_view->thresholdIsChosen() ? std::optional(m_view->threshold()) : std::nullopt;
    }

    std::function<SpliceModel(const Progress&)> trainer() const {
        return [result = chosen(), sites = m_lab.sites(), threshold = chosenThreshold()](const Progress& progress) {
            SpliceModel model = trainOn(*sites, *result.heldOut->method, result.settings, progress);
            model.cutoff = static_cast<float>(threshold.value_or(model.cutoff));
            return model;
        };
    }

    void keep() {
        const auto name = std::make_shared<std::string>();
        const HeldOutScores scores{m_lab.sites(), chosen().heldOut->scores};
        m_lab.document().modify(
            "Keep " + qs(chosen().heldOut->method->name),
            [=, train = trainer()](Project& project, const Progress& progress) {
                *name = storeSpliceModel(project, train(progress), scores);
            },
            [name, &document = m_lab.document(), show = m_showInBrowser, threshold = chosenThreshold()] {
                document.thresholds().choose(qs(spliceThresholdKey(*name)), threshold);
                Q_EMIT document.announced(QString("The project keeps the model as “%1”.").arg(qs(*name)));
                show({});
            });
    }

    void saveModel() {
        const QString name = qs(chosen().heldOut->method->name) + '-' + qs(nameOf(m_lab.sites()->windows.kind));
        saveInBackground(m_lab.document(), this, {"Save the model", name, {"Splice model (*.gws)"}},
                         [train = trainer()](std::ostream& out, const Progress& progress) {
                             out << serialiseSpliceModel(train(progress));
                         });
    }

    void exportTable() {
        QString text = "Method";
        for (const Measure& measure : measures)
            text += '\t' + (measure.of == spreadOfMcc ? "SD of MCC" : QString(measure.title));
        for (const std::size_t index : m_order) {
            const HeldOut& result = *m_lab.results()[index].heldOut;
            text += '\n' + qs(result.method->name);
            for (const Measure& measure : measures)
                text += '\t' + QString::number(measure.of(result));
        }
        saveText(m_lab.document(), this, {"Export the table", "splice-methods", {"Table (*.tsv)"}},
                 text.toStdString() + '\n');
    }

    Lab& m_lab;
    std::function<void(std::optional<Locus>)> m_showInBrowser;
    std::vector<std::size_t> m_order; ///< The result in each row.
    RowView* m_table;
    ThresholdView* m_view;
    QToolButton* m_keep;
    QToolButton* m_save;
    QToolButton* m_export;
    QWidget* m_card = nullptr;
};

} // namespace

QWidget* makeComparePage(Lab& lab, const WorkspaceContext& context) {
    return new ComparePage(lab, context);
}

} // namespace gw::ui
