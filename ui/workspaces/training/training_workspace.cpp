#include "ui/workspaces/training/training_workspace.h"

#include "core/genes/model_file.h"
#include "ui/document/output.h"
#include "ui/document/predictor.h"
#include "ui/panels/row_view.h"
#include "ui/plots/plot.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/training/training_form.h"

#include <QScrollArea>

namespace gw::ui {
namespace {

QList<QPointF> reliabilityCurve(std::span<const Forecast> forecasts) {
    QList<QPointF> points;
    for (const ReliabilityBin& bin : reliability(forecasts))
        points << QPointF(bin.stated, bin.observed);
    return points;
}

class TrainingWorkspace final : public QWidget {
public:
    TrainingWorkspace(Document& document, std::function<void(std::optional<Locus>)> showInBrowser)
        : m_document(document), m_showInBrowser(std::move(showInBrowser)), m_trainer(document, [this] { present(); }) {
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(0, 0, em(1), 0);
        row->setSpacing(0);
        row->addWidget(makeControls());
        row->addLayout(makeCharts(), 1);
        present();
    }

private:
    const TrainingRun& run() const { return m_trainer.run(); }

    QWidget* makeControls() {
        m_form = new TrainingForm(m_document);
        m_train = makeButton("Train", ButtonStyle::Primary);
        m_train->setObjectName("Train");
        m_train->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        m_report = makeParagraph({}, TextStyle::Body, Tone::Muted);
        m_report->setObjectName("training-report");
        m_scores = new RowView("Held-out accuracy",
                               {{"Held-out F1"}, {"Before", 5, Qt::AlignRight}, {"After", 5, Qt::AlignRight}},
                               [this](int row, int column) { return scoreCell(row, column); }, {});
        m_scores->fitRows(3);
        m_use = makeButton("Predict with it");
        m_save = makeButton("Save model as…");

        auto* content = new QWidget;
        QVBoxLayout* column = makeColumn(content, 1, 0.8);
        column->addWidget(makeLabel("Train a model", TextStyle::Title));
        for (QWidget* widget : std::initializer_list<QWidget*>{m_form, m_train, m_scores})
            column->addWidget(widget);
        column->addLayout(makeRow({m_use, m_save, nullptr}));
        column->addWidget(m_report);
        column->addStretch();

        connect(m_train, &QToolButton::clicked, this,
                [this] { m_document.attempt([this] { m_trainer.start(m_form->genes(), m_form->options()); }); });
        connect(m_save, &QToolButton::clicked, this, [this] { m_document.attempt([this] { saveModel(); }); });
        connect(m_use, &QToolButton::clicked, this, [this] {
            m_document.predictor().useModel(run().storedAs);
            m_document.predictor().predict({});
            m_showInBrowser({});
        });
        QScrollArea* area = makeScroller(content);
        area->setFixedWidth(em(26));
        return area;
    }

    QLayout* makeCharts() {
        const auto warn = warner(m_document);
        const QString needsGenes = "\nThat takes about 50 known genes or more.";
        m_loss = new Plot("Loss", "How badly the model fits the genes, as it learns.", warn);
        m_accuracy = new Plot("Held-out accuracy", "Accuracy on genes that training does not see." + needsGenes, warn);
        m_reliability =
            new Plot("Reliability", "Whether a posterior of 0.8 is right eight times in ten." + needsGenes, warn);
        m_rejected = new RowView(
            "Genes not learned from", {{"Gene", 9}, {"Why"}},
            [this](int row, int column) {
                const RejectedGene& gene = run().rejected[row];
                return Cell{column == 0 ? qs(gene.name) : capitalised(qs(gene.reason))};
            },
            [](int) {});
        connect(m_rejected, &QAbstractItemView::clicked, this, &TrainingWorkspace::visit);
        connect(m_rejected, &QAbstractItemView::activated, this, &TrainingWorkspace::visit);
        m_rejected->setPlaceholder("Genes that the predictor cannot express, such as those with a stop codon inside, "
                                   "are listed here. Click one to see it in the browser.");
        QLayout* grid =
            makeGrid({m_loss, m_accuracy, m_reliability, makeCard("Genes not learned from", {}, m_rejected)});
        grid->setContentsMargins(0, em(1), 0, em(1));
        return grid;
    }

    void present() {
        const std::optional<TrainingResult>& result = run().result;
        m_form->setEnabled(!run().running);
        m_train->setEnabled(!run().running && m_document.writable());
        m_train->setText(run().running ? "Training…" : "Train");
        m_use->setVisible(!run().storedAs.isEmpty());
        m_save->setVisible(result.has_value());
        m_scores->setRowCount(result && result->after ? 3 : 0);
        m_scores->setVisible(result && result->after);
        m_rejected->setRowCount(run().rejected.size());

        QStringList report = run().notes;
        if (result)
            report.prepend(qs(describeResult(*result)));
        if (!run().storedAs.isEmpty())
            report.prepend(QString("Stored in the project as “%1”.").arg(run().storedAs));
        m_report->setText(report.isEmpty() && !run().running
                              ? "Fit the predictor to this genome: from imported genes, from those that you have "
                                "corrected, or from its own confident predictions. You can go on browsing meanwhile."
                              : report.join("\n\n"));
        presentPlots();
    }

    void presentPlots() {
        Series loss{"Training windows"}, genes{"Genes", &Colors::accent, Series::Look::Dots},
            exons{"Exons", &Colors::good, Series::Look::Rings};
        Series geneOdds = genes, exonOdds = exons;
        Axis steps{"Step"};
        for (const TrainingPoint& point : run().points) {
            const auto step = static_cast<double>(point.step);
            steps.highest = static_cast<double>(point.steps) * 1.02;
            if (point.loss)
                loss.points << QPointF(step, *point.loss);
            if (point.heldOut) {
                genes.points << QPointF(step, 100 * point.heldOut->geneF1);
                exons.points << QPointF(step, 100 * point.heldOut->exonF1);
            }
        }
        if (run().result && run().result->after) {
            geneOdds.points = reliabilityCurve(run().result->after->forecasts.genes);
            exonOdds.points = reliabilityCurve(run().result->after->forecasts.exons);
        }
        loss.look = loss.points.size() < 10 ? Series::Look::Dots : Series::Look::Line;
        m_loss->present(steps, {run().objective == Objective::Cml ? "Nats per kb" : "Loss per kb"}, {loss});
        m_accuracy->present(steps, {"F1 (%)", 102}, {genes, exons});
        m_reliability->present(
            {"Stated posterior", 1.02}, {"Fraction right", 1.02},
            {geneOdds, exonOdds, {"Ideal", &Colors::neutral, Series::Look::Guide, {{0, 0}, {1, 1}}}});
    }

    Cell scoreCell(int row, int column) const {
        if (column == 0)
            return {std::array{"Genes", "Exons", "Bases"}[row]};
        const std::optional<Assessment>& side = column == 1 ? run().result->before : run().result->after;
        if (!side)
            return {"–", Tone::Muted};
        return {
            decimalText(100 * std::array{side->accuracy.gene, side->accuracy.exon, side->accuracy.base}[row].f1(), 1)};
    }

    void visit(const QModelIndex& index) { m_showInBrowser(run().rejected[index.row()].locus); }

    void saveModel() {
        const GeneModel& model = run().result->model;
        saveText(m_document, this, {"Save the model", qs(model.card.name), {"Model (*.gwm)"}}, serialiseModel(model));
    }

    Document& m_document;
    std::function<void(std::optional<Locus>)> m_showInBrowser;
    Trainer m_trainer;
    TrainingForm* m_form = nullptr;
    QToolButton* m_train = nullptr;
    QToolButton* m_use = nullptr;
    QToolButton* m_save = nullptr;
    QLabel* m_report = nullptr;
    RowView* m_scores = nullptr;
    RowView* m_rejected = nullptr;
    Plot* m_loss = nullptr;
    Plot* m_accuracy = nullptr;
    Plot* m_reliability = nullptr;
};

} // namespace

QWidget* makeTrainingWorkspace(const WorkspaceContext& context) {
    return new TrainingWorkspace(context.document, context.showInBrowser);
}

} // namespace gw::ui
