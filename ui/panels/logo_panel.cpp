#include "core/workflows/rivals.h"
#include "core/workflows/site_profile.h"
#include "ui/browser/navigator.h"
#include "ui/document/output.h"
#include "ui/panels/lists.h"
#include "ui/plots/logo_view.h"
#include "ui/theme/fields.h"
#include "ui/theme/text.h"

#include <QSpinBox>

namespace gw::ui {
namespace {

/// In the order of the box that chooses it.
enum class Scope { View, Gene, Mark };

class LogoPanel final : public Panel {
public:
    explicit LogoPanel(const PanelContext& context)
        : Panel(context, Change::Contents | Change::Selection | Change::Mark), m_kind(new QComboBox),
          m_set(new GeneSetBox(document(), "Logo gene set")), m_scope(new QComboBox),
          m_flank(makeNumberBox("More bases on each side", {0, 50, 0, " bp"})),
          m_whole(makeLogo("Logo of the set",
                           "Predict genes, or add a GFF3 or GTF file, to see what their sites look like.")),
          m_part(makeLogo("Logo of the selection",
                          "None here. Move the view, select a gene, or mark bases with Shift and a drag.")) {
        m_kind->setAccessibleName("Kind of site");
        for (const SiteKind kind : {SiteKind::Donor, SiteKind::Acceptor, SiteKind::Start, SiteKind::Stop})
            m_kind->addItem(capitalised(qs(siteName(kind))) + 's', static_cast<int>(kind));
        m_scope->setAccessibleName("Which sites");
        m_scope->addItems({"those in view", "the selected gene's", "those in the marked bases"});

        m_flank->setSingleStep(5);
        m_flank->setPrefix("+");

        m_set->choose(document().referenceFor(0));

        QVBoxLayout* column = makeColumn(this, 0.6, 0.5);
        column->addLayout(
            makeRow({m_kind, makeCaption("of"), m_set, makeCaption("beside"), m_scope, m_flank, nullptr}));
        column->addLayout(makeRow({m_whole, m_part}), 1);

        const auto again = [this] {
            if (isVisible())
                document().attempt([this] { refresh(); });
        };
        for (QComboBox* box : std::initializer_list<QComboBox*>{m_kind, m_set, m_scope})
            connect(box, &QComboBox::activated, this, again);
        connect(m_flank, &QSpinBox::valueChanged, this, again);
        connect(&navigator(), &Navigator::moved, this, again);
        document().listen(this, Change::Edit, [this, again] {
            m_wholeOf.reset();
            again();
        });
    }

protected:
    void showEvent(QShowEvent*) override {
        document().attempt([this] { refresh(); });
    }

private:
    LogoView* makeLogo(const QString& title, const QString& purpose) {
        return new LogoView(title, purpose, warner(document()));
    }
    [[nodiscard]] SiteKind kind() const { return static_cast<SiteKind>(m_kind->currentData().toInt()); }

    void refresh() override {
        const std::optional<GeneSetId> set = m_set->chosen();
        const Position flank = m_flank->value();
        if (const std::tuple wanted(set, kind(), flank); std::exchange(m_wholeOf, wanted) != wanted)
            m_wholeRequest = read(set, {}, {}, [this](SiteProfile profile) {
                m_profile = std::move(profile);
                present(*m_whole, m_profile, "of " + m_set->currentText(), true);
            });
        else
            present(*m_whole, m_profile, "of " + m_set->currentText(), true);

        const auto scope = static_cast<Scope>(m_scope->currentIndex());
        const Selection& selection = document().selection();
        const std::optional<Locus> locus = scope == Scope::View ? navigator().destination().locus() : document().mark();
        const auto done = [this, where = std::array{"in view", "of the selected gene",
                                                    "in the marked bases"}[m_scope->currentIndex()]](
                              const SiteProfile& profile) { present(*m_part, profile, where, false); };
        if (scope == Scope::Gene)
            m_partRequest = read({}, {}, selection.stored ? std::optional(selection.gene()) : std::nullopt, done);
        else
            m_partRequest = read(locus ? set : std::nullopt, locus, {}, done);
    }

    template <class Done>
    Request read(std::optional<GeneSetId> set, std::optional<Locus> locus, std::optional<Gene> gene, Done done) {
        return document().jobs().request(
            [=, project = document().project(), kind = kind(), flank = m_flank->value()](const Progress&) {
                return set ? profileSites(*project, *set, kind, locus, flank)
                           : profileSites(*project->genome(), std::span(gene ? &*gene : nullptr, gene.has_value()),
                                          kind, {}, flank);
            },
            done);
    }

    void present(LogoView& view, const SiteProfile& profile, const QString& where, bool withSite) {
        Logo logo{.counts = profile.counts, .cut = basesBeforeCut(profile.kind) + static_cast<int>(profile.flank)};
        const Selection& selection = document().selection();
        if (withSite && selection.site && selection.site->kind == profile.kind) {
            logo.site = siteLetters(document().genome(), selection.sequence, *selection.site, profile.flank);
            logo.contributions = letterContributions(logo.site, logo.counts, {});
        }
        const SignalBin gc =
            document()
                .project()
                ->composition(Composition::Gc, document().genome().whole(navigator().destination().sequence()), 1)
                .at(0);
        const double strong = std::clamp<double>(gc.mean, 0.05, 0.95);
        view.offerBackground("this sequence", {1 - strong, strong, strong, 1 - strong});
        view.setTitle((profile.sampled ? "A sample of " : "") +
                      countText(static_cast<std::int64_t>(profile.siteCount), qs(siteName(profile.kind))) + ' ' +
                      where);
        view.present(std::move(logo));
    }

    QComboBox* m_kind;
    GeneSetBox* m_set;
    QComboBox* m_scope;
    QSpinBox* m_flank;
    LogoView* m_whole;
    LogoView* m_part;
    std::optional<std::tuple<std::optional<GeneSetId>, SiteKind, Position>> m_wholeOf;
    SiteProfile m_profile;
    Request m_wholeRequest;
    Request m_partRequest;
};

} // namespace

QWidget* makeLogoPanel(const PanelContext& context) {
    return new LogoPanel(context);
}

} // namespace gw::ui
