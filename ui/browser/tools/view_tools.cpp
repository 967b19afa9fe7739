#include "ui/browser/navigator.h"
#include "ui/browser/tools/tool.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {
namespace {

class PanTool final : public Tool {
public:
    PanTool(Navigator& navigator, QPointF from) : m_navigator(navigator), m_last(from.x()) {}

    void move(QPointF point, Qt::KeyboardModifiers) override {
        m_navigator.pan(std::exchange(m_last, point.x()) - point.x());
    }

private:
    Navigator& m_navigator;
    double m_last;
};

class OverviewTool final : public Tool {
public:
    OverviewTool(Navigator& navigator, QRect overview) : m_navigator(navigator), m_overview(overview) {}

    void move(QPointF point, Qt::KeyboardModifiers) override {
        m_navigator.centreOn(Overview::baseAt(point.x(), m_overview, m_navigator.viewport()));
    }

private:
    Navigator& m_navigator;
    QRect m_overview;
};

class SweepTool final : public Tool {
public:
    SweepTool(const Navigator& navigator, QPointF from, std::function<void(Locus)> onFinish)
        : m_view(navigator.viewport()), m_first(m_view.baseAt(from.x())), m_bases{m_first, m_first + 1},
          m_onFinish(std::move(onFinish)) {}

    void move(QPointF point, Qt::KeyboardModifiers) override {
        const Position base = m_view.baseAt(point.x());
        m_bases = Interval{m_first, m_first + 1}.hull({base, base + 1});
    }
    void finish() override { m_onFinish({m_view.sequence(), m_bases}); }
    Qt::CursorShape cursor() const override { return Qt::IBeamCursor; }

    void paint(QPainter& painter, QRect area) const override {
        const QRectF box = m_view.box(m_bases, Scene::headerHeight(), area.height());
        QColor wash = colors().accent;
        wash.setAlpha(40);
        painter.fillRect(box, wash);
        paintCallout(painter, {box.center().x(), box.top() + 4}, area,
                     dotted({rangeText(m_bases), lengthText(m_bases.length())}), colors().text);
    }

private:
    const Viewport& m_view;
    Position m_first;
    Interval m_bases;
    std::function<void(Locus)> m_onFinish;
};

class ResizeTool final : public Tool {
public:
    ResizeTool(TrackList& tracks, const Lane& lane, QPointF from)
        : m_tracks(tracks), m_key(lane.track->key()), m_bodyTop(from.y() - lane.bodyHeight) {}

    void move(QPointF point, Qt::KeyboardModifiers) override {
        if (Track* track = m_tracks.find(m_key))
            track->style.height = std::clamp(qRound(point.y() - m_bodyTop), em(0.8), em(60));
        Q_EMIT m_tracks.changed();
    }
    void finish() override {
        m_tracks.restyle(m_key, [](TrackStyle&) {});
    }
    Qt::CursorShape cursor() const override { return Qt::SplitVCursor; }

private:
    TrackList& m_tracks;
    QString m_key;
    double m_bodyTop;
};

class ReorderTool final : public Tool {
public:
    ReorderTool(TrackList& tracks, const Scene& scene, const Lane& lane, int scroll)
        : m_tracks(tracks), m_scene(scene), m_key(lane.track->key()), m_scroll(scroll) {}

    void move(QPointF point, Qt::KeyboardModifiers) override {
        const Lane* over = m_scene.laneAt(std::clamp(qRound(point.y()) + m_scroll, Scene::headerHeight(),
                                                     std::max(Scene::headerHeight(), m_scene.height() - 1)));
        if (!over)
            return;
        m_index = m_tracks.indexOf(over->track->key());
        m_line = (*m_index > m_tracks.indexOf(m_key) ? over->bottom : over->top) - m_scroll;
    }
    void finish() override {
        if (m_index)
            m_tracks.move(m_key, *m_index);
    }
    void paint(QPainter& painter, QRect area) const override {
        painter.fillRect(0, m_line - 1, area.width(), 2, colors().accent);
    }

private:
    TrackList& m_tracks;
    const Scene& m_scene;
    QString m_key;
    int m_scroll;
    std::optional<int> m_index;
    int m_line = -1;
};

} // namespace

std::unique_ptr<Tool> makePanTool(Navigator& navigator, QPointF from) {
    return std::make_unique<PanTool>(navigator, from);
}

std::unique_ptr<Tool> makeOverviewTool(Navigator& navigator, QRect overview) {
    return std::make_unique<OverviewTool>(navigator, overview);
}

std::unique_ptr<Tool> makeSweepTool(const Navigator& navigator, QPointF from, std::function<void(Locus)> onFinish) {
    return std::make_unique<SweepTool>(navigator, from, std::move(onFinish));
}

std::unique_ptr<Tool> makeResizeTool(TrackList& tracks, const Lane& lane, QPointF from) {
    return std::make_unique<ResizeTool>(tracks, lane, from);
}

std::unique_ptr<Tool> makeReorderTool(TrackList& tracks, const Scene& scene, const Lane& lane, int scroll) {
    return std::make_unique<ReorderTool>(tracks, scene, lane, scroll);
}

void paintCallout(QPainter& painter, QPointF anchor, QRect area, const QString& text, const QColor& color) {
    painter.setFont(font(TextStyle::Small));
    QRectF box({}, painter.fontMetrics().size(0, text) + QSize(em(1.2), em(0.6)));
    box.moveTopLeft({std::round(std::max(2.0, std::min(anchor.x() - box.width() / 2, area.width() - box.width() - 2))),
                     std::round(std::min(anchor.y(), area.height() - box.height() - 2))});
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colors().border);
    painter.setBrush(colors().surface);
    painter.drawRoundedRect(box.translated(0.5, 0.5), 5, 5);
    painter.setPen(color);
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace gw::ui
