#pragma once

#include "ui/browser/viewport.h"

#include <QObject>
#include <QTimer>
#include <QVariantAnimation>

namespace gw::ui {

class Document;

struct Bookmark {
    QString name;
    Locus locus;
};

/// Where the browser is looking and where it has been. The project remembers the view and the bookmarks.
class Navigator : public QObject {
    Q_OBJECT

public:
    enum class Motion { Instant, Glide };

    explicit Navigator(Document& document);

    /// As drawn now, perhaps part of the way through a glide.
    [[nodiscard]] const Viewport& viewport() const { return m_shown; }
    /// Where the view comes to rest.
    [[nodiscard]] const Viewport& destination() const { return m_destination; }

    /// These three are steps of the history. The first shows exactly this locus, the second leaves a margin, and the
    /// third keeps the scale and moves only if the locus is out of sight.
    void goTo(Locus locus);
    void frame(Locus locus);
    void bringIntoView(Locus locus);

    void pan(double pixels, Motion motion = Motion::Instant);
    void zoom(double factor, double x, Motion motion = Motion::Instant);
    /// About the selected site if that is in view, or else the middle.
    void zoomStep(bool in);
    void centreOn(Position position);
    void setWidth(int width);

    [[nodiscard]] bool canGoBack() const { return !m_past.empty(); }
    [[nodiscard]] bool canGoForward() const { return !m_future.empty(); }
    void goBack() { travel(m_past, m_future); }
    void goForward() { travel(m_future, m_past); }

    void setFlipped(bool flipped);
    [[nodiscard]] bool intronsCollapsed() const { return m_collapsed; }
    /// Folds what is intron in every gene around the view and the selection.
    void setIntronsCollapsed(bool collapsed);

    [[nodiscard]] std::vector<Bookmark> bookmarks() const;
    void setBookmarks(const std::vector<Bookmark>& bookmarks);

    /// Happens by itself soon after each move.
    void save();

Q_SIGNALS:
    void moved();

private:
    void restore();
    void jump(Locus locus);
    void travel(std::vector<Locus>& from, std::vector<Locus>& to);
    void fold();
    void arrive(Motion motion);

    Document& m_document;
    Viewport m_destination;
    Viewport m_shown;
    Viewport m_departure;
    bool m_collapsed = false;
    Locus m_folded;
    std::vector<Locus> m_past;
    std::vector<Locus> m_future;
    QVariantAnimation m_glide;
    QTimer m_saveSoon;
};

} // namespace gw::ui
