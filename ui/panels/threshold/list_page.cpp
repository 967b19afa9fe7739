#include "core/workflows/thresholds.h"
#include "ui/panels/row_view.h"
#include "ui/panels/threshold/letter_feed.h"
#include "ui/panels/threshold/parts.h"
#include "ui/theme/text.h"

#include <cmath>

namespace gw::ui {
namespace {

class ListPage final : public ThresholdPart {
public:
    explicit ListPage(ThresholdView& owner)
        : ThresholdPart(owner), m_list(new RowView(
                                    "Listed things", {{"Name", 7.5}, {"Where"}, {"Score", 4.5, Qt::AlignRight}},
                                    [this](int row, int column) { return cellOf(m_rows[row], column); },
                                    [this](int row) { choose(m_rows[row]); })),
          m_logo(new LogoView("Logo of the list", "None at this threshold", warner())),
          m_feed(owner, [this](const LetterFeed::Letters& letters) {
              m_letters = letters;
              drawLogo();
          }) {
        QHBoxLayout* row = makeRow({m_list, m_logo});
        m_list->setMinimumWidth(em(24));
        m_list->setTextElideMode(Qt::ElideMiddle);
        row->setStretch(0, 1);
        row->setStretch(1, 1);
        setLayout(row);
    }

    void present() override {
        m_list->setRowCount(0);
        m_ranked = view().sets()[view().judgedIndex()];
        m_feed.reset();
        m_letters.reset();
        m_chosen.reset();
        m_logo->present({});
        m_logo->setVisible(judged().set().lettersOf != nullptr);
        m_list->setColumnHidden(1, judged().set().places.empty() && !judged().set().lettersOf);
    }

    void follow() override {
        const Outcome outcome = *view().listed();
        if (std::exchange(m_outcome, outcome) != outcome) {
            m_chosen.reset();
            m_letters.reset();
        }
        m_rows = judged().members(outcome, view().threshold());
        m_list->setRowCount(m_rows.size());
        const Confusion counts = view().counts();
        const bool unlisted =
            (outcome == Outcome::Missed && counts.missed > 0) || (outcome == Outcome::Rejected && counts.rejected > 0);
        m_list->setPlaceholder(unlisted ? "These have no score, and were only counted." : "None at this threshold.");
        if (m_chosen && judged().outcome(*m_chosen, view().threshold()) != outcome)
            m_chosen.reset();
        m_list->showChosen(m_chosen ? std::ranges::find(m_rows, *m_chosen) - m_rows.begin() : -1);
        if (judged().set().lettersOf)
            m_feed.follow({outcome});
    }

private:
    [[nodiscard]] Cell cellOf(std::size_t index, int column) const {
        const ScoredSet& set = m_ranked->set();
        if (column == 0)
            return {qs(thingName(set, index))};
        if (column == 2)
            return std::isinf(set.scores[index]) ? Cell{"–", Tone::Muted, "It was given no score"}
                                                 : Cell{decimalText(set.scores[index], 2)};
        if (set.places.empty())
            return {set.lettersOf ? qs(set.lettersOf(index)) : QString(), Tone::Muted};
        const Place& place = set.places[index];
        return {qs(view().document().genome().info(place.sequence).name) + ':' + rangeText(place.range) +
                (place.strand == Strand::Plus ? " +" : " −")};
    }

    void choose(std::size_t index) {
        m_chosen = index;
        view().document().attempt([this] { drawLogo(); });
        view().visit(index);
    }

    void drawLogo() {
        if (m_letters)
            presentOutcome(*m_logo, *m_ranked, *m_letters, m_outcome, m_chosen);
    }

    RowView* m_list;
    LogoView* m_logo;
    LetterFeed m_feed;
    std::shared_ptr<const RankedSet> m_ranked; ///< Keeps `m_rows` alive.
    std::span<const std::uint32_t> m_rows;
    Outcome m_outcome = Outcome::FalseHit;
    std::optional<std::size_t> m_chosen;
    std::optional<LetterFeed::Letters> m_letters;
};

} // namespace

ThresholdPart* makeListPage(ThresholdView& view) {
    return new ListPage(view);
}

} // namespace gw::ui
