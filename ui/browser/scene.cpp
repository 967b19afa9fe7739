#include "ui/browser/scene.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {

Scene::Scene(Document& document, const TrackList& tracks, std::function<void()> onLoaded)
    : m_document(document), m_tracks(tracks), m_onLoaded(std::move(onLoaded)) {}

void Scene::arrange(const Viewport& view) {
    if (view.sequence() != m_view.sequence())
        m_overview = {};
    m_view = view;
    m_lanes.clear();
    for (const auto& track : m_tracks.tracks()) {
        const std::optional<int> natural = track->style.visible ? track->prepare(view) : std::nullopt;
        if (!natural)
            continue;
        const int top = height(), bodyTop = top + em(1.85);
        const int bodyHeight = *natural > 0 && track->style.height > 0 ? track->style.height : *natural;
        m_lanes.push_back({track.get(), top, bodyTop, bodyHeight, bodyTop + bodyHeight + em(bodyHeight ? 0.5 : 0.1)});
    }

    if (std::exchange(m_overviewOf, view.sequence()) == view.sequence())
        return;
    m_overviewRequest = m_document.jobs().request(
        [project = m_document.project(), set = m_document.workingSet(),
         whole = m_document.genome().whole(view.sequence())](const Progress&) {
            return set ? Overview(project->summaries(*set, whole), whole.range.length()) : Overview();
        },
        [this](Overview overview) {
            m_overview = std::move(overview);
            m_onLoaded();
        });
}

const Lane* Scene::laneAt(double y) const {
    const auto found =
        std::ranges::find_if(m_lanes, [y](const Lane& lane) { return y >= lane.top && y < lane.bottom; });
    return found == m_lanes.end() ? nullptr : &*found;
}

QRect Scene::overviewArea() const {
    return {em(0.9), em(0.7), m_view.width() - 2 * em(0.9), em(0.95)};
}

double Scene::titleEnd(const Lane& lane) const {
    return em(0.9) + m_titles.width(lane.track->title());
}

int Scene::headerHeight() {
    return em(3.9);
}

void Scene::paint(QPainter& painter, int height, int scroll) const {
    const std::vector<Tick> ticks = rulerTicks(m_view);
    const QRect header(0, 0, m_view.width(), headerHeight());
    const QRect below(0, headerHeight(), m_view.width(), height - headerHeight());
    painter.fillRect(below, colors().surface);
    paintBackdrop(painter, below, ticks);
    for (const Lane& lane : m_lanes) {
        if (lane.bottom - scroll <= below.top() || lane.top - scroll > below.bottom())
            continue;
        painter.save();
        painter.translate(0, -scroll);
        paintLane(painter, lane);
        painter.restore();
    }
    painter.fillRect(header, colors().surface);
    m_overview.paint(painter, overviewArea(), m_view);
    paintRuler(painter, header, ticks, m_labels);
}

void Scene::paintBackdrop(QPainter& painter, QRect area, const std::vector<Tick>& ticks) const {
    const Colors& scheme = colors();
    const auto band = [&](Interval bases, const QColor& color, double leastWidth = 0) {
        const QRectF box = m_view.box(bases, area.top(), area.height());
        const double widen = std::round(std::max(0.0, leastWidth - box.width()) / 2);
        painter.fillRect(box.adjusted(-widen, 0, widen, 0), color);
    };
    for (const Interval fold : m_view.folds())
        band(fold, scheme.grid);
    for (const Tick& tick : ticks)
        painter.fillRect(QRectF(tick.x, area.top(), 1, area.height()), scheme.grid);

    const Selection& selection = m_document.selection();
    if (selection.sequence == m_view.sequence() && !m_document.preview()) {
        if (selection.site)
            band(siteBase(*selection.site), scheme.selection, em(0.55));
        else if (selection.exon)
            band(selection.transcript().exons[*selection.exon], scheme.tint(scheme.selection, 0.7), 3);
    }
    if (const std::optional<Locus>& mark = m_document.mark(); mark && mark->sequence == m_view.sequence())
        band(mark->range, scheme.tint(scheme.doubtful, 0.17), 3);
}

void Scene::paintLane(QPainter& painter, const Lane& lane) const {
    const Colors& scheme = colors();
    painter.fillRect(0, lane.bottom - 1, m_view.width(), 1, scheme.tint(scheme.border, 0.7));

    const double middle = lane.top + em(1);
    m_titles.draw(painter, QPointF(em(0.9), middle), lane.track->title(), scheme.text);
    m_labels.draw(painter, {titleEnd(lane) + em(0.9), middle}, lane.track->caption(m_view), scheme.muted);

    if (lane.bodyHeight > 0) {
        painter.translate(0, lane.bodyTop);
        painter.setClipRect(0, -2, m_view.width(), lane.bottom - lane.bodyTop + 1, Qt::IntersectClip);
        lane.track->paint(painter, m_view, lane.bodyHeight);
    }
}

} // namespace gw::ui
