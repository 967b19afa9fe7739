#pragma once

#include "ui/browser/ruler.h"
#include "ui/browser/track_list.h"

namespace gw::ui {

/// Where a track is drawn. Its y counts from the top of the scene, before any scrolling.
struct Lane {
    Track* track = nullptr;
    int top = 0;
    int bodyTop = 0;
    int bodyHeight = 0;
    int bottom = 0;
};

/// All that the browser draws: overview, ruler and lanes. The screen and exported pictures both paint it.
class Scene {
public:
    Scene(Document& document, const TrackList& tracks, std::function<void()> onLoaded);

    /// Follows every change to the view or the tracks, before the next paint.
    void arrange(const Viewport& view);

    [[nodiscard]] const Viewport& view() const { return m_view; }
    [[nodiscard]] const std::vector<Lane>& lanes() const { return m_lanes; }
    [[nodiscard]] const Lane* laneAt(double y) const;
    [[nodiscard]] QRect overviewArea() const;
    /// Where a lane's title ends.
    [[nodiscard]] double titleEnd(const Lane& lane) const;
    /// The overview and the ruler, which do not scroll.
    [[nodiscard]] static int headerHeight();
    [[nodiscard]] int height() const { return m_lanes.empty() ? headerHeight() : m_lanes.back().bottom; }

    /// Fills the view's width by `height`, with the lanes moved up by `scroll`.
    void paint(QPainter& painter, int height, int scroll) const;

    /// Reads the genes of the overview again.
    void forgetOverview() { m_overviewOf.reset(); }

private:
    void paintBackdrop(QPainter& painter, QRect area, const std::vector<Tick>& ticks) const;
    void paintLane(QPainter& painter, const Lane& lane) const;

    Document& m_document;
    const TrackList& m_tracks;
    std::function<void()> m_onLoaded;
    Viewport m_view;
    std::vector<Lane> m_lanes;
    TextCache m_titles{TextStyle::Label};
    TextCache m_labels{TextStyle::Small};
    Overview m_overview;
    std::optional<SequenceId> m_overviewOf;
    Request m_overviewRequest;
};

} // namespace gw::ui
