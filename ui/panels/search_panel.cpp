#include "ui/panels/search_panel.h"

#include "core/io/locus_text.h"
#include "ui/browser/navigator.h"
#include "ui/theme/text.h"

#include <QPointer>

namespace gw::ui {
namespace {

constexpr std::size_t mostMatches = 10'000;
constexpr std::size_t shortestPattern = 3;

} // namespace

SearchPanel::SearchPanel(const PanelContext& context)
    : m_document(context.document), m_navigator(context.navigator), m_text(new QLineEdit),
      m_summary(makeLabel({}, TextStyle::Small, Tone::Muted)),
      m_list(new RowView(
          "Matches", {{"Match"}, {"Place"}, {"Strand", 8}}, [this](int row, int column) { return cellAt(row, column); },
          [this](int row) { m_document.attempt([&] { visit(row); }); })) {
    m_text->setAccessibleName("Search");
    m_text->setPlaceholderText("Part of a name, or bases such as TATAWAWR");
    m_list->setPlaceholder("Type above and press Enter. Bases may be IUPAC codes, and are sought on both strands.");
    setFocusProxy(m_text);
    QVBoxLayout* column = makeColumn(this, 0.6, 0.4);
    column->addLayout(makeRow({m_text, m_summary}));
    column->addWidget(m_list);
    connect(m_text, &QLineEdit::returnPressed, this, [this] { search(m_text->text()); });
}

void SearchPanel::search(const QString& text) {
    m_text->setText(text);
    if (text.trimmed().isEmpty())
        return;
    m_document.jobs().start(
        "Search for " + text.left(40),
        [project = m_document.project(), wanted = text.trimmed().toStdString()](const Progress& progress) {
            Results results{project->findNames(wanted, mostMatches), {}};
            if (wanted.size() >= shortestPattern && isSequencePattern(wanted))
                results.bases = findSequence(*project->genome(), wanted, mostMatches, progress);
            return results;
        },
        [this, alive = QPointer(this)](Results results) {
            if (!alive)
                return;
            m_list->setRowCount(0);
            m_results = std::move(results);
            const std::size_t count = m_results.names.size() + m_results.bases.size();
            const bool cut = std::max(m_results.names.size(), m_results.bases.size()) == mostMatches;
            m_summary->setText((cut ? "The first " : "") + countText(static_cast<std::int64_t>(count), "result"));
            m_list->setRowCount(count);
            m_list->setPlaceholder("Nothing matches.");
        });
}

Cell SearchPanel::cellAt(std::size_t row, int column) const {
    const bool named = row < m_results.names.size();
    const SequenceMatch match = named ? SequenceMatch{m_results.names[row].gene.locus, m_results.names[row].gene.strand}
                                      : m_results.bases[row - m_results.names.size()];
    if (column > 0)
        return {column == 1 ? qs(formatLocus(m_document.genome(), match.locus)) : strandText(match.strand),
                Tone::Muted};
    if (!named)
        return {lengthText(match.locus.range.length()) + " of sequence"};
    const GeneSetInfo* set = m_document.geneSet(m_results.names[row].gene.set);
    return {dotted({qs(m_results.names[row].name), set ? qs(set->name) : QString()})};
}

void SearchPanel::visit(std::size_t row) {
    if (row >= m_results.names.size()) {
        const Locus locus = m_results.bases[row - m_results.names.size()].locus;
        m_document.setMark(locus);
        m_navigator.frame(locus);
    } else if (std::optional<StoredGene> gene = m_document.project()->gene(m_results.names[row].gene.key)) {
        m_document.select(Selection::ofGene(*gene));
        m_navigator.frame(gene->gene.locus());
    }
}

} // namespace gw::ui
