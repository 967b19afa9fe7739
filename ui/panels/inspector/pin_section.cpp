#include "core/annotation/transcript.h"
#include "ui/document/advisor.h"
#include "ui/panels/inspector/section.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

class PinSection final : public Section {
public:
    explicit PinSection(const PanelContext& context)
        : Section(context, Change::Proposal), m_pins(new QVBoxLayout), m_outcome(makeParagraph()) {
        const auto [card, inside] = makeCard();
        column()->addWidget(card);
        m_pins->setSpacing(0);
        inside->addWidget(makeLabel("Re-predicted", TextStyle::Heading));
        inside->addWidget(m_outcome);
        inside->addLayout(m_pins);
        inside->addLayout(
            makeRow({button("pin.keep", "Keep", ButtonStyle::Primary), button("pin.clear", "Clear pins")}));
    }

private:
    bool present(const Selection& selection) override {
        Advisor& advisor = document().advisor();
        clearLayout(m_pins);
        for (std::size_t i = 0; i < advisor.pins().size(); ++i) {
            QToolButton* remove = makeButton("Remove", ButtonStyle::Link);
            connect(remove, &QToolButton::clicked, this, [&advisor, i] { advisor.removePin(i); });
            m_pins->addLayout(
                makeRow({makeParagraph(pinText(advisor.pins()[i]), TextStyle::Small, Tone::Muted), remove}));
        }
        setTone(m_outcome, advisor.obstacle().isEmpty() ? Tone::Normal : Tone::Bad);
        m_outcome->setText(advisor.deciding()           ? "Predicting…"
                           : advisor.proposal().empty() ? advisor.obstacle()
                                                        : describe(advisor.proposal(), selection));
        return !advisor.pins().empty();
    }

    QString describe(const std::vector<Gene>& genes, const Selection& selection) const {
        const Transcript& best = genes.front().transcripts.front();
        const auto length = std::ssize(protein(document().genome(), genes.front(), best));
        QString change;
        if (selection.stored) {
            const auto growth =
                length - std::ssize(protein(document().genome(), selection.gene(), selection.transcript()));
            change = best.cds == selection.transcript().cds ? "as now"
                     : growth == 0                          ? "as long as now"
                                   : countText(std::abs(growth)) + (growth > 0 ? " longer" : " shorter");
        }
        return dotted({countText(std::ssize(best.cds), "exon"), countText(length) + " aa", change,
                       genes.size() > 1 ? "and " + countText(std::ssize(genes) - 1, "more gene") : QString()});
    }

    QVBoxLayout* m_pins;
    QLabel* m_outcome;
};

} // namespace

Section* makePinSection(const PanelContext& context) {
    return new PinSection(context);
}

} // namespace gw::ui
