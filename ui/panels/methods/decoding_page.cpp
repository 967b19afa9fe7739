#include "core/workflows/method_accuracy.h"
#include "ui/document/output.h"
#include "ui/document/predictor.h"
#include "ui/panels/basis_text.h"
#include "ui/panels/methods/pages.h"
#include "ui/plots/plot.h"
#include "ui/theme/text.h"

#include <QLineF>
#include <QSlider>

#include <cmath>

namespace gw::ui {
namespace {

QPointF pointOf(const Agreement& agreement) {
    return {100 * agreement.sensitivity(), 100 * agreement.precision()};
}

class DecodingPage final : public Panel {
public:
    explicit DecodingPage(const PanelContext& context)
        : Panel(context, Change::Model | Change::Contents), m_way(new QComboBox), m_slider(new QSlider(Qt::Horizontal)),
          m_meaning(makeParagraph({}, TextStyle::Small, Tone::Muted)),
          m_note(makeParagraph({}, TextStyle::Small, Tone::Muted)), m_exons(makePlot("Exons", &GeneAccuracy::exon)),
          m_genes(makePlot("Genes", &GeneAccuracy::gene)) {
        m_way->setAccessibleName("Decoding");
        m_way->addItems({"The likeliest parse", "Most boundaries right"});
        m_slider->setAccessibleName("Sensitivity");
        m_slider->setRange(0, boundaryCredits.size() - 1);
        m_slider->setPageStep(2);
        m_note->setObjectName("decoding-note");
        auto* controls = new QWidget;
        controls->setFixedWidth(em(17));
        QVBoxLayout* column = makeColumn(controls, 0, 0.4);
        column->addWidget(m_way);
        column->addWidget(m_slider);
        column->addLayout(
            makeRow({makeLabel("Precise", TextStyle::Small), nullptr, makeLabel("Sensitive", TextStyle::Small)}));
        column->addWidget(m_meaning);
        column->addStretch();
        column->addWidget(m_note);
        QHBoxLayout* row = makeRow({controls});
        row->addWidget(m_exons, 1);
        row->addWidget(m_genes, 1);
        row->setSpacing(em(1.2));
        makeColumn(this, 0.6, 0)->addLayout(row);

        const auto useSlider = [this] { predictor().useBoundaryCredit(boundaryCredits[m_slider->value()]); };
        connect(m_way, &QComboBox::activated, this,
                [=, this](int way) { way == 0 ? predictor().useBoundaryCredit(0) : useSlider(); });
        connect(m_slider, &QSlider::valueChanged, this, useSlider);
        document().listen(this, Change::Decoding, [this] { follow(); });
    }

protected:
    void showEvent(QShowEvent* event) override {
        Panel::showEvent(event);
        predictor().setPreviewing(true);
    }
    void hideEvent(QHideEvent*) override { predictor().setPreviewing(false); }

private:
    Predictor& predictor() const { return document().predictor(); }

    Plot* makePlot(const QString& title, Agreement GeneAccuracy::* level) {
        auto* plot = new Plot(title, {}, warner(document()), Plot::Size::Compact);
        plot->onDrag([=, this](QPointF at) {
            const auto nearest = std::ranges::min_element(m_sweep->byCredit, {}, [&](const GeneAccuracy& one) {
                return QLineF(plot->pixelOf(pointOf(one.*level)), plot->pixelOf(at)).length();
            });
            predictor().useBoundaryCredit(boundaryCredits[nearest - m_sweep->byCredit.begin()]);
        });
        return plot;
    }

    void refresh() override {
        const std::optional<GeneSetId> reference = document().referenceFor(0);
        const std::tuple wanted(predictor().model(), predictor().evidence().tracks, reference);
        if (std::exchange(m_sweepOf, wanted) == wanted)
            return;
        m_request = {};
        present({});
        m_note->setText(!reference            ? "Add known genes, to see what each setting finds."
                        : predictor().model() ? "Trying each setting…"
                                              : "");
        if (reference && predictor().model())
            m_request = document().jobs().request(
                [=, project = document().project(), model = predictor().model(),
                 evidence = predictor().evidence().sources](const Progress& progress) {
                    return sweepCredit(*project, model, evidence, *reference, progress);
                },
                [this, name = qs(document().geneSet(*reference)->name)](const CreditSweep& sweep) {
                    present(sweep);
                    m_note->setText(dotted(
                        {"Against " + name + ", in " + lengthText(sweep.bases), basisText(sweep.basis, "genes")}));
                    setTone(m_note, sweep.basis == Basis::Training ? Tone::Bad : Tone::Muted);
                });
    }

    void present(std::optional<CreditSweep> sweep) {
        m_sweep = sweep;
        for (const auto& [plot, level] :
             {std::pair(m_exons, &GeneAccuracy::exon), std::pair(m_genes, &GeneAccuracy::gene)}) {
            Series credits{"Most boundaries right", &Colors::accent, Series::Look::Dots},
                best{"The likeliest parse", &Colors::neutral, Series::Look::Scatter};
            for (std::size_t index = 0; sweep && index < boundaryCredits.size(); ++index)
                credits.points << pointOf(sweep->byCredit[index].*level);
            if (sweep)
                best.points << pointOf(sweep->bestParse.*level);
            const QRectF box = QPolygonF(credits.points + best.points).boundingRect() + (QMarginsF() + 2);
            plot->present({"sensitivity (%)", box.right(), box.left()}, {"precision (%)", box.bottom(), box.top()},
                          {credits, best});
            plot->setVisible(sweep.has_value());
        }
        follow();
    }

    void follow() {
        const double credit = predictor().boundaryCredit();
        const auto step =
            std::ranges::min_element(boundaryCredits, {},
                                     [&](double one) { return std::abs(one - (credit > 0 ? credit : 1)); }) -
            boundaryCredits.begin();
        const QSignalBlocker quiet(m_slider);
        m_slider->setValue(static_cast<int>(step));
        m_way->setCurrentIndex(credit > 0);
        m_meaning->setText((credit > 0 ? QString("Sensitivity %1: a site pays for itself above posterior %2. ")
                                             .arg(credit)
                                             .arg(decimalText(1 / (1 + credit), 2))
                                       : QString("Move the slider to trade precision for sensitivity. ")) +
                           "It applies to the next prediction, and to pins.");
        if (!m_sweep)
            return;
        const GeneAccuracy& now = credit > 0 ? m_sweep->byCredit[step] : m_sweep->bestParse;
        for (const auto& [plot, level] : {std::pair(m_exons, now.exon), std::pair(m_genes, now.gene)}) {
            plot->setMarkers({{pointOf(level).x(), pointOf(level).y(), &Colors::text}});
            plot->setTitle(dotted({plot->accessibleName(), "F1 " + decimalText(100 * level.f1(), 1)}));
        }
    }

    QComboBox* m_way;
    QSlider* m_slider;
    QLabel* m_meaning;
    QLabel* m_note;
    Plot* m_exons;
    Plot* m_genes;
    std::optional<std::tuple<std::shared_ptr<const GeneModel>, std::vector<TrackId>, std::optional<GeneSetId>>>
        m_sweepOf;
    std::optional<CreditSweep> m_sweep;
    Request m_request;
};

} // namespace

QWidget* makeDecodingPage(const PanelContext& context) {
    return new DecodingPage(context);
}

} // namespace gw::ui
