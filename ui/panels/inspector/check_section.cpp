#include "core/workflows/review.h"
#include "ui/browser/navigator.h"
#include "ui/document/advisor.h"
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
            addRow(findings[i]);
        if (findings.size() > mostFindings)
            m_rows->addWidget(makeLabel(QString("and %1 more, none graver").arg(findings.size() - mostFindings),
                                        TextStyle::Small, Tone::Muted));
        return !findings.empty();
    }

    void addRow(const Finding& finding) {
        QLabel* sign = makeLabel(signOf(finding.grade), TextStyle::Heading, toneOf(finding.grade));
        sign->setFixedWidth(em(1));
        sign->setAlignment(Qt::AlignTop | Qt::AlignHCenter);
        sign->setToolTip(std::array{"Passed", "Note", "Warning", "Error"}[static_cast<int>(finding.grade)]);
        sign->setAccessibleName(sign->toolTip());
        QHBoxLayout* row = makeRow({sign});
        row->addWidget(makeParagraph(qs(finding.text)), 1);
        if (finding.grade != Grade::Pass) {
            QToolButton* show = makeButton("Show", ButtonStyle::Link);
            connect(show, &QToolButton::clicked, this, [this, range = finding.range] { visit(range); });
            row->addWidget(show, 0, Qt::AlignTop);
        }
        m_rows->addLayout(row);
    }

    /// Also selects the site there that is most in doubt, so that its rivals and keys are at hand.
    void visit(Interval range) {
        const Selection selection = document().selection();
        std::vector<SiteLocation> sites = sitesOf(selection.gene(), selection.transcript());
        std::erase_if(sites, [&](SiteLocation site) { return !range.padded(1).contains(site.cut); });
        if (const std::optional<SiteLocation> site = document().advisor().weakest(selection, sites))
            document().select(selection.withEdge(*site));
        navigator().frame({selection.sequence, range.padded(range.length() / 3)});
    }

    QVBoxLayout* m_rows;
};

} // namespace

Section* makeCheckSection(const PanelContext& context) {
    return new CheckSection(context);
}

} // namespace gw::ui
