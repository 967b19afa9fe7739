#include "core/workflows/model_scores.h"
#include "ui/browser/navigator.h"
#include "ui/document/advisor.h"
#include "ui/document/predictor.h"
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
          m_percentile(makeParagraph({}, TextStyle::Small, Tone::Muted)),
          m_table(new RowView(
              "Rival sites",
              {{"Site", 0, Qt::AlignLeft, "The exon's base beside the site"},
               {"Bits", 3.7, Qt::AlignRight, "What the site adds to a gene's log-odds against intergenic sequence"},
               {"Post.", 3, Qt::AlignRight, "The posterior probability that a gene uses it"},
               {"Reads", 3.5, Qt::AlignRight, "RNA-seq reads spliced here"},
               {"Protein", 5.4, Qt::AlignRight, "What becomes of the protein if only this site moves"}},
              [this](int row, int column) { return cellOf(m_rivals[row], column); },
              [this](int row) { choose(row); })) {
        m_table->fitRows(5);
        m_table->setTextElideMode(Qt::ElideLeft); // Rivals differ in their last digits.
        m_table->setFont(ui::font(TextStyle::Small));
        column()->addWidget(m_card);
        m_percentile->setObjectName("site-percentile");
        column()->addWidget(m_percentile);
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
        m_table->setColumnHidden(3, std::ranges::count(m_rivals, 0, &Rival::reads) == std::ssize(m_rivals));
        m_table->setRowCount(m_rivals.size());
        m_table->showChosen(listed() - m_rivals.begin());
        m_percentile->setText(meaningOf(listed()->bits));
        if (m_scored)
            scoreKnownSites();
        return true;
    }

    /// Once for each model, evidence and reference.
    void scoreKnownSites() {
        const std::shared_ptr<const GeneModel> model = document().predictor().model();
        const std::optional<GeneSetId> set = document().referenceFor(0);
        const TrackEvidence& evidence = document().predictor().evidence();
        if (const std::tuple wanted(model, evidence.tracks, set); std::exchange(m_knownOf, wanted) == wanted)
            return;
        m_known = {};
        m_knownRequest = {};
        if (model && set)
            m_knownRequest = document().jobs().request(
                [=, project = document().project()](const Progress& progress) {
                    return scoreTrueSites(*project, *model, evidence.sources, *set, progress);
                },
                [this](std::array<ScoreCurve, 4> known) {
                    m_known = std::move(known);
                    refresh();
                });
    }

    QString meaningOf(std::optional<float> bits) const {
        if (!bits)
            return m_scored ? "The predictor gives it no real chance" : "Scoring…";
        const ScoreCurve& known = m_known[static_cast<int>(m_site.kind)];
        if (known.trueScores().empty())
            return decimalText(*bits, 1) + " bits against intergenic sequence";
        return QString("%1 bits: as high as %2 of %3")
            .arg(decimalText(*bits, 1), percentText(known.percentile(*bits), 0),
                 countText(std::ssize(known.trueScores()), "true " + qs(siteName(m_site.kind))));
    }

    Cell cellOf(const Rival& rival, int column) const {
        const Cell none{"–", Tone::Muted};
        switch (column) {
        case 0:
            return {rangeText(siteBase({m_site.kind, m_site.strand, rival.cut}))};
        case 1:
            return rival.bits ? Cell{decimalText(*rival.bits, 1), Tone::Normal, meaningOf(rival.bits)} : none;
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
    QLabel* m_percentile;
    RowView* m_table;
    std::vector<Rival> m_rivals;
    SiteLocation m_site;
    bool m_scored = false;
    bool m_choosing = false;
    std::array<ScoreCurve, 4> m_known;
    std::tuple<std::shared_ptr<const GeneModel>, std::vector<TrackId>, std::optional<GeneSetId>> m_knownOf;
    Request m_knownRequest;
};

} // namespace

Section* makeSiteSection(const PanelContext& context) {
    return new SiteSection(context);
}

} // namespace gw::ui
