#include "ui/browser/tracks/kinds.h"
#include "ui/browser/tracks/signal_plot.h"
#include "ui/theme/theme.h"

namespace gw::ui {
namespace {

/// Narrower than this, GC content is noise.
constexpr Position gcWindow = 20;

class CompositionTrack final : public Track {
public:
    CompositionTrack(const TrackContext& context, Composition what)
        : Track(context, what == Composition::Gc ? "gc" : "repeats"), m_what(what), m_cache(context.loads) {
        style.visible = false;
    }

    QString title() const override { return isGc() ? "GC content" : "Repeats"; }
    QString caption(const Viewport&) const override { return isGc() ? "0–100%" : "lower-case bases"; }
    QColor defaultColor() const override { return isGc() ? colors().frames[2] : colors().neutral; }

    std::optional<int> prepare(const Viewport& view) override {
        m_cache.require(view, [project = document().project(), what = m_what](const Extent& extent, const Progress&) {
            const auto windows = static_cast<std::size_t>(extent.locus.range.length() / gcWindow + 1);
            return project->composition(what, extent.locus,
                                        what == Composition::Gc ? std::min(extent.bins, windows) : extent.bins);
        });
        const auto* bins = m_cache.data(view);
        m_plot = bins ? SignalPlot(*bins, m_cache.extent().locus.range, view, SignalPlot::Gaps::Ignored) : SignalPlot();
        return em(isGc() ? 2.6 : 0.9);
    }

    void paint(QPainter& painter, const Viewport& view, int height) const override {
        const QRect area(0, 0, view.width(), height);
        if (isGc())
            m_plot.paintBars(painter, area, colors().tint(color(), 0.65), 0, 1);
        else
            m_plot.paintShades(painter, area, color(), 1);
    }

    Hit hit(const Viewport&, QPointF point, int) const override {
        return {QString("%1% %2").arg(qRound(100 * m_plot.at(point.x()))).arg(isGc() ? "G or C" : "repeats")};
    }

private:
    bool isGc() const { return m_what == Composition::Gc; }

    Composition m_what;
    ViewCache<std::vector<SignalBin>> m_cache;
    SignalPlot m_plot;
};

} // namespace

std::unique_ptr<Track> makeCompositionTrack(const TrackContext& context, Composition what) {
    return std::make_unique<CompositionTrack>(context, what);
}

} // namespace gw::ui
