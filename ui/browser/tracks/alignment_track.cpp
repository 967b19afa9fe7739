#include "core/seq/alphabet.h"
#include "ui/browser/tracks/kinds.h"
#include "ui/browser/tracks/signal_plot.h"
#include "ui/theme/letters.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {
namespace {

/// Of the view, for rows of bases to be read. Folded introns can make a close view long.
constexpr Position longestRows = 1'000'000;

class AlignmentTrack final : public EvidenceTrack {
public:
    AlignmentTrack(const TrackContext& context, const TrackInfo& info)
        : EvidenceTrack(context, info), m_conservation(context.loads), m_rows(context.loads, Scale::Ignored) {}

    QString caption(const Viewport&) const override {
        return QString("conservation in %1 species").arg(info().species.size());
    }
    QColor defaultColor() const override { return colors().tint(colors().text, 0.8); }

    std::optional<int> prepare(const Viewport& view) override {
        const auto project = document().project();
        m_conservation.require(view, [project, id = info().id](const Extent& extent, const Progress&) {
            return project->signal(id, extent.locus, extent.bins);
        });
        const auto* bins = m_conservation.data(view);
        m_plot = bins ? SignalPlot(*bins, m_conservation.extent().locus.range, view) : SignalPlot();

        m_showsRows = view.pixelsPerBase() >= em(0.3) && view.range().length() <= longestRows;
        if (!m_showsRows)
            return stripHeight();
        m_rows.require(view, [project, id = info().id](const Extent& extent, const Progress&) {
            return Rows{project->genome()->letters(extent.locus), project->alignedRows(id, extent.locus)};
        });
        return stripHeight() + rowHeight() * static_cast<int>(info().species.size()) + em(0.2);
    }

    void paint(QPainter& painter, const Viewport& view, int height) const override {
        m_plot.paintShades(painter, {0, 0, view.width(), m_showsRows ? stripHeight() : height}, color(), 1);
        const Rows* rows = m_rows.data(view);
        if (!m_showsRows || !rows)
            return;
        const std::size_t count = std::min<std::size_t>(rows->species.size(), height / rowHeight());
        LetterBatch letters;
        for (std::size_t row = 0; row < count; ++row)
            paintRow(painter, letters, view, *rows, row);
        letters.draw(painter);

        for (std::size_t row = 0; row < count; ++row) {
            const QString name = qs(info().species[row]);
            const QRectF box(0, rowTop(row), labels().width(name) + em(1.4), rowHeight());
            painter.fillRect(box, colors().surface);
            labels().draw(painter, QPointF(em(0.9), box.center().y()), name, colors().muted);
        }
    }

    Hit hit(const Viewport&, QPointF point, int) const override {
        return {QString("%1% of the species agree").arg(qRound(100 * m_plot.at(point.x())))};
    }

private:
    struct Rows {
        std::string reference;
        std::vector<std::string> species;
    };

    static int stripHeight() { return em(1.1); }
    static int rowHeight() { return em(1.05); }
    static int rowTop(std::size_t row) { return stripHeight() + em(0.2) + rowHeight() * static_cast<int>(row); }

    /// Bases that differ from the genome's are in colour.
    void paintRow(QPainter& painter, LetterBatch& letters, const Viewport& view, const Rows& rows,
                  std::size_t row) const {
        const Colors& scheme = colors();
        const QColor faint = scheme.tint(scheme.muted, 0.7);
        const Interval loaded = m_rows.extent().locus.range;
        const bool readable = view.pixelsPerBase() >= em(0.6);
        const int top = rowTop(row), height = rowHeight();
        for (const Interval open : view.openRanges()) {
            const Interval range = open.clippedTo(loaded);
            for (Position base = range.start; base < range.end; ++base) {
                const char letter = rows.species[row][base - loaded.start];
                if (letter == ' ')
                    continue;
                const bool differs = letter != '-' && baseOf(letter) != baseOf(rows.reference[base - loaded.start]);
                const char shown = view.flipped() && letter != '-' ? complement(letter) : letter;
                if (readable)
                    letters.add(static_cast<char>(std::toupper(shown)), {view.centreX(base), top + height / 2.0},
                                differs ? scheme.base(shown) : faint);
                else if (letter != '-')
                    painter.fillRect(view.box({base, base + 1}, top + 2, height - 4),
                                     differs ? scheme.base(shown) : scheme.border);
            }
        }
    }

    ViewCache<std::vector<SignalBin>> m_conservation;
    ViewCache<Rows> m_rows;
    SignalPlot m_plot;
    bool m_showsRows = false;
};

} // namespace

std::unique_ptr<Track> makeAlignmentTrack(const TrackContext& context, const TrackInfo& info) {
    return std::make_unique<AlignmentTrack>(context, info);
}

} // namespace gw::ui
