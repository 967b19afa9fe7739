#include "ui/workspaces/motifs/hit_track.h"

#include "core/motif/hit_writer.h"
#include "core/seq/sample.h"
#include "core/workflows/motif/catalogue.h"
#include "ui/browser/tracks/gene_glyph.h"
#include "ui/browser/tracks/row_packer.h"
#include "ui/document/output.h"
#include "ui/document/thresholds.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMenu>
#include <QPainter>
#include <QPointer>

#include <cmath>
#include <mutex>

namespace gw::ui {
namespace {

using motif::SavedScan;
using motif::Scanner;

constexpr std::size_t mostKept = 30'000;
constexpr int naturalRows = 4;
/// Further out, hits are drawn as stems, as tall as their scores.
constexpr double leastPixelsPerBase = 0.25;

/// Setting a scanner up takes a while, so it is done once, by the first job that needs it.
class SharedScanner {
public:
    explicit SharedScanner(std::shared_ptr<const SavedScan> saved) : scan(std::move(saved)) {}

    const Scanner& get() {
        const std::scoped_lock lock(m_mutex);
        if (!m_scanner)
            m_scanner.emplace(scan->matrices, scan->at(scan->lowestThreshold()));
        return *m_scanner;
    }

    const std::shared_ptr<const SavedScan> scan;

private:
    std::mutex m_mutex;
    std::optional<Scanner> m_scanner;
};

struct ScoredHit : motif::Hit {
    float score = 0;
};

struct Found {
    std::vector<ScoredHit> hits; ///< By start.
    bool scanned = false;
    bool thinned = false; ///< Only the best in each bin is kept.
};

Found findHits(SharedScanner& shared, const Genome& genome, const Extent& extent, const Progress& progress) {
    const SavedScan& scan = *shared.scan;
    const std::vector<Locus> regions = scannedWithin(scan, extent.locus);
    if (totalLength(regions) > 3 * affordableBases(scan))
        return {};
    Found found{.scanned = true};
    std::vector<ScoredHit> best(extent.bins, {{}, -HUGE_VALF});
    const auto keep = [&](const motif::Hit& hit) {
        const ScoredHit scored{hit, scan.score(hit)};
        ScoredHit& rival =
            best[(hit.start - extent.locus.range.start) * std::ssize(best) / extent.locus.range.length()];
        rival = scored.score > rival.score ? scored : rival;
        found.thinned |= found.hits.size() == mostKept;
        if (!found.thinned)
            found.hits.push_back(scored);
    };
    shared.get().forEachHit(genome, regions, keep, progress);
    std::erase_if(best, [](const ScoredHit& hit) { return std::isinf(hit.score); });
    if (found.thinned)
        found.hits = std::move(best);
    return found;
}

void exportHits(Document& document, const std::shared_ptr<const SavedScan>& scan, double threshold, QWidget* window) {
    const auto path = askBesideProject(document, window,
                                       {"Export the hits", "hits", {"BED (*.bed)", "Table (*.tsv)", "GFF3 (*.gff3)"}});
    if (!path)
        return;
    writeInBackground(
        document, *path, [=, genome = document.project()->genome()](std::ostream& out, const Progress& progress) {
            const motif::Regions regions =
                scan->regions.loci.empty() ? motif::Regions{wholeSequences(*genome)} : scan->regions;
            const Scanner scanner(scan->matrices, scan->at(threshold), progress);
            return countText(writeHits(out, motif::hitFormatOf(*path), scanner, *genome, regions, progress), "hit");
        });
}

void showWarnings(Document& document, const std::shared_ptr<const SavedScan>& scan, double threshold) {
    document.jobs().start(
        "Checking the scan",
        [=](const Progress& progress) { return warningsOf(Scanner(scan->matrices, scan->at(threshold), progress)); },
        [owner = QPointer(&document)](const std::vector<std::string>& warnings) {
            QStringList lines;
            for (const std::string& warning : warnings)
                lines << qs(warning) + '.';
            if (owner && lines.isEmpty())
                Q_EMIT owner->announced("Every matrix can reach the threshold, and the background has enough sequence");
            else if (owner)
                Q_EMIT owner->warned(lines.join('\n'));
        });
}

class HitTrack final : public Track {
public:
    HitTrack(const TrackContext& context, const QString& key, std::shared_ptr<const SavedScan> scan,
             std::function<void()> tune)
        : Track(context, key), m_scan(scan), m_scanner(std::make_shared<SharedScanner>(std::move(scan))),
          m_tune(std::move(tune)), m_background(qs(describe(m_scan->settings.background))), m_cache(context.loads) {}

    QString title() const override { return qs(m_scan->title()); }
    QColor defaultColor() const override { return colors().proposal; }

    QString caption(const Viewport& view) const override {
        const Found* found = m_cache.data(view);
        const QString extent = m_scan->regions.loci.empty()    ? ""
                               : m_scan->regions.genes.empty() ? "one region only"
                                                               : "promoters only";
        return dotted({m_scan->ranksByWeight()
                           ? "weight ≥ " + decimalText(threshold(), m_scan->settings.scoring.decimals) + " nats"
                           : "p ≤ " + QString::number(std::pow(10, -threshold()), 'e', 1),
                       m_background, extent, found && !found->scanned ? "zoom in for the hits" : ""});
    }

    std::optional<int> prepare(const Viewport& view) override {
        m_cache.require(view, [scanner = m_scanner, project = document().project()](const Extent& extent,
                                                                                    const Progress& progress) {
            return findHits(*scanner, *project->genome(), extent, progress);
        });
        return naturalRows * rowPitch();
    }

    void paint(QPainter& painter, const Viewport& view, int height) const override {
        const double pitch = rowPitch();
        GlyphPainter glyphs(painter, view, {.color = color(), .thickness = pitch * 0.7});
        const std::vector<Mark> marks = layOut(view, height);
        if (!boxed(view))
            painter.fillRect(0, height, view.width(), 1, colors().border);
        for (const auto& [hit, box, labelled] : marks) {
            const Interval range = rangeOf(*hit);
            if (!boxed(view)) {
                painter.fillRect(box, color());
                continue;
            }
            glyphs.drawBlocks({&range, 1}, hit->strand, box.center().y());
            if (labelled)
                glyphs.drawLabel(labels(), range, labelOf(*hit), box.center().y() + pitch, colors().muted);
        }
    }

    Hit hit(const Viewport& view, QPointF point, int height) const override {
        for (const auto& [found, box, labelled] : layOut(view, height)) {
            if (!box.adjusted(-2, boxed(view) ? 0 : -height, 2, 0).contains(point))
                continue;
            const motif::Matrix& matrix = m_scan->matrices[found->matrix];
            const Interval range = rangeOf(*found);
            const QStringList lines{
                dotted({qs(matrix.label()), matrix.label() == matrix.id ? "" : qs(matrix.id)}),
                dotted({rangeText(range), strandText(found->strand)}),
                dotted({"Weight " + weightText(*found) + " nats", "p = " + QString::number(found->pValue, 'e', 1)}),
                "As good by chance: " + QString::number(2e6 * found->pValue, 'g', 4) + " per Mb",
                "Background: " + m_background};
            return {.tip = lines.join('\n'), .mark = range, .extent = range};
        }
        return {};
    }

    void addCommands(QMenu& menu) const override {
        Document* const owner = &document();
        QWidget* const window = menu.parentWidget();
        menu.addAction("Tune the threshold", owner, m_tune);
        menu.addAction("List the warnings", owner,
                       [=, scan = m_scan, level = threshold()] { showWarnings(*owner, scan, level); });
        menu.addAction("Export the hits…", owner, [=, scan = m_scan, level = threshold()] {
            owner->attempt([&] { exportHits(*owner, scan, level, window); });
        });
        menu.addAction("Remove the scan", owner,
                       [owner, stored = key().toStdString()] {
                           owner->thresholds().save();
                           owner->modify("Removing the scan", [stored](Project& project, const Progress&) {
                               motif::removeScan(project, stored);
                           });
                       })
            ->setEnabled(owner->writable());
    }

private:
    struct Mark {
        const ScoredHit* hit;
        QRectF box;
        bool labelled;
    };

    static int rowPitch() { return em(1.05); }
    double threshold() const {
        return std::max(document().thresholds().value(key()).value_or(m_scan->threshold()), m_scan->lowestThreshold());
    }
    Interval rangeOf(const ScoredHit& hit) const {
        return {hit.start, hit.start + m_scan->matrices[hit.matrix].width()};
    }
    QString weightText(const ScoredHit& hit) const {
        const motif::Scoring& scoring = m_scan->settings.scoring;
        return decimalText(scoring.weight(scoring.level(hit.weight)), scoring.decimals);
    }
    QString labelOf(const ScoredHit& hit) const {
        return m_scan->matrices.size() == 1 ? weightText(hit) : qs(m_scan->matrices[hit.matrix].label());
    }
    bool boxed(const Viewport& view) const {
        const Found* found = m_cache.data(view);
        return found && !found->thinned && view.pixelsPerBase() >= leastPixelsPerBase;
    }

    std::vector<Mark> layOut(const Viewport& view, int height) const {
        const Found* found = m_cache.data(view);
        if (!found)
            return {};
        const double level = threshold(), low = m_scan->lowestThreshold();
        const Interval shown = view.range();
        double high = low + 1;
        std::vector<Mark> marks;
        for (const ScoredHit& hit : found->hits) {
            high = std::max<double>(high, hit.score);
            if (hit.score >= level && rangeOf(hit).overlaps(shown))
                marks.push_back({&hit, {}, false});
        }
        if (!boxed(view)) {
            for (Mark& mark : marks) {
                const double tall = std::round(2 + (height - 3) * (mark.hit->score - low) / (high - low));
                mark.box = view.box(rangeOf(*mark.hit), height - tall, tall);
            }
        } else if (!pack(marks, view, height, true)) {
            pack(marks, view, height, false);
        }
        return marks;
    }

    /// False if they need more rows than there are; then those below share the last.
    bool pack(std::span<Mark> marks, const Viewport& view, int height, bool labelled) const {
        const double pitch = rowPitch();
        const int rowCount = std::max(1, height / rowPitch());
        RowPacker packer;
        for (Mark& mark : marks) {
            const Interval range = rangeOf(*mark.hit);
            const auto [left, right] = footprint(view, range, labelled ? labelOf(*mark.hit).size() : 0);
            const int row = std::min(packer.place(left, right, labelled ? 2 : 1), rowCount - 1);
            if (labelled && packer.rowCount() > rowCount)
                return false;
            mark = {mark.hit, view.box(range, row * pitch, pitch), labelled};
        }
        return packer.rowCount() <= rowCount;
    }

    std::shared_ptr<const SavedScan> m_scan;
    std::shared_ptr<SharedScanner> m_scanner;
    std::function<void()> m_tune;
    QString m_background;
    ViewCache<Found> m_cache;
};

} // namespace

std::unique_ptr<Track> makeHitTrack(const TrackContext& context, const QString& key,
                                    std::shared_ptr<const SavedScan> scan, std::function<void()> tune) {
    return std::make_unique<HitTrack>(context, key, std::move(scan), std::move(tune));
}

} // namespace gw::ui
