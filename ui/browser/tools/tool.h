#pragma once

#include "ui/browser/scene.h"

#include <memory>

namespace gw::ui {

class Navigator;

/// One drag of the mouse. Destroying it before `finish` calls the drag off. Points are in the view's pixels.
class Tool {
public:
    virtual ~Tool() = default;

    virtual void move(QPointF point, Qt::KeyboardModifiers modifiers) = 0;
    /// May throw InputError.
    virtual void finish() {}
    /// Over the scene.
    virtual void paint(QPainter&, QRect /*area*/) const {}
    [[nodiscard]] virtual Qt::CursorShape cursor() const { return Qt::ClosedHandCursor; }
};

std::unique_ptr<Tool> makePanTool(Navigator& navigator, QPointF from);
std::unique_ptr<Tool> makeOverviewTool(Navigator& navigator, QRect overview);
/// Hands the bases swept over to `onFinish`.
std::unique_ptr<Tool> makeSweepTool(const Navigator& navigator, QPointF from, std::function<void(Locus)> onFinish);
std::unique_ptr<Tool> makeResizeTool(TrackList& tracks, const Lane& lane, QPointF from);
/// `scroll` is how far the lanes are scrolled.
std::unique_ptr<Tool> makeReorderTool(TrackList& tracks, const Scene& scene, const Lane& lane, int scroll);

/// Drags an edge of the selected transcript, drawn at height `y`. A site snaps to its rivals that keep the frame,
/// unless Ctrl is held.
std::unique_ptr<Tool> makeEdgeTool(Document& document, const Navigator& navigator, Handle handle, double y);

/// A note that follows a drag: centred on `anchor`'s x, below it, and kept inside `area`.
void paintCallout(QPainter& painter, QPointF anchor, QRect area, const QString& text, const QColor& color);

} // namespace gw::ui
