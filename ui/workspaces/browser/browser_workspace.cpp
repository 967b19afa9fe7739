#include "ui/workspaces/browser/browser_workspace.h"

#include "ui/browser/track_view.h"
#include "ui/document/actions.h"
#include "ui/panels/inspector/inspector.h"
#include "ui/panels/lists.h"
#include "ui/panels/locus_box.h"
#include "ui/panels/methods/pages.h"
#include "ui/panels/model_box.h"
#include "ui/panels/review_panel.h"
#include "ui/panels/search_panel.h"
#include "ui/panels/threshold/threshold_panel.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/commands.h"
#include "ui/workspaces/drawer.h"
#include "ui/workspaces/lazy_page.h"

#include <QSplitter>
#include <QTabWidget>

namespace gw::ui {
namespace {

/// Only the child at `stretching` grows with the window.
QSplitter* makeSplitter(Qt::Orientation orientation, const QList<QWidget*>& children, const QList<int>& sizes,
                        int stretching) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (QWidget* child : children)
        splitter->addWidget(child);
    splitter->setStretchFactor(stretching, 1);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

BrowserWorkspace::BrowserWorkspace(Document& document, Actions& actions)
    : m_navigator(document), m_tracks(document), m_context{document, m_navigator, actions},
      m_view(new TrackView(document, m_navigator, m_tracks, [this](QMenu& menu) { fillContextMenu(menu); })),
      m_review(new ReviewPanel(m_context)) {
    addEditCommands(m_context, this);
    addPredictCommands(m_context, this);
    addReviewCommands(m_context, this, *m_review);
    addViewCommands(m_context, this, *m_view);
    addPanelCommands();

    QVBoxLayout* column = makeColumn(this, 0, 0);
    column->addWidget(makeToolbar());
    m_inspector = new Inspector(m_context);
    QWidget* middle = makeSplitter(Qt::Vertical, {m_view, makeDrawer()}, {em(30), 1}, 0);
    column->addWidget(makeSplitter(Qt::Horizontal, {makeLists(), middle, m_inspector}, {em(20), em(40), em(24.5)}, 1),
                      1);
    setFocusProxy(m_view);

    // The lists share the view's arrow keys and its context menu.
    for (QTableView* list : m_lists->findChildren<QTableView*>() + m_inspector->findChildren<QTableView*>()) {
        list->addActions({actions["go.left"], actions["go.right"]});
        list->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(list, &QWidget::customContextMenuRequested, this, [=, this](QPoint at) {
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            fillContextMenu(*menu);
            menu->popup(list->viewport()->mapToGlobal(at));
        });
    }
    addPanel("threshold", "Threshold", "Ctrl+T; Alt+8", [this] { return new ThresholdPanel(m_context); }, 23);
    addPanel("logos", "Logos", "Ctrl+L", [this] { return makeLogoPanel(m_context); }, 20);
    addPanel("methods", "Methods", "Ctrl+M", [this] { return makeMethodPanel(m_context); }, 23);
    connect(&document, &Document::changed, this, [&actions](Changes changes) {
        if (changes != Change::Threshold)
            actions.refresh();
    });
    connect(&m_navigator, &Navigator::moved, this, [&actions] { actions.refresh(); });
}

BrowserWorkspace::~BrowserWorkspace() {
    m_navigator.save();
    // The panels use the navigator and the tracks, so they go first.
    m_view->cancelDrag();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void BrowserWorkspace::goTo(const QString& text) {
    m_locus->goTo(text);
}

void BrowserWorkspace::addPanel(const QString& name, const QString& title, const QString& keys,
                                std::function<QWidget*()> make, double height) {
    QWidget* page = m_panels[name] = new LazyPage(m_context.document, std::move(make));
    m_drawer->add(page, title, height, m_addedPanels++);
    m_context.actions.add(this, "View", {{"panel." + name, title, keys, [=, this] { m_drawer->toggle(page); }}});
    // In the menu too, it stands before the drawer's own panels.
    m_context.actions.menu("View", this)
        ->insertAction(m_context.actions["panel.compare"], m_context.actions["panel." + name]);
}

QWidget* BrowserWorkspace::openPanel(const QString& name) {
    QWidget* page = name.isEmpty() ? nullptr : m_panels.at(name);
    m_drawer->open(page);
    auto* lazy = dynamic_cast<LazyPage*>(page);
    return lazy ? lazy->content() : page;
}

ThresholdPanel& BrowserWorkspace::thresholdPanel() {
    return static_cast<ThresholdPanel&>(*openPanel("threshold"));
}

void BrowserWorkspace::addSection(Section* section) {
    m_inspector->add(section);
}

void BrowserWorkspace::resizeEvent(QResizeEvent*) {
    for (QWidget* tool : m_spareTools)
        tool->setVisible(width() >= em(90));
}

void BrowserWorkspace::addPanelCommands() {
    const auto toggle = [this](const QString& name) { return [=, this] { m_drawer->toggle(m_panels.at(name)); }; };
    const auto showList = [this](int index) {
        return [this, index] {
            m_lists->show();
            m_lists->setCurrentIndex(index);
            m_lists->currentWidget()->findChild<QAbstractItemView*>({}, Qt::FindDirectChildrenOnly)->setFocus();
        };
    };
    const auto search = [this] {
        m_drawer->open(m_search);
        m_search->setFocus();
    };
    const auto typeLocus = [this] {
        m_locus->setFocus();
        m_locus->selectAll();
    };
    m_context.actions.add(this, "Go",
                          {{"go.locus", "Type a place or name", "Ctrl+G; Ctrl+F", typeLocus},
                           {"go.search", "Search names and bases", "Ctrl+Shift+F", search}});
    m_context.actions.add(this, "View",
                          {{"panel.review", "Review queue", "Alt+1", showList(0)},
                           {"panel.genes", "Gene list", "Alt+2", showList(1)},
                           {"panel.tracks", "Track list", "Alt+3", showList(2)},
                           {"panel.sequences", "Sequence list", "Alt+4", showList(3)},
                           {"panel.compare", "Compare gene sets", "Alt+5", toggle("compare")},
                           {"panel.problems", "Problems", "Alt+6", toggle("problems")},
                           {"panel.jobs", "Jobs", "Alt+7", toggle("jobs")}});
    m_context.actions.add(this, "View",
                          {{"panel.left",
                            "Show the lists",
                            "F9",
                            [this] { m_lists->setVisible(m_lists->isHidden()); },
                            {},
                            [this] { return !m_lists->isHidden(); }},
                           {"panel.right",
                            "Show the inspector",
                            "Shift+F9",
                            [this] { m_inspector->setVisible(m_inspector->isHidden()); },
                            {},
                            [this] { return !m_inspector->isHidden(); }}});
}

QWidget* BrowserWorkspace::makeToolbar() {
    Actions& actions = m_context.actions;
    const auto search = [this](const QString& pattern) {
        m_drawer->open(m_search);
        m_search->search(pattern);
    };
    m_locus = new LocusBox(m_context, search, [this] { m_view->setFocus(); });
    m_locus->setMinimumWidth(em(14));
    m_locus->setMaximumWidth(em(30));

    QLabel* scale = makeLabel({}, TextStyle::Body, Tone::Muted);
    scale->setFixedSize(em(4.6), em(2)); // So that new text does not lay the window out again.
    scale->setAlignment(Qt::AlignCenter);
    connect(&m_navigator, &Navigator::moved, scale,
            [=, this] { scale->setText(lengthText(m_navigator.destination().range().length())); });

    QToolButton* predict = makeButton(actions["predict.genome"], "  Predict genes  ", ButtonStyle::Primary);
    QToolButton* scope = makeButton("▾");
    scope->setAccessibleName("What to predict");
    scope->setToolTip("Predict only the view or this sequence");
    scope->setMenu(new QMenu(scope));
    scope->menu()->addActions({actions["predict.view"], actions["predict.sequence"], actions["predict.genome"]});
    scope->setPopupMode(QToolButton::InstantPopup);

    QToolButton* collapse = makeButton(actions["view.collapse"], " Collapse introns ");
    QLabel* model = makeLabel("Model", TextStyle::Body, Tone::Muted);
    m_spareTools = {scale, collapse, model};

    QHBoxLayout* row =
        makeRow({makeButton(actions["go.back"], "←"), makeButton(actions["go.forward"], "→"), m_locus,
                 makeButton(actions["view.out"], "−"), makeButton(actions["view.in"], "+"), scale,
                 makeButton(actions["view.flip"], " Flip strand "), collapse, nullptr, model,
                 makeModelBox(m_context.document), makeEvidenceButton(m_context.document), predict, scope});
    row->setStretchFactor(m_locus, 4);
    QFrame* toolbar = makeToolbarOf(row);
    toolbar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return toolbar;
}

QWidget* BrowserWorkspace::makeLists() {
    m_lists = new QTabWidget;
    m_lists->setAccessibleName("Lists");
    m_lists->setUsesScrollButtons(false);
    m_lists->addTab(m_review, "Review");
    m_lists->addTab(makeGenePanel(m_context), "Genes");
    m_lists->addTab(makeTrackPanel(m_context, m_tracks), "Tracks");
    m_lists->addTab(makeSequencePanel(m_context), "Sequences");
    return m_lists;
}

QWidget* BrowserWorkspace::makeDrawer() {
    m_drawer = new Drawer;
    const auto add = [this](const QString& name, QWidget* page) {
        m_drawer->add(m_panels[name] = page, capitalised(name));
    };
    add("compare", makeComparePanel(m_context));
    add("search", m_search = new SearchPanel(m_context));
    add("problems", makeProblemPanel(m_context, [this](std::size_t count) {
            m_drawer->setTitle(m_panels["problems"],
                               count ? QString("Problems (%1)").arg(countText(static_cast<std::int64_t>(count)))
                                     : "Problems");
        }));
    add("jobs", makeJobPanel(m_context.document.jobs()));
    return m_drawer;
}

void BrowserWorkspace::fillContextMenu(QMenu& menu) const {
    const Actions& actions = m_context.actions;
    const auto submenu = [&](const QString& title, const QStringList& ids) {
        QMenu* child = menu.addMenu(title);
        actions.fill(*child, ids);
        child->menuAction()->setVisible(!child->isEmpty());
    };
    actions.fill(menu, {"pin.keep", "pin.clear", "", "mark.intron", "pin.intron", "mark.exon", "mark.start", "",
                        "pin.force", "pin.forbid", "site.move", "exon.merge", "exon.delete", ""});
    submenu("Marked bases",
            {"mark.draw-plus", "mark.draw-minus", "gene.split", "", "pin.coding", "pin.noncoding", "", "copy.bases"});
    submenu("Gene", {"review.accept", "review.fix", "review.reject", "", "gene.adopt", "gene.adopt-isoform",
                     "gene.adopt-structure", "gene.curated", "", "gene.stop", "gene.orf", "isoform.add",
                     "isoform.delete", "gene.split", "gene.merge", "gene.delete", "", "copy.protein", "copy.cds"});
    actions.fill(menu, QStringList("") + m_addedCommands);
    actions.fill(menu, {"", "view.selection", "predict.view", "go.bookmark", ""});
}

} // namespace gw::ui
