#include "core/io/locus_text.h"
#include "ui/browser/navigator.h"
#include "ui/panels/filtered_panel.h"
#include "ui/panels/lists.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

class GenePanel final : public FilteredPanel {
public:
    explicit GenePanel(const PanelContext& context)
        : FilteredPanel(context, Change::WorkingSet | Change::Edit, "gene",
                        {{"Name"}, {"Length", 5, Qt::AlignRight}, {"Posterior", 5, Qt::AlignRight}},
                        makeWorkingSetBox(context.document)) {
        document().listen(this, Change::Selection, [this] { showCurrent(); });
    }

private:
    void refresh() override {
        m_request = document().jobs().request(
            [project = document().project(), set = document().workingSet()](const Progress&) {
                return set ? project->summaries(*set) : std::vector<GeneSummary>{};
            },
            [this](std::vector<GeneSummary> genes) {
                m_genes = std::move(genes);
                setItemCount(m_genes.size());
            });
    }

    std::string_view nameOf(std::size_t item) const override { return m_genes[item].label; }
    bool isCurrent(std::size_t item) const override { return m_genes[item].key == document().selection().key(); }

    Cell cellOf(std::size_t item, int column) const override {
        const GeneSummary& gene = m_genes[item];
        const QString tip = dotted({qs(gene.label), qs(formatLocus(document().genome(), gene.locus)),
                                    strandText(gene.strand), statusText(gene.status)});
        if (column == 2)
            return gene.posterior ? Cell{decimalText(*gene.posterior, 2), toneOfPosterior(*gene.posterior), tip}
                                  : Cell{};
        return column == 0 ? Cell{qs(gene.label), Tone::Normal, tip}
                           : Cell{lengthText(gene.locus.range.length()), Tone::Muted, tip};
    }

    void choose(std::size_t item) override {
        if (std::optional<StoredGene> gene = document().project()->gene(m_genes[item].key)) {
            document().select(Selection::ofGene(std::move(*gene)));
            navigator().frame(m_genes[item].locus);
        }
    }

    std::vector<GeneSummary> m_genes;
    Request m_request;
};

} // namespace

QWidget* makeGenePanel(const PanelContext& context) {
    return new GenePanel(context);
}

} // namespace gw::ui
