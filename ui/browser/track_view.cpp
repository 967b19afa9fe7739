#include "ui/browser/track_view.h"

#include "ui/browser/navigator.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace gw::ui {
namespace {

constexpr double dragThreshold = 3;
constexpr double dividerGrip = 4;
/// Of Qt's wheel units, of which a notch has 120.
constexpr double wheelPerDoubling = 240;

} // namespace

TrackView::TrackView(Document& document, Navigator& navigator, TrackList& tracks,
                     std::function<void(QMenu&)> addCommands)
    : m_document(document), m_navigator(navigator), m_tracks(tracks), m_addCommands(std::move(addCommands)),
      m_scene(document, tracks, [this] { viewport()->update(); }) {
    setAccessibleName("Tracks");
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or the scale would jump whenever a lane grew.
    verticalScrollBar()->setObjectName("lanes");
    setMinimumSize(em(22), em(12));
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setAutoFillBackground(false);
    verticalScrollBar()->setSingleStep(em(2));

    connect(&navigator, &Navigator::moved, this, &TrackView::rearrange);
    connect(&tracks, &TrackList::changed, this, &TrackView::rearrange);
    document.listen(this, Change::WorkingSet, [this] {
        m_scene.forgetOverview();
        rearrange();
    });
}

bool TrackView::cancelDrag() {
    m_pressedAt.reset();
    viewport()->unsetCursor();
    viewport()->update();
    return std::exchange(m_tool, nullptr) != nullptr;
}

void TrackView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    m_scene.paint(painter, viewport()->height(), verticalScrollBar()->value());
    if (m_tool)
        m_tool->paint(painter, viewport()->rect());
}

void TrackView::resizeEvent(QResizeEvent*) {
    m_navigator.setWidth(viewport()->width());
}

void TrackView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        m_pressedAt = event->position();
    else if (event->button() == Qt::BackButton && m_navigator.canGoBack())
        m_navigator.goBack();
    else if (event->button() == Qt::ForwardButton && m_navigator.canGoForward())
        m_navigator.goForward();
}

void TrackView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (m_pressedAt && !m_tool && (point - *m_pressedAt).manhattanLength() >= dragThreshold)
        m_tool = toolFor(*m_pressedAt, event->modifiers());
    if (m_tool) {
        m_tool->move(point, event->modifiers());
        viewport()->setCursor(m_tool->cursor());
        viewport()->update();
        return;
    }
    const Spot spot = spotAt(point);
    viewport()->setCursor(spot.hit.handle                                  ? Qt::SplitHCursor
                          : spot.zone == Zone::Divider                     ? Qt::SplitVCursor
                          : spot.zone == Zone::Ruler                       ? Qt::IBeamCursor
                          : spot.zone == Zone::Title                       ? Qt::OpenHandCursor
                          : spot.hit.extent || spot.zone == Zone::Overview ? Qt::PointingHandCursor
                                                                           : Qt::ArrowCursor);
}

void TrackView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !m_pressedAt)
        return;
    m_document.attempt([&] { m_tool ? m_tool->finish() : click(*m_pressedAt, event->modifiers()); });
    cancelDrag();
}

void TrackView::mouseDoubleClickEvent(QMouseEvent* event) {
    const Spot spot = spotAt(event->position());
    if (spot.zone == Zone::Divider)
        m_tracks.restyle(spot.lane->track->key(), [](TrackStyle& style) { style.height = 0; });
    else if (spot.hit.extent)
        m_navigator.frame({m_scene.view().sequence(), *spot.hit.extent});
    else if (spot.zone != Zone::Overview)
        m_navigator.zoom(2, event->position().x(), Navigator::Motion::Glide);
}

void TrackView::wheelEvent(QWheelEvent* event) {
    const QPoint turn = event->angleDelta();
    const auto motion = event->pixelDelta().isNull() ? Navigator::Motion::Glide : Navigator::Motion::Instant;
    if (event->modifiers() & Qt::ControlModifier)
        m_navigator.zoom(std::exp2(turn.y() / wheelPerDoubling), event->position().x(), motion);
    else if (event->modifiers() & Qt::ShiftModifier || std::abs(turn.x()) > std::abs(turn.y()))
        m_navigator.pan(-(turn.x() + turn.y()), motion);
    else
        QAbstractScrollArea::wheelEvent(event);
}

void TrackView::contextMenuEvent(QContextMenuEvent* event) {
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    const Spot spot = byMouse ? spotAt(event->pos()) : Spot{};
    const QString key = spot.lane ? spot.lane->track->key() : QString();
    if (spot.hit.selection)
        m_document.select(*spot.hit.selection);
    if (const std::optional<Locus>& mark = m_document.mark();
        spot.hit.mark && !(mark && key == "sequence" && mark->range.contains(*spot.hit.mark)))
        m_document.setMark(Locus{m_scene.view().sequence(), *spot.hit.mark});

    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (spot.zone == Zone::Title) {
        m_tracks.fillMenu(*menu, key);
    } else {
        m_addCommands(*menu);
        if (!key.isEmpty())
            m_tracks.fillMenu(*menu->addMenu("Track"), key);
    }
    menu->popup(event->globalPos());
}

bool TrackView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), m_tool ? QString() : plainTip(spotAt(help->pos()).hit.tip), viewport());
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture)
            m_navigator.zoom(std::exp(gesture->value()), gesture->position().x());
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

TrackView::Spot TrackView::spotAt(QPointF point) const {
    const Viewport& view = m_scene.view();
    if (point.y() < m_scene.overviewArea().bottom() + em(0.4)) {
        const SequenceInfo& sequence = m_document.genome().info(view.sequence());
        return {Zone::Overview,
                nullptr,
                {dotted({qs(sequence.name), lengthText(sequence.length)}) + "\nClick or drag to go there"}};
    }
    if (point.y() < Scene::headerHeight())
        return {Zone::Ruler, nullptr, {countText(view.baseAt(point.x()) + 1) + "\nDrag to zoom to a stretch"}};

    const double y = point.y() + verticalScrollBar()->value();
    const Lane* lane = m_scene.laneAt(y);
    if (!lane)
        return {};
    if (y >= lane->bottom - dividerGrip && lane->bodyHeight > 0)
        return {Zone::Divider, lane, {"Drag to resize; double-click to reset"}};
    if (y >= lane->bodyTop && lane->bodyHeight > 0)
        return {Zone::Body, lane, lane->track->hit(view, {point.x(), y - lane->bodyTop}, lane->bodyHeight)};
    if (point.x() < m_scene.titleEnd(*lane) + em(0.6))
        return {Zone::Title, lane, {"Drag to reorder; right-click for more"}};
    return {Zone::Blank, lane, {}};
}

std::unique_ptr<Tool> TrackView::toolFor(QPointF point, Qt::KeyboardModifiers modifiers) {
    const Spot spot = spotAt(point);
    if (spot.zone == Zone::Overview)
        return makeOverviewTool(m_navigator, m_scene.overviewArea());
    if (modifiers & Qt::ShiftModifier)
        return makeSweepTool(m_navigator, point, [this](Locus locus) { m_document.setMark(locus); });
    if (spot.zone == Zone::Ruler)
        return makeSweepTool(m_navigator, point, [this](Locus locus) { m_navigator.goTo(locus); });
    if (spot.zone == Zone::Divider)
        return makeResizeTool(m_tracks, *spot.lane, point);
    if (spot.zone == Zone::Title)
        return makeReorderTool(m_tracks, m_scene, *spot.lane, verticalScrollBar()->value());
    if (spot.hit.handle)
        return makeEdgeTool(m_document, m_navigator, *spot.hit.handle, point.y());
    return makePanTool(m_navigator, point);
}

void TrackView::click(QPointF point, Qt::KeyboardModifiers modifiers) {
    const Spot spot = spotAt(point);
    const Viewport& view = m_scene.view();
    const Position base = view.baseAt(point.x());
    if (spot.zone == Zone::Overview)
        m_navigator.centreOn(Overview::baseAt(point.x(), m_scene.overviewArea(), view));
    else if (modifiers & Qt::ShiftModifier)
        m_document.setMark(Locus{view.sequence(), {base, base + 1}});
    else if (spot.hit.selection)
        m_document.select(*spot.hit.selection);
    else if (spot.hit.mark)
        m_document.setMark(Locus{view.sequence(), *spot.hit.mark});
    else
        m_document.setMark({}); // The gene stays: a near miss should not cost the user their place.
}

void TrackView::rearrange() {
    m_scene.arrange(m_navigator.viewport());
    verticalScrollBar()->setRange(0, std::max(0, m_scene.height() - viewport()->height()));
    verticalScrollBar()->setEnabled(verticalScrollBar()->maximum() > 0);
    verticalScrollBar()->setPageStep(viewport()->height() - Scene::headerHeight());
    viewport()->update();
}

} // namespace gw::ui
