#include "ui/browser/tracks/gene_glyph.h"
#include "ui/browser/tracks/kinds.h"
#include "ui/browser/tracks/row_packer.h"
#include "ui/browser/tracks/signal_plot.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {
namespace {

constexpr std::size_t mostFeatures = 3000;
constexpr std::size_t mostLabelled = 150;
constexpr std::size_t mostAttributesShown = 8;
constexpr int mostNaturalRows = 6;

class FeatureTrack final : public EvidenceTrack {
public:
    FeatureTrack(const TrackContext& context, const TrackInfo& info)
        : EvidenceTrack(context, info), m_cache(context.loads) {}

    QString caption(const Viewport& view) const override {
        const Data* data = m_cache.data(view);
        return data && !data->features ? "density · zoom in for the features" : "";
    }

    std::optional<int> prepare(const Viewport& view) override {
        m_cache.require(view, [project = document().project(), id = info().id](const Extent& extent, const Progress&) {
            Data data{project->features(id, extent.locus, mostFeatures), {}};
            if (!data.features)
                data.bins = project->signal(id, extent.locus, extent.bins);
            return data;
        });
        const Data* data = m_cache.data(view);
        m_rows.clear();
        m_plot = data && !data->features ? SignalPlot(data->bins, m_cache.extent().locus.range, view) : SignalPlot();
        if (!data || !data->features)
            return em(2.2);

        m_labelled = data->features->size() <= mostLabelled;
        RowPacker packer;
        for (const Feature& feature : *data->features) {
            const auto [left, right] = footprint(view, feature.range, m_labelled ? feature.name.size() : 0);
            m_rows.push_back(packer.place(left, right, m_labelled && !feature.name.empty() ? 2 : 1));
        }
        m_rowCount = std::max(2, packer.rowCount());
        return std::min(m_rowCount, mostNaturalRows) * em(1.1);
    }

    void paint(QPainter& painter, const Viewport& view, int height) const override {
        const Data* data = m_cache.data(view);
        if (data && !data->features)
            m_plot.paintBars(painter, {0, 0, view.width(), height}, color(), 0, m_plot.highest());
        const double pitch = rowPitch(height);
        const Interval shown = view.range();
        GlyphPainter glyphs(painter, view, {.color = color(), .thickness = pitch * 0.7, .detailed = m_labelled});
        for (std::size_t i = 0; i < m_rows.size(); ++i) {
            const Feature& feature = (*data->features)[i];
            if (!feature.range.overlaps(shown))
                continue;
            const double y = (m_rows[i] + 0.5) * pitch;
            glyphs.drawBlocks(feature.blocks.empty() ? Pieces(&feature.range, 1) : feature.blocks, feature.strand, y);
            if (m_labelled && pitch >= em(0.9))
                glyphs.drawLabel(labels(), feature.range, qs(feature.name), y + pitch, colors().muted);
        }
    }

    Hit hit(const Viewport& view, QPointF point, int height) const override {
        for (std::size_t i = 0; i < m_rows.size(); ++i) {
            const Feature& feature = (*m_cache.data(view)->features)[i];
            const double pitch = rowPitch(height);
            if (view.box(feature.range, m_rows[i] * pitch, pitch).adjusted(-2, 0, 2, 0).contains(point))
                return {.tip = describe(feature), .mark = feature.range, .extent = feature.range};
        }
        return {};
    }

private:
    struct Data {
        std::optional<std::vector<Feature>> features;
        std::vector<SignalBin> bins;
    };

    double rowPitch(int height) const { return std::min<double>(em(1.1), 1.0 * height / m_rowCount); }

    static QString describe(const Feature& feature) {
        QStringList lines{dotted({qs(feature.name), qs(feature.type)}),
                          dotted({rangeText(feature.range), feature.strand ? strandText(*feature.strand) : QString(),
                                  feature.score ? "score " + signalText(*feature.score) : QString()})};
        for (std::size_t i = 0; i < std::min(feature.attributes.size(), mostAttributesShown); ++i)
            lines << (qs(feature.attributes[i].first) + ": " + qs(feature.attributes[i].second)).left(100);
        return lines.join('\n').trimmed();
    }

    ViewCache<Data> m_cache;
    SignalPlot m_plot;
    std::vector<int> m_rows; ///< One for each feature.
    int m_rowCount = 2;
    bool m_labelled = false;
};

} // namespace

std::unique_ptr<Track> makeFeatureTrack(const TrackContext& context, const TrackInfo& info) {
    return std::make_unique<FeatureTrack>(context, info);
}

} // namespace gw::ui
