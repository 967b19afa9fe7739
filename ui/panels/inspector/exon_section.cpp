#include "ui/browser/navigator.h"
#include "ui/panels/inspector/section.h"
#include "ui/panels/row_view.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

class ExonSection final : public Section {
public:
    explicit ExonSection(const PanelContext& context)
        : Section(context, {}), m_heading(makeLabel({}, TextStyle::Heading)),
          m_table(new RowView(
              "Exons",
              {{"#", 2.4},
               {"From", 0, Qt::AlignRight, "Its first base, at the 5′ end"},
               {"Length", 4.2, Qt::AlignRight},
               {"Phase", 3.8, Qt::AlignRight, "Intron phase: bases of a split codon that lie before the next intron"},
               {"Posterior", 5, Qt::AlignRight, "The probability of exactly this coding exon"}},
              [this](int row, int column) { return m_rows[row][column]; }, [this](int row) { choose(row); })) {
        m_table->fitRows(12);
        m_table->setTextElideMode(Qt::ElideLeft);
        m_table->setFont(ui::font(TextStyle::Small));
        column()->addWidget(m_heading);
        column()->addWidget(m_table);
    }

private:
    /// Rows run from 5' to 3'; the same sum turns an exon's index into its row.
    std::size_t exonInRow(std::size_t row) const {
        const Selection& selection = document().selection();
        return exonNumber(selection.gene(), selection.transcript(), row) - 1;
    }

    bool present(const Selection& selection) override {
        m_rows.clear();
        for (std::size_t row = 0; selection.stored && row < selection.transcript().exons.size(); ++row)
            m_rows.push_back(describe(selection.gene().strand, selection.transcript(), row));
        m_heading->setText(QString("Exons · %1").arg(m_rows.size()));
        m_table->setRowCount(m_rows.size());
        m_table->showChosen(selection.exon ? static_cast<std::ptrdiff_t>(exonInRow(*selection.exon)) : -1);
        return !m_rows.empty();
    }

    std::array<Cell, 5> describe(Strand strand, const Transcript& transcript, std::size_t row) const {
        const Interval exon = transcript.exons[exonInRow(row)];
        const bool plus = strand == Strand::Plus, last = row + 1 == transcript.exons.size();
        const std::optional<int> phase =
            last ? std::nullopt : intronPhase(transcript, {SiteKind::Donor, strand, plus ? exon.end : exon.start});
        const Cell none{"–", Tone::Muted};
        Cell posterior = none;
        for (std::size_t i = 0; i < transcript.cdsPosteriors.size(); ++i)
            if (exon.contains(transcript.cds[i]))
                posterior = {decimalText(transcript.cdsPosteriors[i], 2), toneOfPosterior(transcript.cdsPosteriors[i])};
        return {Cell{QString::number(row + 1), Tone::Muted},
                {countText(plus ? exon.start + 1 : exon.end), Tone::Normal, rangeText(exon)},
                {countText(exon.length())},
                phase ? Cell{QString::number(*phase)} : none,
                posterior};
    }

    void choose(int row) {
        const Selection selection = document().selection().withExon(exonInRow(row));
        document().select(selection);
        navigator().bringIntoView({selection.sequence, selection.transcript().exons[*selection.exon]});
    }

    QLabel* m_heading;
    RowView* m_table;
    std::vector<std::array<Cell, 5>> m_rows;
};

} // namespace

Section* makeExonSection(const PanelContext& context) {
    return new ExonSection(context);
}

} // namespace gw::ui
