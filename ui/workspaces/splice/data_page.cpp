#include "core/splice/similarity.h"
#include "ui/document/output.h"
#include "ui/panels/row_view.h"
#include "ui/plots/logo_view.h"
#include "ui/plots/plot.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/splice/lab_page.h"

#include <numeric>

namespace gw::ui {
namespace {

using namespace splice;

struct Overview {
    std::array<Logo, 2> logos; ///< Of false and true sites.
    Similarity similarity;
};

Overview overviewOf(const Lab::Sites& data, const MethodSettings&, const Progress& progress) {
    const SiteWindows& all = data->windows;
    requireBothClasses(all, 2, "a comparison");
    Overview overview;
    const SiteWindows shown = all.subset(all.indices(), shownFlanks(all.kind).within(all.flanks));
    for (std::size_t site = 0; site < shown.size(); ++site)
        overview.logos[shown.truth[site]].counts.add(shown.letters(site));
    overview.logos[0].cut = overview.logos[1].cut = shown.flanks.before;
    overview.similarity =
        similarityOf(all.subset(all.indices(), data->census ? SiteChoice().flanks : all.flanks), progress);
    return overview;
}

QString nameOf(const Likeness& likeness) {
    return QString("%1 to %2").arg(likeness.ofTrue ? "True" : "False", likeness.toTrue ? "true" : "false");
}

class DataPage final : public LabPage {
public:
    explicit DataPage(Lab& lab)
        : LabPage(lab),
          m_true(new LogoView("True sites", "What the true sites have in common.", warner(lab.document()))),
          m_false(new LogoView("False sites", "What the false sites have in common.", warner(lab.document()))),
          m_closest(
              new Plot("Most alike other window", "Near-copies flatter a cross-validation.", warner(lab.document()))) {
        const auto right = Qt::AlignRight;
        m_table = new RowView("Similarity",
                              {{"Windows"},
                               {"Mean", 4.6, right, "Identity over all pairs"},
                               {"Closest", 5, right, "The mean identity with the most alike other window"},
                               {"Similar", 5, right, "The share of pairs that are at least 60% identical"},
                               {"Copies", 4.8, right, "Windows that repeat an earlier one"}},
                              [this](int row, int column) { return cell(m_similarity.pairs[row], column); }, {});
        m_table->setPlaceholder("How alike the windows are, within each class and between the two.");
        makeColumn(this, 0.8, 0)
            ->addLayout(makeGrid({m_true, m_false, m_closest, makeCard("Similarity", {}, m_table)}));
    }

private:
    void forget() override { present({}); }
    void study() override {
        lab().run(this, "Compare the windows", overviewOf, [this](Overview overview) { present(std::move(overview)); });
    }

    void present(Overview overview) {
        m_false->present(overview.logos[0]);
        m_true->present(overview.logos[1]);
        m_table->setRowCount(0);
        m_similarity = std::move(overview.similarity);
        m_table->setRowCount(m_similarity.pairs.size());
        std::vector<Series> series;
        for (const Likeness& likeness : m_similarity.pairs) {
            QList<QPointF> points = histogram(likeness.closest, 0.2, 1, 28);
            for (QPointF& point : points)
                point.rx() *= 100;
            series.push_back({nameOf(likeness), seriesColor(series.size()),
                              likeness.ofTrue == likeness.toTrue ? Series::Look::Line : Series::Look::Dashes, points});
        }
        m_closest->present({"Identity (%)", 100, 20}, {"Windows (%)"}, series);
    }

    Cell cell(const Likeness& likeness, int column) const {
        const auto mean = [](const std::vector<float>& values) {
            return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
        };
        switch (column) {
        case 0:
            return {nameOf(likeness)};
        case 1:
            return {percentText(likeness.meanIdentity)};
        case 2:
            return {percentText(mean(likeness.closest))};
        case 3:
            return {percentText(mean(likeness.similar), 2)};
        default:
            return {likeness.ofTrue == likeness.toTrue ? countText(m_similarity.duplicates[likeness.ofTrue])
                                                       : QString()};
        }
    }

    LogoView* m_true;
    LogoView* m_false;
    Plot* m_closest;
    RowView* m_table = nullptr;
    Similarity m_similarity;
};

} // namespace

QWidget* makeDataPage(Lab& lab) {
    return new DataPage(lab);
}

} // namespace gw::ui
