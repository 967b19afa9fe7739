#include "ui/workspaces/motifs/background_pages.h"

#include "core/io/locus_text.h"
#include "core/seq/alphabet.h"
#include "core/workflows/motif/comparison_table.h"
#include "core/workflows/motif/contrast.h"
#include "ui/browser/navigator.h"
#include "ui/document/output.h"
#include "ui/plots/heat_map.h"
#include "ui/plots/plot.h"
#include "ui/theme/text.h"

#include <QTimer>

namespace gw::ui {
namespace {

using namespace motif;
using Figure = double AccuracyPoint::*;
using Look = Series::Look;

const Axis thresholdAxis{"Threshold on the weight (nats)"};

/// Zeros are left out where they mean that there is no hit, or cannot be drawn.
QList<QPointF> curveOf(const AccuracyProfile& profile, Figure figure) {
    const bool keepZeros = figure == &AccuracyPoint::accuracy || figure == &AccuracyPoint::sensitivity;
    QList<QPointF> points;
    for (const AccuracyPoint& point : profile.points)
        if (keepZeros || point.*figure > 0)
            points << QPointF(point.threshold, point.*figure);
    while (points.size() > 1 && points[points.size() - 2].y() == 0 && points.back().y() == 0)
        points.removeLast();
    return points;
}

/// Calls `visit(trial, colour)` for those that are side by side.
template <class Visit>
void forEachShown(const BackgroundComparer& comparer, Visit visit) {
    for (std::size_t place = 0; place < comparer.shown().size(); ++place)
        visit(comparer.comparison()->trials[comparer.shown()[place]], seriesColor(place));
}

/// A curve of `solid` for each trial, and a dashed one of `dashed`, if that is given.
BackgroundPage makeCurvePage(const PageContext& context, const QString& title, const Axis& axis, Figure solid,
                             Figure dashed) {
    auto* plot = new Plot(title, "No hit has a weight of 0 or more.", warner(context.document()));
    return {plot, [=, &comparer = context.comparer] {
                const bool single = comparer.comparison()->studies.size() == 1;
                std::vector<Series> series;
                std::vector<Marker> markers;
                bool controlled = false;
                forEachShown(comparer, [&](const Trial& trial, QColor Colors::* color) {
                    series.push_back({trialName(trial), color, Look::Line, curveOf(trial.median, solid)});
                    if (dashed)
                        series.push_back({{}, color, Look::Dashes, curveOf(trial.median, dashed)});
                    if (!trial.controls.empty() && solid == &AccuracyPoint::accuracy) {
                        series.push_back({{}, color, Look::Dashes, curveOf(trial.medianControl, solid)});
                        controlled = true;
                    }
                    if (single && trial.median.best.*solid > 0)
                        markers.push_back({trial.median.best.threshold, trial.median.best.*solid, color});
                });
                plot->setTitle(dotted({title, single ? "" : "medians", controlled ? "dashed: columns permuted" : ""}));
                plot->present(thresholdAxis, axis, std::move(series));
                plot->setMarkers(std::move(markers));
            }};
}

BackgroundPage makeAccuracyPage(const PageContext& context) {
    return makeCurvePage(context, "Accuracy profiles", {"√(sensitivity × PPV)"}, &AccuracyPoint::accuracy, nullptr);
}

BackgroundPage makeSensitivityPage(const PageContext& context) {
    return makeCurvePage(context, "Sensitivity, and PPV dashed", {"Share", 1.03}, &AccuracyPoint::sensitivity,
                         &AccuracyPoint::ppv);
}

BackgroundPage makeFalseHitPage(const PageContext& context) {
    return makeCurvePage(context, "Hits that match no site", {.title = "False hits per Mb", .logarithmic = true},
                         &AccuracyPoint::falsePerMb, nullptr);
}

BackgroundPage makeScorePage(const PageContext& context) {
    auto* plot = new Plot("Observed scores, and the theoretical ones dashed", "No hit has a weight of 0 or more.",
                          warner(context.document()));
    return {
        plot, [plot, &comparer = context.comparer, &request = requestOf(plot)] {
            const auto work = [comparison = comparer.comparison(), shown = comparer.shown()](const Progress& progress) {
                std::vector<Series> series;
                for (std::size_t place = 0; place < shown.size(); ++place) {
                    const Trial& trial = comparison->trials[shown[place]];
                    constexpr Figure share = &AccuracyPoint::hitsPerSegment;
                    series.push_back({trialName(trial), seriesColor(place), Look::Line, curveOf(trial.median, share)});
                    series.push_back(
                        {{},
                         seriesColor(place),
                         Look::Dashes,
                         curveOf(expectedProfile(comparison->studies, trial, comparison->evaluation, progress),
                                 share)});
                }
                return series;
            };
            request = comparer.shelf().document().jobs().request(work, [plot](std::vector<Series> series) {
                plot->present({"Weight (nats)"}, {.title = "Share that reach it", .logarithmic = true},
                              std::move(series));
            });
        }};
}

HeatTable transitionTable(const Genome& genome, const Comparison& comparison, const std::vector<std::size_t>& shown) {
    int order = 0;
    for (const std::size_t index : shown)
        order = std::max(order, comparison.trials[index].order());
    HeatTable table{.corner = order > 0 ? "After" : "", .decimals = 2};
    for (Word context = 0; context < wordCount(order); ++context)
        table.columns << (order > 0 ? qs(spell(context, order)) : "Anywhere");
    for (const std::size_t index : shown) {
        const Trial& trial = comparison.trials[index];
        const Background& background = *trial.backgrounds.front();
        const MarkovChain chain = typicalChain(genome, comparison.studies.front(), background);
        const auto steps = chain.steps(order);
        const QString source = qs(describe(background)) + (background.window ? ", around the first site" : "");
        for (Base base = 0; base < 4; ++base) {
            const QChar letter("ACGT"[base]);
            table.rows << (base == 0 ? trialName(trial) + "   " : "") + letter;
            for (Word context = 0; context < wordCount(order); ++context) {
                const double probability = steps[(4 * context + base) % steps.size()].probability;
                const QString after = chain.order() > 0 ? " after " + table.columns[context].right(chain.order()) : "";
                table.cells.push_back(
                    {probability, letter + after + ": " + decimalText(probability, 3) + '\n' + source});
            }
        }
    }
    return table;
}

BackgroundPage makeTransitionPage(const PageContext& context) {
    auto* map = new HeatMap("The probability of each base after those before it", warner(context.document()));
    return {map, [map, &comparer = context.comparer, &document = context.document(), &request = requestOf(map)] {
                request = document.jobs().request(
                    [project = document.project(), comparison = comparer.comparison(), shown = comparer.shown()](
                        const Progress&) { return transitionTable(*project->genome(), *comparison, shown); },
                    std::bind_front(&HeatMap::present, map));
            }};
}

std::vector<Series> gcSeries(const Project& project, Locus locus, const Comparison& comparison,
                             const std::vector<std::size_t>& shown) {
    const auto along = [&](Position window) {
        QList<QPointF> points;
        for (const auto [position, share] : gcAlong(project, locus, window))
            points << QPointF(position / 1000, 100 * share);
        return points;
    };
    const auto level = [&](PerBase shares) {
        const double percent = 100 * (shares[baseC] + shares[baseG]) / (shares[0] + shares[1] + shares[2] + shares[3]);
        return QList<QPointF>{{static_cast<double>(locus.range.start) / 1000, percent},
                              {static_cast<double>(locus.range.end) / 1000, percent}};
    };
    std::vector<Series> series;
    bool windowed = false;
    for (std::size_t place = 0; place < shown.size(); ++place) {
        const Trial& trial = comparison.trials[shown[place]];
        const Background& background = *trial.backgrounds.front();
        windowed |= background.window.has_value();
        series.push_back(
            {trialName(trial), seriesColor(place), Look::Line,
             background.window ? along(background.window->length) : level(background.chain.composition())});
    }
    if (!windowed)
        series.insert(series.begin(), {"sequence", &Colors::neutral, Look::Line, along(100)});
    PerBase counts{};
    for (const PerBase& column : comparison.studies.front().matrix.counts)
        std::ranges::transform(counts, column, counts.begin(), std::plus());
    if (comparison.studies.size() == 1)
        series.push_back({"matrix", &Colors::neutral, Look::Dashes, level(counts)});
    return series;
}

BackgroundPage makeGcPage(const PageContext& context) {
    auto* plot = new Plot("GC content", "Reading the sequence in the browser's view…", warner(context.document()));
    const auto present = [plot, context, &request = requestOf(plot)] {
        if (!context.comparer.comparison())
            return;
        Document& document = context.document();
        const Locus locus = context.navigator.destination().locus();
        request = document.jobs().request(
            [locus, project = document.project(), comparison = context.comparer.comparison(),
             shown = context.comparer.shown()](const Progress&) {
                return gcSeries(*project, locus, *comparison, shown);
            },
            [plot, locus, &document](std::vector<Series> series) {
                plot->setTitle("GC content of " + qs(formatLocus(document.genome(), locus)) + ", the browser's view");
                plot->present({"Position (kb)", static_cast<double>(locus.range.end) / 1000,
                               static_cast<double>(locus.range.start) / 1000},
                              {"GC (%)", 100}, std::move(series));
            });
    };
    auto* rest = new QTimer(plot);
    rest->setSingleShot(true);
    rest->callOnTimeout(plot, [=] {
        if (plot->isVisible())
            present();
    });
    QObject::connect(&context.navigator, &Navigator::moved, rest, [rest] { rest->start(120); });
    return {plot, present};
}

} // namespace

Request& requestOf(QWidget* widget) {
    struct Holder : QObject {
        using QObject::QObject;
        Request request;
    };
    return (new Holder(widget))->request;
}

std::span<const BackgroundPageKind> backgroundPages() {
    static constexpr BackgroundPageKind kinds[] = {{"Accuracy", makeAccuracyPage},
                                                   {"Sn, PPV", makeSensitivityPage},
                                                   {"Scores", makeScorePage},
                                                   {"False hits", makeFalseHitPage},
                                                   {"Changes", makeChangePage},
                                                   {"Transitions", makeTransitionPage},
                                                   {"GC", makeGcPage},
                                                   {"Table", makeTablePage}};
    return kinds;
}

QString outcomeText(const AccuracyPoint& best) {
    return "accuracy " + decimalText(best.accuracy, 3) + " at weight ≥ " + QString::number(best.threshold, 'g', 4);
}

} // namespace gw::ui
