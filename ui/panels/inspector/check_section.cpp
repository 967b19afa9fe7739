#include "core/workflows/review.h"
#include "ui/browser/navigator.h"
#include "ui/panels/inspector/section.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

constexpr std::size_t mostFindings = 12;

class CheckSection final : public Section {
public:
    explicit CheckSection(const PanelContext& context)
        : Section(context, Change::Preview | Change::Contents), m_rows(new QVBoxLayout) {
        setObjectName("checks");
        m_rows->setSpacing(em(0.3));
        column()->addWidget(makeLabel("Checks", TextStyle::Heading));
        column()->addLayout(m_rows);
    }

private:
    bool present(const Selection& selection) override {
        clearLayout(m_rows);
        if (!selection.stored)
            return false;
        std::vector<Finding> findings = checkInProject(*document().project(), liveGene(), liveTranscript());
        std::ranges::stable_sort(findings, std::greater{}, &Finding::grade);
        for (std::size_t i = 0; i < std::min(findings.size(), mostFindings); ++i)
            addRow(findings[i], selection.sequence);
        if (findings.size() > mostFindings)
            m_rows->addWidget(makeLabel(QString("and %1 more, none graver").arg(findings.size() - mostFindings),
                                        TextStyle::Small, Tone::Muted));
        return !findings.empty();
    }

    void addRow(const Finding& finding, SequenceId sequence) {
        QLabel* sign = makeLabel(signOf(finding.grade), TextStyle::Heading, toneOf(finding.grade));
        sign->setFixedWidth(em(1));
        sign->setAlignment(Qt::AlignTop | Qt::AlignHCenter);
        sign->setToolTip(std::array{"Passed", "Note", "Warning", "Error"}[static_cast<int>(finding.grade)]);
        sign->setAccessibleName(sign->toolTip());
        QHBoxLayout* row = makeRow({sign});
        row->addWidget(makeParagraph(qs(finding.text)), 1);
        if (finding.grade != Grade::Pass) {
            QToolButton* show = makeButton("Show", ButtonStyle::Link);
            connect(show, &QToolButton::clicked, this, [this, locus = Locus{sequence, finding.range}] {
                navigator().frame({locus.sequence, locus.range.padded(locus.range.length() / 3)});
            });
            row->addWidget(show, 0, Qt::AlignTop);
        }
        m_rows->addLayout(row);
    }

    QVBoxLayout* m_rows;
};

} // namespace

Section* makeCheckSection(const PanelContext& context) {
    return new CheckSection(context);
}

} // namespace gw::ui
