#include "core/io/locus_text.h"
#include "ui/browser/navigator.h"
#include "ui/browser/stepping.h"
#include "ui/browser/track_view.h"
#include "ui/document/actions.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/commands.h"

#include <QInputDialog>

namespace gw::ui {
namespace {

/// The smallest thing in hand.
std::optional<Locus> focusOf(const Document& document) {
    const Selection& selection = document.selection();
    if (document.mark())
        return document.mark();
    if (selection.site)
        return Locus{selection.sequence, siteBase(*selection.site)};
    return selection.exon ? Locus{selection.sequence, selection.transcript().exons[*selection.exon]}
                          : selection.locus();
}

/// Lets go of one thing at a time: the drag, the mark, the site or exon, the gene.
void release(Document& document, TrackView& view) {
    const Selection& selection = document.selection();
    if (view.cancelDrag())
        return;
    if (document.mark())
        document.setMark({});
    else if (selection.stored && (selection.exon || selection.site))
        document.select(Selection::ofGene(*selection.stored, selection.isoform));
    else
        document.select({});
}

void fillBookmarks(QMenu& menu, Navigator& navigator) {
    menu.clear();
    const std::vector<Bookmark> bookmarks = navigator.bookmarks();
    if (bookmarks.empty())
        return menu.addAction("None yet: press Ctrl+B")->setEnabled(false);
    auto* removal = new QMenu("Remove", &menu);
    for (std::ptrdiff_t i = 0; i < std::ssize(bookmarks); ++i) {
        const QString name = plainEntry(bookmarks[i].name);
        menu.addAction(name, &menu, [&navigator, locus = bookmarks[i].locus] { navigator.goTo(locus); });
        removal->addAction(name, &menu, [&navigator, rest = bookmarks, i]() mutable {
            rest.erase(rest.begin() + i);
            navigator.setBookmarks(rest);
        });
    }
    menu.addSeparator();
    menu.addMenu(removal);
}

void addBookmarkCommands(const PanelContext& context, QWidget* owner) {
    Document& document = context.document;
    Navigator& navigator = context.navigator;
    const auto add = [&, owner] {
        const Locus here = navigator.destination().locus();
        const QString name = QInputDialog::getText(owner, "Bookmark this view", "Name", QLineEdit::Normal,
                                                   qs(formatLocus(document.genome(), here)));
        if (name.isEmpty())
            return;
        std::vector<Bookmark> bookmarks = navigator.bookmarks();
        bookmarks.push_back({name, here});
        navigator.setBookmarks(bookmarks);
    };
    context.actions.add(owner, "Go",
                        {{"go.bookmark", "Bookmark this view…", "Ctrl+B", add, [&] { return document.writable(); }}});
    QMenu* menu = context.actions.menu("Go/Bookmarks", owner);
    QObject::connect(menu, &QMenu::aboutToShow, menu,
                     [&, menu] { document.attempt([&] { fillBookmarks(*menu, navigator); }); });
}

} // namespace

void addViewCommands(const PanelContext& context, QWidget* owner, TrackView& view) {
    Document& document = context.document;
    Navigator& navigator = context.navigator;
    Actions& actions = context.actions;
    const Viewport& place = navigator.destination();
    const auto hasGene = [&] { return document.selection().stored.has_value(); };
    const auto hasSet = [&] { return document.workingSet().has_value(); };
    const auto pan = [&](double screens) {
        return [&, screens] { navigator.pan(screens * place.width(), Navigator::Motion::Glide); };
    };

    actions.add(
        owner, "View",
        {{"view.in", "Zoom in", "+; =", [&] { navigator.zoomStep(true); }},
         {"view.out", "Zoom out", "-", [&] { navigator.zoomStep(false); }},
         {"view.selection", "Zoom to the selection", "Z", [&] { navigator.frame(*focusOf(document)); },
          [&] { return focusOf(document).has_value(); }},
         {"view.gene", "Zoom to the gene", "Shift+Z", [&] { navigator.frame(*document.selection().locus()); }, hasGene},
         {"view.whole", "Zoom to the whole sequence", "0",
          [&] { navigator.goTo(document.genome().whole(place.sequence())); }},
         {"view.flip",
          "Flip strand",
          "Shift+F",
          [&] { navigator.setFlipped(!place.flipped()); },
          {},
          [&] { return place.flipped(); }},
         {"view.collapse",
          "Collapse introns",
          "Shift+C",
          [&] { navigator.setIntronsCollapsed(!navigator.intronsCollapsed()); },
          {},
          [&] { return navigator.intronsCollapsed(); }}});
    actions.add(owner, "Go",
                {{"go.back", "Back", "Alt+Left", [&] { navigator.goBack(); }, [&] { return navigator.canGoBack(); }},
                 {"go.forward", "Forward", "Alt+Right", [&] { navigator.goForward(); },
                  [&] { return navigator.canGoForward(); }},
                 {"go.left", "Pan left", "Left", pan(-0.15)},
                 {"go.right", "Pan right", "Right", pan(0.15)},
                 {"go.screen-left", "A screen left", "Home", pan(-1)},
                 {"go.screen-right", "A screen right", "End", pan(1)}});
    for (const char* id : {"go.left", "go.right", "go.screen-left", "go.screen-right"}) {
        actions[id]->setShortcutContext(Qt::WidgetShortcut);
        view.addAction(actions[id]);
    }
    actions.add(
        owner, "Go",
        {{"go.next-gene", "Next gene", "F", [&] { stepGene(document, navigator, true); }, hasSet},
         {"go.previous-gene", "Previous gene", "B", [&] { stepGene(document, navigator, false); }, hasSet},
         {"go.next-site", "Next junction", "]", [&] { stepSite(document, navigator, true); }, hasGene},
         {"go.previous-site", "Previous junction", "[", [&] { stepSite(document, navigator, false); }, hasGene},
         {"go.next-transcript", "Next transcript", "}", [&] { stepTranscript(document, true); }, hasGene},
         {"go.previous-transcript", "Previous transcript", "{", [&] { stepTranscript(document, false); }, hasGene},
         {"go.release", "Deselect", "Esc", [&] { release(document, view); }}});
    addBookmarkCommands(context, owner);
}

} // namespace gw::ui
