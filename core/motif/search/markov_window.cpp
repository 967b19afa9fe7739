#include "core/motif/search/search.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace gw::motif {
namespace {

/// The word that begins at each position of a piece, on each strand.
struct PieceWords {
    static constexpr Word none = ~Word{0};

    PieceWords(const Piece& piece, int length) : origin(piece.read.start), words(piece.read.length(), {none, none}) {
        Word plus = 0, minus = 0;
        for (int at = 0, run = 0; at < piece.read.length(); ++at) {
            const Base base = piece.bases[at];
            run = base == unknownBase ? 0 : run + 1;
            plus = (4 * plus + (base & 3)) % wordCount(length);
            minus = minus / 4 + (3 - (base & 3)) * wordCount(length - 1);
            if (run >= length)
                words[at - length + 1] = {plus, minus};
        }
    }

    Position origin;
    std::vector<std::array<Word, 2>> words;
};

/// The words of a window, on both strands, that do not touch its segment.
class WindowCounts {
public:
    WindowCounts(const SlidingWindow& window, const Piece& piece, const PieceWords& words, int width)
        : m_window(window), m_sequence(piece.read), m_words(words), m_width(width),
          m_counts(wordCount(window.order + 1)), m_contexts(wordCount(window.order)) {}

    /// Quick for a short way forwards.
    void moveTo(Position start) {
        const Interval all = m_window.around(start, m_width, m_sequence);
        const int order = m_window.order;
        slide(m_before, {all.start, std::max(all.start, start - order)});
        slide(m_after, {start + m_width, std::max(start + m_width, all.end - order)});
        m_start = start;
    }

    [[nodiscard]] double surprise(const Base* bases, Strand strand) const {
        const int order = m_window.order, head = std::min(order, m_width);
        const double pseudo = m_window.pseudoFrequency;
        const bool minus = strand == Strand::Minus;
        Word word = 0;
        readSegment(bases + (minus ? m_width - head : 0), head, strand,
                    [&](int, Base base) { word = 4 * word + base; });
        const auto contexts = std::span(m_contexts).subspan(word * wordCount(order - head), wordCount(order - head));
        double probability = smoothed(std::reduce(contexts.begin(), contexts.end()), m_total, wordCount(head), pseudo);
        double surprise = 0;
        for (int at = 0; at + order < m_width; ++at) {
            word = m_words.words[m_start - m_words.origin + at][minus];
            probability *= smoothed(m_counts[word], m_contexts[word / 4], 4, pseudo);
            if (probability < 1e-200)
                surprise -= std::log(std::exchange(probability, 1));
        }
        return surprise - std::log(probability);
    }

    [[nodiscard]] MarkovChain chain() const {
        return MarkovChain::fromCounts(std::vector<double>(m_counts.begin(), m_counts.end()), m_window.pseudoFrequency);
    }

private:
    void slide(Interval& counted, Interval wanted) {
        for (Position at = counted.start; at < std::min(counted.end, wanted.start); ++at)
            add(at, -1);
        for (Position at = std::max(counted.end, wanted.start); at < wanted.end; ++at)
            add(at, 1);
        counted = wanted;
    }

    void add(Position at, int change) {
        for (const Word word : m_words.words[at - m_words.origin]) {
            if (word == PieceWords::none)
                return;
            m_counts[word] += change;
            m_contexts[word / 4] += change;
            m_total += change;
        }
    }

    const SlidingWindow& m_window;
    Interval m_sequence;
    const PieceWords& m_words;
    int m_width;
    std::vector<int> m_counts, m_contexts;
    int m_total = 0;
    Interval m_before, m_after; ///< Where the counted words start.
    Position m_start = 0;
};

class MarkovWindowSearch final : public Search {
public:
    MarkovWindowSearch(std::span<const Matrix> matrices, const ScanSettings& settings, const Progress& progress)
        : m_settings(settings), m_window(*settings.background.window),
          m_weighers(makeWeighers(matrices, settings, progress)) {
        const Scoring& scoring = settings.scoring;
        for (Weigher& weigher : m_weighers) {
            Reach& reach = weigher.reach;
            reaches.push_back(reach);
            reach.lowestLevel = settings.cutoff.weight ? scoring.levelFrom(*settings.cutoff.weight)
                                                       : reach.lowestLevel - scoring.levelFrom(markovWindowMargin);
        }
        m_groups = groupByWidth(m_weighers, settings, 8);
    }

    void find(const Piece& piece, HitList& hits) const override {
        const PieceWords words(piece, m_window.order + 1);
        const auto scratch = std::make_unique<Scratch>();
        for (Tile tile(piece, hits); tile.next();) {
            for (const WidthGroup& group : m_groups) {
                const WindowCounts empty(m_window, piece, words, group.width);
                findCandidates(tile, group, empty, *scratch);
                judge(tile, empty, scratch->candidates);
            }
        }
    }

private:
    struct Candidate {
        int start;
        std::size_t matrix;
        Strand strand;
        double weight;
    };
    struct Scratch {
        std::array<TileArray<double>, 2> exact;
        TileArray<float> larger, zeros;
        TileArray<std::uint8_t> bytes;
        std::vector<Candidate> candidates;
    };

    void findCandidates(Tile& tile, const WidthGroup& group, WindowCounts counts, Scratch& scratch) const {
        const int count = tile.starts(group.width);
        for (int start = 0; start < count; ++start) {
            counts.moveTo(tile.origin() + start);
            const double plus = scratch.exact[0][start] = counts.surprise(tile.bases() + start, Strand::Plus);
            const double minus = scratch.exact[1][start] = counts.surprise(tile.bases() + start, Strand::Minus);
            scratch.larger[start] = static_cast<float>(std::max(plus, minus));
        }
        const SurpriseTerms terms{scratch.larger.data(), scratch.zeros.data()};
        surpriseBytes(terms, terms, group.base, group.scale, count, scratch.bytes.data());
        scratch.candidates.clear();
        for (const std::size_t matrix : group.members) {
            const Weigher& weigher = m_weighers[matrix];
            tile.forEachSurvivor(weigher.filter, group.width, {scratch.bytes.data()}, [&](int start, Strand strand) {
                double weight = scratch.exact[strand == Strand::Minus][start];
                readSegment(tile.bases() + start, group.width, strand,
                            [&](int place, Base base) { weight += weigher.columns[place][base]; });
                if (m_settings.scoring.level(weight) >= weigher.reach.lowestLevel)
                    scratch.candidates.push_back({start, matrix, strand, weight});
            });
        }
    }

    /// Each p-value comes from the chain of the candidate's own window.
    void judge(Tile& tile, WindowCounts counts, std::vector<Candidate>& candidates) const {
        std::ranges::sort(candidates, {}, &Candidate::start);
        for (const auto& [start, matrix, strand, weight] : candidates) {
            double pValue = 1;
            if (m_settings.withPValues) {
                const double most = m_settings.cutoff.highestPValue();
                counts.moveTo(tile.origin() + start);
                const double own = std::exp(-counts.surprise(tile.bases() + start, strand));
                if (own > most)
                    continue;
                const MarkovChain chain = counts.chain();
                const Tail tail = WeightDistribution(m_weighers[matrix].columns, chain, m_settings.scoring)
                                      .from(m_settings.scoring.level(weight), Effort::Quick);
                pValue = std::max(own, tail.pValues.empty() ? 0 : tail.pValues.front());
                if (pValue > most)
                    continue;
            }
            tile.addHit(start, matrix, strand, weight, pValue);
        }
    }

    const ScanSettings& m_settings;
    SlidingWindow m_window;
    std::vector<Weigher> m_weighers;
    std::vector<WidthGroup> m_groups;
};

} // namespace

std::unique_ptr<Search> markovWindowSearch(std::span<const Matrix> matrices, const ScanSettings& settings,
                                           const Progress& progress) {
    return std::make_unique<MarkovWindowSearch>(matrices, settings, progress);
}

} // namespace gw::motif
