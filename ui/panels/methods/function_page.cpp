#include "core/genes/explanation.h"
#include "ui/document/output.h"
#include "ui/document/predictor.h"
#include "ui/panels/methods/pages.h"
#include "ui/plots/plot.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

std::vector<Series> seriesOf(const std::vector<LearnedCurve>& curves) {
    std::vector<Series> all;
    for (const LearnedCurve& curve : curves) {
        Series& series =
            all.emplace_back(Series{qs(curve.name), seriesColor(all.size()),
                                    all.size() < seriesColorCount ? Series::Look::Line : Series::Look::Dashes});
        for (std::size_t index = 0; index < curve.inputs.size(); ++index)
            series.points << QPointF(curve.inputs[index], curve.bits[index]);
    }
    return all;
}

class FunctionPage final : public Panel {
public:
    explicit FunctionPage(const PanelContext& context) : Panel(context, Change::Model) {
        const auto warn = warner(document());
        m_lengths = new Plot("Lengths", "Choose a model, to see how it scores the lengths of exons and introns.", warn);
        m_scores = new Plot("Sensors", {}, warn);
        for (Plot* plot : {m_lengths, m_scores})
            plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        makeColumn(this, 0.6, 0)->addLayout(makeRow({m_lengths, m_scores}));
    }

private:
    void refresh() override {
        const std::shared_ptr<const GeneModel> model = document().predictor().model();
        const std::vector<LearnedCurve> none, sensors = model ? model->scorer->scoreCurves() : none;
        m_lengths->setTitle(dotted({"Lengths", model ? qs(model->card.name) + " model" : ""}));
        m_lengths->present({.title = "length (bases)", .logarithmic = true}, {"bits"},
                           seriesOf(model ? lengthCurvesOf(*model) : none));
        m_scores->present({"the sensor's output"}, {"bits"}, seriesOf(sensors));
        m_scores->setVisible(!sensors.empty());
    }

    Plot* m_lengths;
    Plot* m_scores;
};

} // namespace

QWidget* makeFunctionPage(const PanelContext& context) {
    return new FunctionPage(context);
}

} // namespace gw::ui
