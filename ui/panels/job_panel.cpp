#include "ui/panels/lists.h"
#include "ui/panels/row_view.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

Cell outcomeOf(const Jobs::Entry& job) {
    switch (job.state) {
    case Jobs::State::Running:
        return {dotted({job.detail, QString("%1%").arg(qRound(100 * job.fraction))})};
    case Jobs::State::Done:
        return {"Done in " + decimalText(static_cast<double>(job.milliseconds) / 1000, 2) + " s", Tone::Good};
    case Jobs::State::Cancelled:
        return {"Cancelled", Tone::Muted};
    case Jobs::State::Failed:
        break;
    }
    return {capitalised(job.detail), Tone::Bad};
}

} // namespace

QWidget* makeJobPanel(Jobs& jobs) {
    const auto cellAt = [&jobs](int row, int column) {
        const Jobs::Entry& job = jobs.entries().rbegin()[row];
        return column == 0 ? Cell{job.title} : outcomeOf(job);
    };
    auto* list = new RowView("Jobs", {{"Job"}, {"Outcome"}}, cellAt, {});
    list->setPlaceholder("Imports, predictions and exports are listed here as they run.");
    list->setRowCount(jobs.entries().size());
    QObject::connect(&jobs, &Jobs::changed, list, [list, &jobs] { list->setRowCount(jobs.entries().size()); });
    auto* panel = new QWidget;
    makeColumn(panel, 0.6, 0)->addWidget(list);
    return panel;
}

} // namespace gw::ui
