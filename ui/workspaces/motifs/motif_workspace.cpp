#include "ui/workspaces/motifs/motif_workspace.h"

#include "ui/document/actions.h"
#include "ui/document/output.h"
#include "ui/panels/threshold/threshold_panel.h"
#include "ui/plots/logo_view.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/browser_workspace.h"
#include "ui/workspaces/motifs/backgrounds_panel.h"
#include "ui/workspaces/motifs/hit_track.h"
#include "ui/workspaces/motifs/library_view.h"
#include "ui/workspaces/motifs/scan_form.h"

namespace gw::ui {
namespace {

using namespace motif;

constexpr Position basesAroundHit = 60;

PageContext pageContext(const WorkspaceContext& context) {
    return {*context.browser.findChild<BackgroundComparer*>(), context.browser.navigator(), [&context](Locus locus) {
                context.showInBrowser(Locus{locus.sequence, locus.range.padded(basesAroundHit)});
                context.document.setMark(locus);
            }};
}

std::vector<ThresholdSubject> scanSubjects(MotifShelf& shelf) {
    const bool hasFeatures = std::ranges::count(shelf.document().tracks(), TrackKind::Features, &TrackInfo::kind) > 0;
    std::vector<ThresholdSubject> subjects;
    for (const auto& [key, scan] : shelf.scans()) {
        const Background& background = scan->settings.background;
        const bool ofGenes = std::ranges::any_of(scan->matrices, isGeneMatrix);
        subjects.push_back(
            {.key = key,
             .title =
                 dotted({qs(scan->title()), qs(background.source) + ", order " + QString::number(background.order())}),
             .family = qs("motif " + scan->name),
             .load = [saved =
                          scan](const Project& project, std::optional<GeneSetId> reference,
                                const Progress& progress) { return scoreScan(project, *saved, reference, progress); },
             .usesGeneSet = ofGenes,
             .hasOwnTrack = !ofGenes && !hasFeatures}); // With known sites, the panel's track tells found from false.
    }
    return subjects;
}

LogoView* makeLogo(MotifShelf& shelf) {
    auto* view = new LogoView("Logo", "The chosen matrix is drawn here.", warner(shelf.document()));
    const auto present = [view, &shelf] {
        const std::vector<const Study*> chosen = shelf.chosen();
        if (chosen.empty()) {
            view->setTitle("Logo");
            return view->present({});
        }
        const Matrix& matrix = chosen.front()->matrix;
        view->setTitle(dotted({qs(matrix.label()), countText(std::llround(siteCount(matrix)), "site"),
                               decimalText(information(matrix), 1) + " bits"}));
        view->present({.counts = letterCounts(matrix), .cut = cutOf(matrix)});
    };
    QObject::connect(&shelf, &MotifShelf::changed, view, present);
    present();
    return view;
}

} // namespace

void addMotifsToBrowser(const WorkspaceContext& context) {
    BrowserWorkspace& browser = context.browser;
    MotifShelf& shelf = *new MotifShelf(context.document, &browser);
    new BackgroundComparer(shelf);
    browser.addPanel(
        "backgrounds", "Backgrounds", "Alt+9",
        [&context] { return makeBackgroundsPanel(pageContext(context), true, [](const QString&) {}); }, 24);
    context.document.thresholds().addSource([&shelf] { return scanSubjects(shelf); });

    const auto keys = [&shelf] {
        QStringList all;
        for (const auto& [key, scan] : shelf.scans())
            all << key;
        return all;
    };
    browser.tracks().addSource({keys, [&](const TrackContext& tracks, const QString& key) {
                                    return makeHitTrack(tracks, key, shelf.scans().at(key),
                                                        [&browser, key] { browser.thresholdPanel().choose(key); });
                                }});

    const auto canAdd = [&document = context.document] {
        return document.writable() && document.mark() && !document.mark()->range.empty() &&
               document.mark()->range.length() <= widestMatrix;
    };
    const auto add = [&] {
        addMarkedSite(shelf, browser.navigator().destination().flipped() ? Strand::Minus : Strand::Plus, &browser);
    };
    context.actions.add(&browser, "Edit", {{"motif.site", "Add the marked bases to a matrix…", {}, add, canAdd}});
    browser.addToContextMenu({"motif.site"});
}

QWidget* makeMotifWorkspace(const WorkspaceContext& context) {
    const PageContext pages = pageContext(context);
    MotifShelf& shelf = pages.comparer.shelf();
    const auto showTrack = [&context](const QString& key) {
        context.showInBrowser({});
        context.browser.thresholdPanel().choose(key);
    };
    QWidget* library = makeLibraryView(shelf);
    library->setFixedWidth(em(21));
    QWidget* form = makeScanForm(shelf, context.browser.navigator(), showTrack);
    form->setFixedWidth(em(32));
    LogoView* logo = makeLogo(shelf);
    logo->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QHBoxLayout* top = makeRow({logo, form});
    top->setStretch(0, 1);

    auto* right = new QVBoxLayout;
    right->setSpacing(em(0.9));
    right->addLayout(top);
    right->addWidget(makeBackgroundsPanel(pages, false, showTrack), 1);
    auto* workspace = new QWidget;
    auto* row = new QHBoxLayout(workspace);
    row->setContentsMargins(QMargins() + em(1));
    row->setSpacing(em(1));
    row->addWidget(library);
    row->addLayout(right, 1);
    return workspace;
}

} // namespace gw::ui
