#include "ui/browser/navigator.h"
#include "ui/panels/lists.h"
#include "ui/panels/row_view.h"
#include "ui/theme/text.h"

#include <QFileInfo>

namespace gw::ui {
namespace {

class ProblemPanel final : public QWidget {
public:
    ProblemPanel(const PanelContext& context, std::function<void(std::size_t)> onCount)
        : m_document(context.document), m_onCount(std::move(onCount)), m_clear(makeButton("Clear", ButtonStyle::Link)),
          m_list(new RowView(
              "Problems", {{"File", 12}, {"Line", 5, Qt::AlignRight}, {"What was repaired or skipped"}},
              [this](int row, int column) { return cellOf(m_report[row], column); },
              [this, &navigator = context.navigator](int row) {
                  if (m_report[row].locus)
                      navigator.frame(*m_report[row].locus);
              })) {
        m_list->setPlaceholder("Every repair made and record skipped while reading your files is listed here. "
                               "There are none.");
        QHBoxLayout* row = makeRow({m_list});
        row->addWidget(m_clear, 0, Qt::AlignTop);
        makeColumn(this, 0.6, 0)->addLayout(row);
        connect(m_clear, &QToolButton::clicked, this, [this] {
            m_document.modify("Clear the problems", [](Project& project, const Progress&) { project.clearReport(); });
        });
        m_document.listen(this, Change::Contents, [this] { read(); });
        read();
    }

private:
    static Cell cellOf(const Problem& problem, int column) {
        if (column == 0)
            return {QFileInfo(qs(problem.file)).fileName(), Tone::Muted, qs(problem.file)};
        return column == 1 ? Cell{problem.line > 0 ? countText(problem.line) : QString(), Tone::Muted}
                           : Cell{capitalised(qs(problem.message))};
    }

    void read() {
        m_request =
            m_document.jobs().request([project = m_document.project()](const Progress&) { return project->report(); },
                                      [this](Report report) {
                                          m_report = std::move(report);
                                          m_list->setRowCount(m_report.size());
                                          m_clear->setVisible(!m_report.empty() && m_document.writable());
                                          m_onCount(m_report.size());
                                      });
    }

    Document& m_document;
    std::function<void(std::size_t)> m_onCount;
    Report m_report;
    QToolButton* m_clear;
    RowView* m_list;
    Request m_request;
};

} // namespace

QWidget* makeProblemPanel(const PanelContext& context, std::function<void(std::size_t)> onCount) {
    return new ProblemPanel(context, std::move(onCount));
}

} // namespace gw::ui
