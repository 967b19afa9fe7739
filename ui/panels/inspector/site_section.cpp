#include "ui/browser/navigator.h"
#include "ui/document/advisor.h"
#include "ui/panels/inspector/section.h"
#include "ui/panels/inspector/site_card.h"
#include "ui/panels/row_view.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

class SiteSection final : public Section {
public:
    explicit SiteSection(const PanelContext& context)
        : Section(context, Change::Scores), m_card(new SiteCard(document())),
          m_table(new RowView(
              "Rival sites",
              {{"Site", 0, Qt::AlignLeft, "The exon's base beside the site"},
               {"Bits", 3.7, Qt::AlignRight, "What the site adds to a gene's log-odds against intergenic sequence"},
               {"Post.", 3.2, Qt::AlignRight, "The posterior probability that a gene uses it"},
               {"Reads", 3.7, Qt::AlignRight, "RNA-seq reads spliced here"},
               {"Protein", 5.4, Qt::AlignRight, "What becomes of the protein if only this site moves"}},
              [this](int row, int column) { return cellOf(m_rivals[row], column); },
              [this](int row) { choose(row); })) {
        m_table->fitRows(5);
        m_table->setFont(ui::font(TextStyle::Small));
        column()->addWidget(m_card);
        column()->addSpacing(em(0.3));
        column()->addWidget(makeLabel("Why here, and what else?", TextStyle::Heading));
        column()->addWidget(m_table);
        column()->addLayout(makeRow({button("pin.force", "Pin and re-predict", ButtonStyle::Primary),
                                     button("site.move", "Move"), button("pin.forbid", "Forbid")}));
    }

private:
    bool present(const Selection& selection) override {
        if (!selection.site)
            return false;
        m_card->present(selection.sequence, *selection.site);
        // A site with no gene keeps its list while the user walks through it.
        const auto listed = [&] { return std::ranges::find(m_rivals, selection.site->cut, &Rival::cut); };
        if (!m_choosing) {
            m_rivals = document().advisor().rivals(selection);
            if (listed() == m_rivals.end()) {
                const std::optional<ScoredSite> score = document().advisor().score(*selection.site);
                m_rivals.push_back({selection.site->cut, score ? std::optional(score->bits) : std::nullopt,
                                    score ? score->posterior : 0});
            }
        }
        m_site = *selection.site;
        m_scored = document().advisor().region() != nullptr;
        m_table->setRowCount(m_rivals.size());
        m_table->showChosen(listed() - m_rivals.begin());
        return true;
    }

    Cell cellOf(const Rival& rival, int column) const {
        const Cell none{"–", Tone::Muted};
        switch (column) {
        case 0:
            return {rangeText(siteBase({m_site.kind, m_site.strand, rival.cut}))};
        case 1:
            return rival.bits ? Cell{decimalText(*rival.bits, 1)} : none;
        case 2:
            return m_scored ? Cell{decimalText(rival.posterior, 2)} : none;
        case 3:
            return rival.reads > 0 ? Cell{countText(rival.reads)} : none;
        default:
            return rival.effect ? Cell{qs(rival.effect->text), rival.effect->intact ? Tone::Normal : Tone::Bad} : none;
        }
    }

    void choose(int row) {
        Selection selection = document().selection();
        selection.site->cut = m_rivals[row].cut;
        m_choosing = true;
        document().select(selection);
        m_choosing = false;
        navigator().bringIntoView({selection.sequence, siteBase(*selection.site)});
    }

    SiteCard* m_card;
    RowView* m_table;
    std::vector<Rival> m_rivals;
    SiteLocation m_site;
    bool m_scored = false;
    bool m_choosing = false;
};

} // namespace

Section* makeSiteSection(const PanelContext& context) {
    return new SiteSection(context);
}

} // namespace gw::ui
