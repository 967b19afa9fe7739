#include "ui/workspaces/splice/classifier_track.h"

#include "core/base/error.h"
#include "core/splice/model_file.h"
#include "core/workflows/site_base.h"
#include "ui/document/output.h"
#include "ui/panels/threshold/threshold_panel.h"
#include "ui/theme/confirm.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/browser_workspace.h"
#include "ui/workspaces/splice/lab_page.h"

#include <QMenu>
#include <QPainter>

namespace gw::ui {
namespace {

using namespace splice;

/// Without its classifier. A model that cannot be read has no method, and its source says why.
SpliceModel cardOf(const Document& document, const std::string& name) {
    try {
        return storedSpliceCard(*document.project(), name);
    } catch (const InputError& error) {
        return {.source = error.what()};
    }
}

class ClassifierTrack final : public Track {
public:
    ClassifierTrack(const TrackContext& context, const QString& key, BrowserWorkspace& browser)
        : Track(context, key), m_browser(browser), m_name(key.section('/', 1).toStdString()),
          m_card(cardOf(context.document, m_name)), m_cache(context.loads, Scale::Ignored) {}

    QString title() const override { return qs(m_name); }
    QColor defaultColor() const override { return colors().accent; }

    QString caption(const Viewport& view) const override {
        if (!m_card.method)
            return qs(m_card.source);
        if (view.range().length() > longestView())
            return "zoom in to " + lengthText(longestView());
        return dotted({QString("%1s from %2 %3")
                           .arg(qs(nameOf(m_card.kind)), decimalText(threshold(), 2), qs(m_card.method->unit)),
                       "plus strand above, minus below"});
    }

    std::optional<int> prepare(const Viewport& view) override {
        if (!m_card.method || view.range().length() > longestView())
            return 0;
        m_cache.require(
            view, [project = document().project(), name = m_name](const Extent& extent, const Progress& progress) {
                return allSites(storedSpliceModel(*project, name), *project->genome(), extent.locus, progress);
            });
        return em(4.4);
    }

    void paint(QPainter& painter, const Viewport& view, int height) const override {
        const int middle = height / 2;
        const double least = threshold();
        const std::vector<Stem> all = stems(view, height);
        const QColor faint = colors().tint(colors().neutral, 0.3), strong = color();
        for (const Stem& stem : all)
            painter.fillRect(QRectF(stem.top, QPointF(stem.top.x() + 1, middle)).normalized(),
                             stem.site->score >= least ? strong : faint);
        painter.fillRect(0, middle, view.width(), 1, colors().border);
        const auto isCalled = [&](const Stem& stem) { return stem.site->score >= least; };
        if (std::ranges::count_if(all, isCalled) > 150)
            return;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(strong);
        for (const Stem& stem : all)
            if (isCalled(stem))
                painter.drawEllipse(stem.top + QPointF(0.5, 0), em(0.25), em(0.25));
    }

    Hit hit(const Viewport& view, QPointF point, int height) const override {
        const std::vector<Stem> all = stems(view, height);
        const auto distance = [&](const Stem& stem) {
            return std::abs(stem.top.x() - point.x()) + std::abs(stem.top.y() - point.y()) / 5;
        };
        const auto nearest = std::ranges::min_element(all, {}, distance);
        if (nearest == all.end() || std::abs(nearest->top.x() - point.x()) > em(0.6))
            return {};
        const ScoredPlace& site = *nearest->site;
        const SiteLocation location = locationOf(m_card.kind, site.place);
        return {.tip = QString("%1 at %2 · %3\n%4 %5, %6 the threshold\n%7, trained on %8 true and %9 false sites")
                           .arg(capitalised(qs(nameOf(m_card.kind))), rangeText(siteBase(location)),
                                strandText(location.strand), decimalText(site.score, 2), qs(m_card.method->unit),
                                site.score >= threshold() ? "reaching" : "below", qs(m_card.method->name),
                                countText(m_card.trueSites), countText(m_card.falseSites)) +
                       " of " + qs(m_card.source),
                .selection = document().selection().withSite(view.sequence(), location),
                .extent = siteBase(location)};
    }

    void addCommands(QMenu& menu) const override {
        BrowserWorkspace* browser = &m_browser;
        Document* owner = &document();
        const std::shared_ptr<const Project> project = owner->project();
        const std::string name = m_name;
        if (m_card.method) {
            menu.addAction("Tune the threshold", browser,
                           [browser, subject = key()] { browser->thresholdPanel().choose(subject); });
            const auto write = [=, least = static_cast<float>(threshold())](std::ostream& out,
                                                                            const Progress& progress) {
                const SpliceModel model = storedSpliceModel(*project, name);
                const std::shared_ptr<const Genome> genome = project->genome();
                scanGenome(
                    model, *genome, {}, {least}, [&](auto sites) { writeSites(out, *genome, model.kind, sites); },
                    progress);
            };
            menu.addAction("Export the genome's sites…", browser, [=] {
                saveInBackground(*owner, browser, {"Export the sites", qs(name), {"BED (*.bed)"}}, write);
            });
            menu.addAction("Save model as…", browser, [=] {
                saveInBackground(*owner, browser, {"Save the model", qs(name), {"Splice model (*.gws)"}},
                                 [=](std::ostream& out, const Progress&) {
                                     out << serialiseSpliceModel(storedSpliceModel(*project, name));
                                 });
            });
        }
        menu.addAction("Remove…", browser, [=] { askToRemove(*owner, browser, name); })->setEnabled(owner->writable());
    }

private:
    struct Stem {
        const ScoredPlace* site = nullptr;
        QPointF top;
    };

    static void askToRemove(Document& document, QWidget* window, const std::string& name) {
        if (!confirmRemoval(window, "Remove track",
                            QString("Remove “%1” from the project? This cannot be undone.").arg(qs(name))))
            return;
        document.thresholds().choose(qs(spliceThresholdKey(name)), {});
        document.modify("Remove " + qs(name),
                        [name](Project& project, const Progress&) { removeSpliceModel(project, name); });
    }

    Position longestView() const { return m_card.method->family == "Tables" ? 1'000'000 : 100'000; }
    double threshold() const { return document().thresholds().value(key()).value_or(m_card.cutoff); }

    /// The best site of each strand in each column of pixels. The scale is the same everywhere, with the classifier's
    /// own cutoff halfway up.
    std::vector<Stem> stems(const Viewport& view, int height) const {
        const std::vector<ScoredPlace>* sites = m_cache.data(view);
        if (!sites)
            return {};
        const std::string_view unit = m_card.method->unit;
        const double reach = unit == "bits"     ? 10
                             : unit == "margin" ? 2.5
                                                : 0.5,
                     half = height / 2.0 - em(0.3), least = threshold();
        const auto riseOf = [&](float score) { return std::min(0.5 + (score - m_card.cutoff) / (2 * reach), 1.0); };
        std::vector<const ScoredPlace*> best(2 * (view.width() + 1));
        const Interval shown = view.range();
        auto site =
            std::ranges::lower_bound(*sites, shown.start, {}, [](const ScoredPlace& one) { return one.place.cut; });
        for (; site != sites->end() && site->place.cut <= shown.end; ++site) {
            if (site->score < least && riseOf(site->score) < 0.05)
                continue;
            const std::int64_t x = std::llround(view.x(site->place.cut));
            if (x < 0 || x > view.width())
                continue;
            const ScoredPlace*& held = best[2 * x + static_cast<int>(site->place.strand)];
            held = !held || site->score > held->score ? &*site : held;
        }
        std::vector<Stem> result;
        for (int slot = 0; slot < std::ssize(best); ++slot) {
            if (const int x = slot / 2, middle = height / 2; best[slot]) {
                const double rise = std::round(half * std::max(riseOf(best[slot]->score), 0.05));
                result.push_back({best[slot], {static_cast<double>(x), middle + (slot % 2 == 0 ? -rise : rise)}});
            }
        }
        return result;
    }

    BrowserWorkspace& m_browser;
    std::string m_name;
    SpliceModel m_card;
    ViewCache<std::vector<ScoredPlace>> m_cache;
};

std::vector<ThresholdSubject> subjectsOf(const Document& document) {
    std::vector<ThresholdSubject> subjects;
    for (const std::string& name : spliceModelNames(*document.project())) {
        const SpliceModel card = cardOf(document, name);
        if (!card.method)
            continue;
        const QString noun = qs(nameOf(card.kind));
        subjects.push_back(
            {.key = qs(spliceThresholdKey(name)),
             .title = dotted({capitalised(noun) + 's', qs(name)}),
             .family = noun,
             .load = [name](const Project& project, std::optional<GeneSetId> reference,
                            const Progress& progress) { return storedScores(project, name, reference, progress); },
             .usesGeneSet = !hasHeldOutScores(*document.project(), name),
             .hasOwnTrack = true,
             .selects = selectsSite(locationOf(card.kind, {}).kind)});
    }
    return subjects;
}

} // namespace

void addSpliceToBrowser(const WorkspaceContext& context) {
    Document& document = context.document;
    const auto keys = [&document] {
        QStringList all;
        for (const std::string& name : spliceModelNames(*document.project()))
            all << qs(spliceThresholdKey(name));
        return all;
    };
    context.browser.tracks().addSource(
        {keys, [&browser = context.browser](const TrackContext& tracks, const QString& key) {
             return std::make_unique<ClassifierTrack>(tracks, key, browser);
         }});
    document.thresholds().addSource([&document] { return subjectsOf(document); });
}

} // namespace gw::ui
