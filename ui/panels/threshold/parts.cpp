#include "ui/panels/threshold/parts.h"

#include "ui/document/output.h"
#include "ui/theme/text.h"

#include <QLocale>

#include <cmath>

namespace gw::ui {

std::function<void(const QString&)> ThresholdPart::warner() const {
    return ui::warner(m_view.document());
}

Plot* ThresholdPart::makePlot(const QString& title, const QString& purpose) const {
    return new Plot(title, purpose, warner(), Plot::Size::Compact);
}

std::pair<double, double> usefulRange(const RankedSet& ranked) {
    const ScoreCurve& curve = ranked.curve();
    const double start = ranked.set().startingThreshold.value_or(curve.highest()),
                 high = std::max(start, curve.highest());
    double low = start;
    const auto reach = [&](const std::vector<float>& bestFirst, std::size_t oneIn) {
        if (!bestFirst.empty())
            low = std::min<double>(low, bestFirst[bestFirst.size() - 1 - bestFirst.size() / oneIn]);
    };
    reach(curve.trueScores(), 500);
    reach(curve.falseScores(), curve.falseScores().size() > 10 * curve.trueScores().size() + 1000 ? 5 : 500);
    return low < high ? std::pair(low, high) : std::pair(low - 0.5, low + 0.5);
}

double usefulStep(const RankedSet& ranked) {
    const auto [low, high] = usefulRange(ranked);
    return std::pow(10, std::floor(std::log10((high - low) / 80)));
}

QString thresholdText(double threshold) {
    return QString::number(threshold, 'g', QLocale::FloatingPointShortest).replace('-', "−");
}

int areaDecimals(double area) {
    return area > 0.995 ? 4 : 3;
}

QString pluralOf(const ScoredSet& set) {
    return capitalised(qs(set.noun)) + 's';
}

} // namespace gw::ui
