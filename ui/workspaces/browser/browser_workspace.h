#pragma once

#include "ui/browser/navigator.h"
#include "ui/browser/track_list.h"
#include "ui/panels/panel.h"

#include <QWidget>

class QTabWidget;

namespace gw::ui {

class Drawer;
class LocusBox;
class ReviewPanel;
class SearchPanel;
class TrackView;

/// The genome browser with its panels. It only assembles them, and adds the commands that reach them.
class BrowserWorkspace : public QWidget {
public:
    BrowserWorkspace(Document& document, Actions& actions);
    ~BrowserWorkspace() override;

    [[nodiscard]] Navigator& navigator() { return m_navigator; }
    [[nodiscard]] TrackList& tracks() { return m_tracks; }
    [[nodiscard]] TrackView& view() const { return *m_view; }

    /// As if typed into the locus box. Throws InputError.
    void goTo(const QString& text);

private:
    void addPanelCommands();
    QWidget* makeToolbar();
    QWidget* makeLists();
    QWidget* makeDrawer();
    void fillContextMenu(QMenu& menu) const;

    Navigator m_navigator;
    TrackList m_tracks;
    PanelContext m_context;
    TrackView* m_view = nullptr;
    LocusBox* m_locus = nullptr;
    QTabWidget* m_lists = nullptr;
    ReviewPanel* m_review = nullptr;
    QWidget* m_inspector = nullptr;
    Drawer* m_drawer = nullptr;
    QWidget* m_compare = nullptr;
    SearchPanel* m_search = nullptr;
    QWidget* m_problems = nullptr;
    QWidget* m_jobs = nullptr;
};

} // namespace gw::ui
