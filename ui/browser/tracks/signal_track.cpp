#include "core/annotation/transcript.h"
#include "ui/browser/tracks/junction_arcs.h"
#include "ui/browser/tracks/kinds.h"
#include "ui/browser/tracks/signal_plot.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace gw::ui {
namespace {

constexpr std::size_t mostJunctions = 4000;

class SignalTrack final : public EvidenceTrack {
public:
    SignalTrack(const TrackContext& context, const TrackInfo& info)
        : EvidenceTrack(context, info), m_cache(context.loads) {}

    QString caption(const Viewport&) const override {
        const QString scale = signalText(m_low) + "–" + signalText(m_high);
        if (info().kind == TrackKind::Junctions)
            return m_showsBars ? scale + " spliced reads · zoom in for the junctions" : "spliced reads";
        if (m_showsBars && m_plot.lowest() == m_plot.highest())
            return info().kind == TrackKind::Reads ? "no reads here" : "zero or missing here";
        return info().kind == TrackKind::Reads ? scale + " reads" : scale;
    }

    std::optional<int> prepare(const Viewport& view) override {
        m_cache.require(view, [project = document().project(), track = info()](const Extent& extent, const Progress&) {
            Data data;
            if (track.kind != TrackKind::Signal)
                data.junctions = project->junctions(track.id, extent.locus, mostJunctions);
            if (track.kind != TrackKind::Junctions || !data.junctions)
                data.bins = project->signal(track.id, extent.locus, extent.bins);
            return data;
        });
        const Data* data = m_cache.data(view);
        m_showsBars = data && !data->bins.empty();
        m_plot = m_showsBars ? SignalPlot(data->bins, m_cache.extent().locus.range, view) : SignalPlot();
        m_low = m_plot.lowest() < 0 ? -static_cast<float>(roundUp(-m_plot.lowest())) : 0;
        m_high = m_plot.highest() > 0 ? static_cast<float>(roundUp(m_plot.highest())) : m_low < 0 ? 0 : 1;
        m_arcs = data && data->junctions ? JunctionArcs(*data->junctions, view, selectedIntrons(view)) : JunctionArcs();
        return em(info().kind == TrackKind::Reads ? 6 : info().kind == TrackKind::Junctions ? 3.6 : 3);
    }

    void paint(QPainter& painter, const Viewport& view, int height) const override {
        const int top = info().kind == TrackKind::Reads ? height * 2 / 5 : 0;
        m_plot.paintBars(painter, {0, top, view.width(), height - top}, colors().tint(color(), 0.6), m_low, m_high);
        m_arcs.paint(painter, {0, 0, view.width(), height}, color(), labels());
    }

    Hit hit(const Viewport& view, QPointF point, int height) const override {
        if (const std::optional<Junction> junction = m_arcs.at(point, {0, 0, view.width(), height})) {
            const QString where = dotted({rangeText(junction->range), lengthText(junction->range.length()),
                                          junction->strand ? strandText(*junction->strand) : QString()});
            return {.tip = countText(junction->reads, "spliced read") + '\n' + where + "\nClick to mark this intron",
                    .mark = junction->range,
                    .extent = junction->range};
        }
        if (!m_showsBars)
            return {};
        return {signalText(m_plot.at(point.x())) + (info().kind == TrackKind::Signal ? "" : " reads")};
    }

private:
    struct Data {
        std::vector<SignalBin> bins;
        std::optional<std::vector<Junction>> junctions;
    };

    std::vector<Interval> selectedIntrons(const Viewport& view) const {
        const Selection& selection = document().selection();
        if (!selection.stored || selection.sequence != view.sequence())
            return {};
        const std::optional<Gene>& preview = document().preview();
        return introns((preview ? *preview : selection.gene()).transcripts[selection.isoform].exons);
    }

    ViewCache<Data> m_cache;
    SignalPlot m_plot;
    JunctionArcs m_arcs;
    bool m_showsBars = false;
    float m_low = 0;
    float m_high = 1;
};

} // namespace

std::unique_ptr<Track> makeSignalTrack(const TrackContext& context, const TrackInfo& info) {
    return std::make_unique<SignalTrack>(context, info);
}

} // namespace gw::ui
