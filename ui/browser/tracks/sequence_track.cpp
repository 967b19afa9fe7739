#include "core/seq/genetic_code.h"
#include "ui/browser/tracks/kinds.h"
#include "ui/browser/tracks/view_cache.h"
#include "ui/document/predictor.h"
#include "ui/theme/letters.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {
namespace {

constexpr double leastPixelsPerBase = 0.7;
/// Where there are no genes but those that the user draws, the open reading frames are all there is to go by.
constexpr double leastPixelsWithoutGenes = 0.08;
constexpr Position longestView = 1'000'000;
/// Three frames and the bases of the strand that reads left to right, then the bases and frames of the other.
constexpr int rowCount = 8;

struct Row {
    Strand strand = Strand::Plus;
    std::optional<int> frame; ///< The leftmost base of each codon, modulo 3. Empty for the bases.
};

Row rowAt(int index, const Viewport& view) {
    const Strand upper = view.flipped() ? Strand::Minus : Strand::Plus;
    const Strand strand = index < rowCount / 2 ? upper : opposite(upper);
    if (index == 3 || index == 4)
        return {strand, {}};
    return {strand, index < 3 ? index : index - 5};
}

Position codonStart(Position base, int frame) {
    return base - (base + 3 - frame) % 3;
}

class SequenceTrack final : public Track {
public:
    explicit SequenceTrack(const TrackContext& context)
        : Track(context, "sequence"), m_cache(context.loads, Scale::Ignored) {}

    QString title() const override { return "Sequence"; }
    QString caption(const Viewport& view) const override {
        if (!isCloseEnough(view))
            return "zoom in for the bases and reading frames";
        return dotted({view.flipped() ? "minus strand above" : "plus strand above", "six reading frames",
                       code().id() == 1 ? QString() : qs(code().name()) + " code"});
    }

    std::optional<int> prepare(const Viewport& view) override {
        if (!isCloseEnough(view))
            return hasGenes() ? std::nullopt : std::optional(0);
        m_cache.require(view, [genome = document().project()->genome()](const Extent& extent, const Progress&) {
            const std::string letters = genome->letters(extent.locus);
            return Strands{letters, reverseComplement(letters)};
        });
        return rowCount * em(view.pixelsPerBase() * 3 >= em(0.75) ? 1.08 : 0.55);
    }

    void paint(QPainter& painter, const Viewport& view, int height) const override {
        if (!m_cache.data(view))
            return;
        LetterBatch letters;
        const int pitch = height / rowCount;
        for (const Interval open : view.openRanges()) {
            const Interval range = open.clippedTo(m_cache.extent().locus.range);
            for (int index = 0; index < rowCount; ++index) {
                const Row row = rowAt(index, view);
                if (row.frame)
                    paintCodons(painter, letters, view, range, row, index * pitch, pitch - 1);
                else
                    paintBases(painter, letters, view, range, row.strand, index * pitch, pitch - 1);
            }
        }
        letters.draw(painter);
    }

    Hit hit(const Viewport& view, QPointF point, int height) const override {
        const Row row = rowAt(std::clamp(static_cast<int>(point.y()) / std::max(1, height / rowCount), 0, 7), view);
        const Position base = view.baseAt(point.x());
        const Position first = row.frame ? codonStart(base, *row.frame) : base;
        const Interval bases{first, first + (row.frame ? 3 : 1)};
        if (!m_cache.data(view) || !m_cache.extent().locus.range.contains(bases))
            return {};
        const std::string_view letters = read(view, bases, row.strand);
        QString what = qs(letters).toUpper();
        if (row.frame)
            what += QString(" → %1 · reading frame %2").arg(code().aminoAcid(letters)).arg(*row.frame + 1);
        return {.tip = what + '\n' + dotted({rangeText(bases), strandText(row.strand)}), .mark = bases};
    }

private:
    struct Strands {
        std::string plus;
        std::string minus;
    };

    bool hasGenes() const {
        return std::ranges::any_of(document().geneSets(),
                                   [](const GeneSetInfo& set) { return set.role != GeneSetRole::Curated; });
    }

    bool isCloseEnough(const Viewport& view) const {
        return view.pixelsPerBase() >= (hasGenes() ? leastPixelsPerBase : leastPixelsWithoutGenes) &&
               view.range().length() <= longestView;
    }

    const GeneticCode& code() const {
        const Selection& selection = document().selection();
        return GeneticCode::byId(selection.stored ? selection.transcript().geneticCode
                                                  : std::max(1, document().predictor().geneticCode()));
    }

    /// From 5' to 3'.
    std::string_view read(const Viewport& view, Interval bases, Strand strand) const {
        const Strands& strands = *m_cache.data(view);
        const Interval loaded = m_cache.extent().locus.range;
        return strand == Strand::Plus
                   ? std::string_view(strands.plus).substr(bases.start - loaded.start, bases.length())
                   : std::string_view(strands.minus).substr(loaded.end - bases.end, bases.length());
    }

    void paintBases(QPainter& painter, LetterBatch& letters, const Viewport& view, Interval range, Strand strand,
                    int top, int height) const {
        const Colors& scheme = colors();
        if (view.pixelsPerBase() < leastPixelsPerBase)
            return painter.fillRect(view.box(range, top + 1, height - 2), scheme.border);
        const bool readable = view.pixelsPerBase() >= em(0.55) && height >= em(0.8);
        for (Position base = range.start; base < range.end; ++base) {
            const char letter = read(view, {base, base + 1}, strand)[0];
            if (readable)
                letters.add(letter, {view.centreX(base), top + height / 2.0}, scheme.base(letter));
            else
                painter.fillRect(view.box({base, base + 1}, top + 1, height - 2),
                                 scheme.tint(scheme.base(letter), isMasked(letter) ? 0.35 : 0.7));
        }
    }

    void paintCodons(QPainter& painter, LetterBatch& letters, const Viewport& view, Interval range, Row row, int top,
                     int height) const {
        const Colors& scheme = colors();
        const GeneticCode& table = code();
        const QColor plain = scheme.tint(scheme.neutral, 0.07), alternate = scheme.tint(scheme.neutral, 0.16);
        const bool readable = view.pixelsPerBase() * 3 >= em(0.75) && height >= em(0.8);
        painter.fillRect(view.box(range, top, height), plain);
        for (Position first = codonStart(range.start, *row.frame); first < range.end; first += 3) {
            const Interval codon{first, first + 3};
            if (!m_cache.extent().locus.range.contains(codon))
                continue;
            const char aminoAcid = table.aminoAcid(read(view, codon, row.strand));
            const bool signal = aminoAcid == '*' || aminoAcid == 'M';
            if (signal)
                painter.fillRect(view.box(codon, top, height), aminoAcid == '*' ? scheme.bad : scheme.good);
            else if (readable && first / 3 % 2 == 0)
                painter.fillRect(view.box(codon, top, height), alternate);
            if (readable && range.contains(first + 1))
                letters.add(aminoAcid, {view.centreX(first + 1), top + height / 2.0},
                            signal ? scheme.onAccent : scheme.muted);
        }
    }

    ViewCache<Strands> m_cache;
};

} // namespace

std::unique_ptr<Track> makeSequenceTrack(const TrackContext& context) {
    return std::make_unique<SequenceTrack>(context);
}

} // namespace gw::ui
