#include "core/splice/studies.h"
#include "ui/document/output.h"
#include "ui/plots/plot.h"
#include "ui/theme/controls.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/splice/lab_page.h"

#include <QComboBox>

namespace gw::ui {
namespace {

using namespace splice;

class ForestPage final : public LabPage {
public:
    explicit ForestPage(Lab& lab)
        : LabPage(lab), m_method(new QComboBox),
          m_byTrees(new Plot("Error against trees", "Each site is judged by the trees that did not see it.",
                             warner(lab.document()))),
          m_byMtry(new Plot("Error against mtry", "Trying fewer features makes the trees differ more.",
                            warner(lab.document()))),
          m_margins(new Plot("Margins", "By how many votes each site is called rightly.", warner(lab.document()))),
          m_importance(new Plot("Importance", "Which pairs of bases the trees rely on.", warner(lab.document()))) {
        m_method->setAccessibleName("Encoding");
        for (const Method& method : methods())
            if (forestScheme(method))
                m_method->addItem(qs(method.name));
        QToolButton* again = makeButton("Grow again");
        again->setToolTip("With the present settings");
        connect(m_method, &QComboBox::activated, this, [this] { study(); });
        connect(again, &QToolButton::clicked, this, [this] { study(); });
        QLabel* about =
            makeParagraph("Each site is judged by the trees that were grown without it. The encoding has seen all the "
                          "sites, so with few of them the errors under Compare are higher, and fairer.",
                          TextStyle::Body, Tone::Muted);
        QHBoxLayout* top = makeRow({m_method, again, about});
        top->setStretch(2, 1);
        QVBoxLayout* column = makeColumn(this, 0.8, 0.6);
        column->addLayout(top);
        column->addLayout(makeGrid({m_byTrees, m_byMtry, m_margins, m_importance}), 1);
    }

private:
    void forget() override {
        for (Plot* plot : {m_byTrees, m_byMtry, m_margins, m_importance})
            plot->present({}, {}, {});
    }

    void study() override {
        forget();
        const Method* method = &methodNamed(m_method->currentText().toStdString());
        const auto work = [method](const Lab::Sites& sites, const MethodSettings& settings, const Progress& progress) {
            return studyForest(*method, sites->windows, settings, progress);
        };
        lab().run(this, "Study " + qs(method->name), work, [this, method](const ForestStudy& result) {
            if (m_method->currentText() == qs(method->name))
                present(result);
        });
    }

    void present(const ForestStudy& result) {
        std::vector<Series> curves;
        Series last{"After the last tree", &Colors::accent, Series::Look::Dots};
        for (const ForestStudy::Trial& trial : result.trials) {
            Series curve{QString("mtry %1").arg(trial.mtry), seriesColor(curves.size())};
            for (const float error : trial.errors)
                curve.points << QPointF(static_cast<double>(curve.points.size() + 1), 100 * error);
            last.points << QPointF(trial.mtry, curve.points.back().y());
            curves.push_back(std::move(curve));
        }
        m_byTrees->present({"Trees"}, {"Out-of-bag error (%)"}, curves);
        m_byMtry->present({"Features tried at each split"}, {"Out-of-bag error (%)"}, {last});
        m_byMtry->setMarkers({{static_cast<double>(result.mtry)}});

        std::array<std::vector<float>, 2> margins;
        for (std::size_t site = 0; site < result.margins.size(); ++site)
            margins[lab().sites()->windows.truth[site]].push_back(result.margins[site]);
        m_margins->present({"Votes for the right class, less those against", 1, -1}, {"Sites (%)"},
                           {{"True sites", &Colors::accent, Series::Look::Bars, histogram(margins[1], -1, 1, 20)},
                            {"False sites", &Colors::neutral, Series::Look::Bars, histogram(margins[0], -1, 1, 20)}});
        Series importance{"Share of all splits", &Colors::accent, Series::Look::Bars};
        for (int pair = 0; pair < std::ssize(result.importance); ++pair)
            importance.points << QPointF(result.flanks.label(pair), 100 * result.importance[pair]);
        m_importance->present({"Position of the pair's first base"}, {"Fall in impurity (%)"}, {importance});
    }

    QComboBox* m_method;
    Plot* m_byTrees;
    Plot* m_byMtry;
    Plot* m_margins;
    Plot* m_importance;
};

class SweepPage final : public LabPage {
public:
    explicit SweepPage(Lab& lab)
        : LabPage(lab),
          m_mcc(new Plot("MCC", "At the cutoff of 0.5, for windows of 7 to 61 bases.", warner(lab.document()))),
          m_auroc(new Plot("auROC", "Over all cutoffs, for windows of 7 to 61 bases.", warner(lab.document()))) {
        QVBoxLayout* column = makeColumn(this, 0.8, 0.6);
        column->addWidget(
            makeParagraph("The brunak network for each width of window and number of hidden units, "
                          "cross-validated in three folds. A wider window sees more, but needs more sites.",
                          TextStyle::Body, Tone::Muted));
        column->addLayout(makeGrid({m_mcc, m_auroc}), 1);
    }

private:
    void forget() override { present({}); }
    void study() override {
        const auto work = [](const Lab::Sites& sites, const MethodSettings& settings, const Progress& progress) {
            return sweepBrunak(sites->windows, settings.seed, progress);
        };
        lab().run(this, "Sweep the networks", work, [this](const std::vector<SweepPoint>& points) { present(points); });
    }

    void present(std::span<const SweepPoint> points) {
        for (const auto& [plot, title, measure] :
             {std::tuple(m_mcc, "MCC", &SweepPoint::mcc), std::tuple(m_auroc, "auROC", &SweepPoint::auroc)}) {
            std::vector<Series> curves;
            double lowest = 1;
            for (const SweepPoint& point : points) {
                const QString name = QString("%1 hidden").arg(point.hidden);
                if (curves.empty() || curves.back().name != name)
                    curves.push_back({name, seriesColor(curves.size()), Series::Look::Dots});
                curves.back().points << QPointF(point.window, point.*measure);
                lowest = std::min(lowest, point.*measure);
            }
            plot->present({"Window (bases)", 64}, {title, 1, lowest - 0.3 * (1 - lowest) - 0.001}, curves);
        }
    }

    Plot* m_mcc;
    Plot* m_auroc;
};

} // namespace

QWidget* makeForestPage(Lab& lab) {
    return new ForestPage(lab);
}

QWidget* makeSweepPage(Lab& lab) {
    return new SweepPage(lab);
}

} // namespace gw::ui
