#include "ui/workspaces/profiles/hit_list.h"

#include "core/workflows/profile/reports.h"
#include "ui/document/domains.h"
#include "ui/document/output.h"
#include "ui/panels/row_view.h"
#include "ui/panels/threshold/threshold_panel.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/browser_workspace.h"
#include "ui/workspaces/profiles/forms.h"

namespace gw::ui {
namespace {

Cell cellOf(const Gene& gene, const profile::GeneDomain& found, int column) {
    const auto& [trace, score] = found.domain;
    switch (column) {
    case 0:
        return {qs(gene.label()), Tone::Normal, qs(gene.transcripts[found.isoform].id)};
    case 1:
        return {qs(found.profile->family.name), Tone::Normal, qs(found.profile->family.description)};
    case 2:
        return {decimalText(score.net(), 1)};
    case 3:
        return {qs(profile::powerText(found.log10E))};
    case 4:
        return {rangeText(trace.residues)};
    case 5:
        return {rangeText(trace.nodes)};
    default:
        return {capitalised(qs(describe(found.wholeness))),
                found.wholeness.truncated() ? Tone::Doubtful : Tone::Normal};
    }
}

} // namespace

HitList::HitList(const WorkspaceContext& context)
    : m_context(context),
      m_view(new RowView(
          "Domain hits",
          {{"Gene", 9},
           {"Profile", 9},
           {"Bits", 5, Qt::AlignRight, "Against the usual composition of proteins, less any bias"},
           {"E-value", 6.5, Qt::AlignRight, "Such hits that one protein would get by chance from all the profiles"},
           {"Residues", 7.5, Qt::AlignRight},
           {"Nodes", 7, Qt::AlignRight},
           {"Domain"}},
          [this](int row, int column) { return cellOf(m_rows[row].gene->gene, *m_rows[row].domain, column); },
          [](int) {})),
      m_summary(makeLabel({}, TextStyle::Small, Tone::Muted)),
      m_search(makeButton("Search all genes", ButtonStyle::Primary)) {
    setObjectName("card");
    Document& document = context.document;
    QToolButton* threshold = makeButton("Threshold", ButtonStyle::Link);
    QToolButton* save = makeButton("Export…", ButtonStyle::Link);
    save->setAccessibleName("Export the domains");
    m_summary->setObjectName("domain-summary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* heading = makeRow({makeLabel("Domains in", TextStyle::Heading), makeWorkingSetBox(document), m_summary,
                                    m_search, threshold, save});
    heading->setStretchFactor(m_summary, 1);
    QVBoxLayout* column = makeColumn(this, 0.7, 0.3);
    column->addLayout(heading);
    column->addWidget(m_view);
    m_search->hide();
    m_view->setPlaceholder("Searching the proteins…");

    connect(m_view, &QAbstractItemView::clicked, this, &HitList::visit);
    connect(m_view, &QAbstractItemView::activated, this, &HitList::visit);
    connect(m_search, &QToolButton::clicked, &Domains::of(document), &Domains::searchAll);
    connect(threshold, &QToolButton::clicked, this, [this] {
        m_context.showInBrowser({});
        m_context.browser.thresholdPanel().choose(qs(profile::domainThresholdKey));
    });
    connect(save, &QToolButton::clicked, this, [this, &document] {
        saveInBackground(document, this, {"Export the domains", "domains", {"Table (*.tsv)"}},
                         [found = m_found, genome = document.project()->genome(),
                          least = Domains::of(document).threshold()](std::ostream& out, const Progress&) {
                             writeDomainTable(out, *genome, found, least);
                         });
    });
}

void HitList::present(profile::SetDomains found) {
    m_view->setRowCount(0);
    m_found = std::move(found);
    m_rows.clear();
    const double threshold = Domains::of(m_context.document).threshold();
    for (const auto& [stored, domains] : m_found.genes)
        for (const profile::GeneDomain* domain : distinct(domains))
            if (domain->domain.score.net() >= threshold)
                m_rows.push_back({&stored, domain});
    const auto truncated =
        std::ranges::stable_partition(m_rows, [](Row row) { return row.domain->wholeness.truncated(); }).begin() -
        m_rows.begin();
    m_view->setRowCount(m_rows.size());
    m_view->setPlaceholder(
        m_found.unsearched > 0 ? "These profiles take a while to search. Press Search all genes."
        : m_found.searched == 0
            ? "Predict or import genes, and the domains of their proteins are listed here."
            : "No profile matches these proteins. Add profiles, such as Pfam's, or lower the threshold.");
    m_search->setVisible(m_found.unsearched > 0);
    m_summary->setText(dotted(
        {QString("%1 from %2 bits in %3")
             .arg(countText(std::ssize(m_rows), "domain"), decimalText(threshold, 1),
                  countText(static_cast<std::int64_t>(m_found.searched), "gene")),
         truncated > 0 ? countText(truncated) + " truncated" : "",
         m_found.unsearched > 0 ? countText(static_cast<std::int64_t>(m_found.unsearched)) + " not searched" : ""}));
}

void HitList::visit(const QModelIndex& index) {
    const auto [stored, domain] = m_rows[index.row()];
    const Locus locus = stored->gene.locus();
    m_context.document.select(Selection::ofGene(*stored, domain->isoform));
    m_context.showInBrowser(locus);
}

} // namespace gw::ui
