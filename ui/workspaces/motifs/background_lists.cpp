#include "ui/workspaces/motifs/background_pages.h"

#include "core/io/locus_text.h"
#include "core/seq/alphabet.h"
#include "core/workflows/motif/comparison_table.h"
#include "core/workflows/motif/contrast.h"
#include "ui/browser/navigator.h"
#include "ui/document/output.h"
#include "ui/panels/row_view.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"

namespace gw::ui {

using namespace motif;

BackgroundPage makeChangePage(const PageContext& context) {
    struct Listed {
        std::shared_ptr<const Comparison> comparison;
        std::vector<HitChange> changes;
    };
    const auto listed = std::make_shared<Listed>();
    Document& document = context.document();
    const auto cellAt = [listed, &document](int row, int column) -> Cell {
        const HitChange& change = listed->changes[row];
        const Tone tone = change.appears == change.known ? Tone::Good : Tone::Bad;
        switch (column) {
        case 0:
            return {QString(change.appears ? "+ " : "− ") + (change.known ? "site" : "false hit"), tone};
        case 1:
            return {qs(listed->comparison->studies[change.study].matrix.label())};
        case 2:
            return {qs(formatLocus(document.genome(), change.locus)) + (change.strand == Strand::Plus ? " +" : " −")};
        default:
            return {decimalText(change.weight, 1)};
        }
    };
    auto* rows =
        new RowView("Hits that change", {{"Change", 6.5}, {"Matrix", 7}, {"Place"}, {"Weight", 4.5, Qt::AlignRight}},
                    cellAt, [](int) {});
    for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated})
        QObject::connect(rows, signal, rows,
                         [=](const QModelIndex& index) { context.visit(listed->changes[index.row()].locus); });
    QLabel* summary = makeParagraph();
    summary->setObjectName("hit-changes");
    const auto show = [=](const Listed& found, const QString& between) {
        *listed = found;
        const auto count = [&](bool appears, bool known) {
            return countText(std::ranges::count_if(
                listed->changes, [&](auto& change) { return change.appears == appears && change.known == known; }));
        };
        summary->setText(between +
                         QString(": of the hits on sites, %1 appear and %2 vanish; of the false ones, %3 and %4.")
                             .arg(count(true, true), count(false, true), count(true, false), count(false, false)));
        rows->setRowCount(listed->changes.size());
    };
    const auto present = [=, &comparer = context.comparer, &document, &request = requestOf(rows)] {
        const auto comparison = comparer.comparison();
        const Trial &first = comparison->trials[comparer.shown().front()],
                    &last = comparison->trials[comparer.shown().back()];
        rows->setRowCount(0);
        rows->setPlaceholder(&first == &last ? "Pick a second background in the heat map."
                                             : "Both accept the same hits.");
        request = document.jobs().request(
            [comparison, &first, &last, project = document.project()](const Progress& progress) {
                return Listed{comparison, changedHits(*project->genome(), comparison->studies, first, last,
                                                      comparison->evaluation.scoring, progress)};
            },
            [show, between = "From " + trialName(first) + " to " + trialName(last) +
                             ", each at its best threshold"](const Listed& found) { show(found, between); });
    };
    const auto [card, column] = makeCard(0.7, 0.2);
    column->addWidget(summary);
    column->addWidget(rows, 1);
    return {card, present};
}

BackgroundPage makeTablePage(const PageContext& context) {
    struct Row {
        const Study* study;
        const Trial* trial;
        const AccuracyPoint* best;
    };
    const auto held = std::make_shared<std::pair<std::shared_ptr<const Comparison>, std::vector<Row>>>();
    const auto cellAt = [held](int row, int column) -> Cell {
        const auto& [study, trial, best] = held->second[row];
        return {std::array{study ? qs(study->matrix.label()) : "Median", trialName(*trial),
                           decimalText(best->threshold, 1), decimalText(best->sensitivity, 2),
                           decimalText(best->ppv, 2), decimalText(best->accuracy, 3),
                           countText(std::llround(best->falsePerMb))}[column]};
    };
    const auto figure = [](const char* title, double width) { return Column{title, width, Qt::AlignRight}; };
    auto* rows = new RowView("Best thresholds",
                             {{"Matrix", 6.5},
                              {"Background"},
                              figure("Weight", 4),
                              figure("Sn", 3.4),
                              figure("PPV", 3.4),
                              figure("Accuracy", 5),
                              figure("False/Mb", 5)},
                             cellAt, {});
    QToolButton* save = makeButton("Export all…", ButtonStyle::Link);
    QObject::connect(save, &QToolButton::clicked, rows, [=, &document = context.document()] {
        saveInBackground(document, rows, {"Export the comparison", "backgrounds", {"Table (*.tsv)"}},
                         [comparison = held->first](std::ostream& out, const Progress&) {
                             writeComparison(out, comparison->studies, comparison->trials, false);
                         });
    });
    const auto present = [=, &comparer = context.comparer] {
        *held = {comparer.comparison(), {}};
        const std::vector<Study>& studies = held->first->studies;
        const std::vector<Trial>& trials = held->first->trials;
        if (studies.size() > 1)
            for (const std::size_t shown : comparer.shown())
                held->second.push_back({nullptr, &trials[shown], &trials[shown].median.best});
        for (std::size_t index = 0; index < studies.size(); ++index)
            for (const std::size_t shown : comparer.shown())
                held->second.push_back({&studies[index], &trials[shown], &trials[shown].profiles[index].best});
        rows->setRowCount(held->second.size());
    };
    return {makeCard("At each best threshold", {save}, rows), present};
}

} // namespace gw::ui
