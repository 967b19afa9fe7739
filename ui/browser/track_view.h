#pragma once

#include "ui/browser/scene.h"
#include "ui/browser/tools/tool.h"

#include <QAbstractScrollArea>

namespace gw::ui {

class Navigator;

/// The scene on screen, with the mouse's habits.
class TrackView : public QAbstractScrollArea {
public:
    /// `addCommands` begins each context menu, once what is under the pointer has been selected.
    TrackView(Document& document, Navigator& navigator, TrackList& tracks, std::function<void(QMenu&)> addCommands);

    [[nodiscard]] const Scene& scene() const { return m_scene; }
    /// Returns whether there was a drag to call off.
    bool cancelDrag();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    enum class Zone { Overview, Ruler, Title, Body, Divider, Blank };
    struct Spot {
        Zone zone = Zone::Blank;
        const Lane* lane = nullptr;
        Hit hit;
    };
    [[nodiscard]] Spot spotAt(QPointF point) const;
    [[nodiscard]] std::unique_ptr<Tool> toolFor(QPointF point, Qt::KeyboardModifiers modifiers);
    void click(QPointF point, Qt::KeyboardModifiers modifiers);
    void rearrange();

    Document& m_document;
    Navigator& m_navigator;
    TrackList& m_tracks;
    std::function<void(QMenu&)> m_addCommands;
    Scene m_scene;
    std::optional<QPointF> m_pressedAt;
    std::unique_ptr<Tool> m_tool;
};

} // namespace gw::ui
