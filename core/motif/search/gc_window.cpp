#include "core/base/parallel.h"
#include "core/motif/search/search.h"

#include <cmath>
#include <map>
#include <numeric>

// A window of order 0, counted on both strands, is its GC content and no more. A word's probability then depends only
// on how many of its bases are G or C, so one table of how many words have each score and each such number gives the
// exact p-value in any window. For that, log frequencies are rounded to hundredths, and GC content to whole per cent.

namespace gw::motif {
namespace {

constexpr double unitsPerNat = 100;
constexpr int percentCount = 101;
constexpr int classWidth = 4, classCount = 16;
/// About how many nats more a G or C weighs than an A or T, for each per cent of GC that its window lacks.
constexpr double tiltPerPercent = 0.042;
/// The nats that the tilt can take off a filter's allowance.
constexpr double mostTaken = 4;

constexpr int isStrong(Base base) {
    return base == baseC || base == baseG;
}

/// The surprise of one base in a window.
struct BaseSurprise {
    double weak = 0, strong = 0;

    [[nodiscard]] double ofWord(int width, int strongCount) const {
        return strongCount * strong + (width - strongCount) * weak;
    }
};

using Column = std::array<int, 4>;

/// For each number of strong bases, the lowest and highest score of a word.
std::vector<Interval> extended(const std::vector<Interval>& scores, const Column& column) {
    std::vector<Interval> longer(scores.size() + 1);
    for (std::size_t strong = 0; strong < scores.size(); ++strong) {
        for (Base base = 0; base < 4; ++base) {
            Interval& range = longer[strong + isStrong(base)];
            const Interval reached = scores[strong].shifted(column[base]);
            range = range.empty() ? reached : range.hull(reached);
        }
    }
    return longer;
}

/// How many words with each number of strong bases reach each score.
class WordTable {
public:
    void count(std::span<const Column> columns) {
        std::vector<Interval> scores{{0, 1}};
        m_counts.resize(std::max(m_counts.size(), columns.size() + 1));
        m_longer.resize(m_counts.size());
        m_counts[0] = {1};
        for (const Column& column : columns) {
            const std::vector<Interval> longer = extended(scores, column);
            for (std::size_t strong = 0; strong < longer.size(); ++strong) {
                m_longer[strong].assign(longer[strong].length(), 0);
                for (Base base = 0; base < 4; ++base)
                    if (const std::size_t from = strong - isStrong(base); from < scores.size())
                        addScaled(m_counts[from], 1,
                                  &m_longer[strong][scores[from].start + column[base] - longer[strong].start]);
            }
            scores = longer;
            std::swap(m_counts, m_longer);
        }
        for (std::vector<double>& counts : std::span(m_counts).first(scores.size()))
            std::partial_sum(counts.rbegin(), counts.rend(), counts.rbegin());
    }
    /// By score, from the lowest.
    [[nodiscard]] const std::vector<double>& reaching(int strong) const { return m_counts[strong]; }

private:
    std::vector<std::vector<double>> m_counts, m_longer;
};

struct GcWeigher {
    std::vector<Column> columns;
    std::vector<Interval> scores;
    std::array<int, percentCount> lowestLevels{};
    std::array<std::vector<double>, percentCount> pValues; ///< From the lowest level up.
    std::array<double, classCount> slack{};                ///< The shortfall that a hit can have, less its tilt.
    Filter filter;

    [[nodiscard]] int width() const { return static_cast<int>(columns.size()); }
    [[nodiscard]] double bestWeight(int strong, BaseSurprise surprise) const {
        return static_cast<double>(scores[strong].end - 1) / unitsPerNat + surprise.ofWord(width(), strong);
    }
};

class GcWindowSearch final : public Search {
public:
    GcWindowSearch(std::span<const Matrix> matrices, const ScanSettings& settings, const Progress& progress)
        : m_settings(settings), m_window(*settings.background.window), m_weighers(matrices.size()) {
        for (int percent = 0; percent < percentCount; ++percent) {
            const auto surprise = [&](int count) {
                return -std::log(smoothed(count, 200, 4, m_window.pseudoFrequency));
            };
            m_surprises[percent] = {surprise(100 - percent), surprise(percent)};
        }
        const PerBase priors = settings.background.chain.composition();
        m_usual = static_cast<int>(std::lround(100 * (priors[baseC] + priors[baseG])));
        m_firstClassed = std::clamp(m_usual - classWidth * classCount / 2, 0, percentCount - classWidth * classCount);
        reaches.resize(matrices.size());
        std::vector<WordTable> tables(workerCount());
        parallelFor(matrices.size(), [&](std::size_t index, std::size_t worker) {
            progress.throwIfCancelled();
            reaches[index] =
                prepare(m_weighers[index], logFrequencies(matrices[index], settings.scoring, priors), tables[worker]);
        });
        for (std::size_t index = 0; index < matrices.size(); ++index)
            m_byWidth[matrices[index].width()].members.push_back(index);
        for (auto& [width, group] : m_byWidth)
            makeFilters(width, group);
    }

    void find(const Piece& piece, HitList& hits) const override {
        const std::size_t size = piece.bases.size();
        const auto sums = std::make_unique_for_overwrite<std::uint32_t[]>(size + 1);
        constexpr std::array<std::uint32_t, 5> counted{0x10000, 0x10001, 0x10001, 0x10000, 0};
        std::uint32_t sum = sums[0] = 0;
        for (std::size_t at = 0; at < size; ++at)
            sums[at + 1] = sum += counted[piece.bases[at]];

        alignas(64) TileArray<std::uint8_t> percents{}, added{}, classes{};
        for (Tile tile(piece, hits); tile.next();) {
            for (const auto& [width, group] : m_byWidth) {
                const Interval starts{tile.origin(), tile.origin() + tile.starts(width)};
                const Position flank = m_window.flank(width);
                const Position first = std::clamp(piece.read.start + flank, starts.start, starts.end);
                const Position last = std::clamp(piece.read.end - flank - width + 1, first, starts.end);
                // Near the ends of the sequence, the window stands still.
                for (const auto& [zone, moves] : {std::pair(Interval{starts.start, first}, false),
                                                  {{first, last}, true},
                                                  {{last, starts.end}, false}}) {
                    if (zone.empty())
                        continue;
                    const auto span = [&](Interval range) {
                        return GcSpan{&sums[range.start - piece.read.start], &sums[range.end - piece.read.start]};
                    };
                    const Position at = zone.start - starts.start;
                    gcBytes(span(m_window.around(zone.start, width, piece.read)), moves,
                            span({zone.start, zone.start + width}), group.rule, static_cast<int>(zone.length()),
                            &percents[at], &added[at], &classes[at]);
                }
                for (const std::size_t matrix : group.members)
                    check(tile, matrix, percents.data(), {added.data(), classes.data()});
            }
        }
    }

private:
    /// The matrices of one width.
    struct Group {
        std::vector<std::size_t> members;
        GcRule rule;
    };

    Reach prepare(GcWeigher& weigher, std::span<const PerBase> logFrequencies, WordTable& table) const {
        weigher.scores = {{0, 1}};
        for (const PerBase& frequencies : logFrequencies) {
            Column& column = weigher.columns.emplace_back();
            for (Base base = 0; base < 4; ++base)
                column[base] = static_cast<int>(std::lround(frequencies[base] * unitsPerNat));
            weigher.scores = extended(weigher.scores, column);
        }
        if (m_settings.withPValues)
            table.count(weigher.columns);
        Reach usual;
        for (int percent = 0; percent < percentCount; ++percent) {
            const Reach reach = tabulate(weigher, percent, table);
            weigher.lowestLevels[percent] = reach.lowestLevel;
            usual = percent == m_usual ? reach : usual;
        }
        measureSlack(weigher);
        return usual;
    }

    Reach tabulate(GcWeigher& weigher, int percent, const WordTable& table) const {
        const Scoring& scoring = m_settings.scoring;
        const Cutoff& cutoff = m_settings.cutoff;
        const int width = weigher.width();
        // For the words with each number of strong bases: the probability of one, and the weight of the worst.
        std::array<double, widestMatrix + 1> probabilities, worst;
        double best = -HUGE_VAL, lowest = HUGE_VAL;
        for (int strong = 0; strong <= width; ++strong) {
            const double surprise = m_surprises[percent].ofWord(width, strong);
            probabilities[strong] = std::exp(-surprise);
            worst[strong] = static_cast<double>(weigher.scores[strong].start) / unitsPerNat + surprise;
            best = std::max(best, weigher.bestWeight(strong, m_surprises[percent]));
            lowest = std::min(lowest, worst[strong]);
        }
        const int floor = std::max(scoring.level(lowest), scoring.levelFrom(cutoff.weight.value_or(lowest - 1)));
        Reach reach{floor, scoring.level(best)};
        if (!m_settings.withPValues)
            return reach;

        std::vector<double>& pValues = weigher.pValues[percent];
        for (int level = reach.bestLevel; level >= std::min(floor, reach.bestLevel); --level) {
            const double edge = scoring.edge(level);
            double pValue = 0;
            for (int strong = 0; strong <= width; ++strong) {
                const std::vector<double>& reaching = table.reaching(strong);
                const auto score = static_cast<std::size_t>(std::max((edge - worst[strong]) * unitsPerNat + 1, 0.0));
                pValue += score < reaching.size() ? probabilities[strong] * reaching[score] : 0;
            }
            reach.bestPValue = level == reach.bestLevel ? pValue : reach.bestPValue;
            if (level < floor || pValue > cutoff.highestPValue())
                break;
            pValues.push_back(std::min(pValue, 1.0));
        }
        std::ranges::reverse(pValues);
        reach.lowestLevel = reach.bestLevel + 1 - static_cast<int>(pValues.size());
        return reach;
    }

    /// A filter weighs against the usual GC content. It allows for the window's by the tilt, which is most of the
    /// difference, and for the rest by the window's class.
    std::vector<PerBase> usualWeights(const GcWeigher& weigher) const {
        std::vector<PerBase> weights(weigher.width());
        for (int place = 0; place < weigher.width(); ++place)
            for (Base base = 0; base < 4; ++base)
                weights[place][base] =
                    weigher.columns[place][base] / unitsPerNat + m_surprises[m_usual].ofWord(1, isStrong(base));
        return weights;
    }

    int classOf(int percent) const { return std::clamp((percent - m_firstClassed) / classWidth, 0, classCount - 1); }

    void measureSlack(GcWeigher& weigher) const {
        const int width = weigher.width();
        const double best = bestSum(usualWeights(weigher));
        for (int percent = 0; percent < percentCount; ++percent) {
            const double edge = m_settings.scoring.edge(weigher.lowestLevels[percent]);
            double& most = weigher.slack[classOf(percent)];
            for (int strong = 0; strong <= width; ++strong) {
                const double gain =
                    m_surprises[percent].ofWord(width, strong) - m_surprises[m_usual].ofWord(width, strong);
                const double tilt = tiltPerPercent * (strong - width / 2.0) * (m_usual - percent);
                if (weigher.bestWeight(strong, m_surprises[percent]) >= edge - 1e-9)
                    most = std::max(most, best - edge + gain - tilt);
            }
        }
    }

    /// An allowance that fills its byte lets every segment through, so the scale leaves room for that of any class.
    void makeFilters(int width, Group& group) {
        double most = 0;
        for (const std::size_t index : group.members)
            most = std::max(most, std::ranges::max(m_weighers[index].slack));
        const double mostTilt = tiltPerPercent * width / 2 * (classWidth * classCount) / 2;
        const double scale = Filter::scaleFor(mostTaken + most + mostTilt);
        const std::uint8_t offset = Filter::bytes(mostTaken, scale);
        group.rule = {m_usual, m_firstClassed, static_cast<float>(tiltPerPercent * scale),
                      static_cast<float>(offset + 1.01)};
        for (const std::size_t index : group.members) {
            GcWeigher& weigher = m_weighers[index];
            weigher.filter = Filter(usualWeights(weigher), scale);
            weigher.filter.handicap = offset;
            for (int number = 0; number < classCount; ++number)
                weigher.filter.allowed[number] = Filter::bytes(weigher.slack[number] + 1 / scale, scale);
        }
    }

    void check(Tile& tile, std::size_t matrix, const std::uint8_t* percents, PositionBytes local) const {
        const GcWeigher& weigher = m_weighers[matrix];
        const int width = weigher.width();
        tile.forEachSurvivor(weigher.filter, width, local, [&](int start, Strand strand) {
            int score = 0, strong = 0;
            readSegment(tile.bases() + start, width, strand, [&](int place, Base base) {
                score += weigher.columns[place][base];
                strong += (base ^ base >> 1) & 1;
            });
            const int percent = percents[start];
            const double weight = score / unitsPerNat + m_surprises[percent].ofWord(width, strong);
            const std::vector<double>& pValues = weigher.pValues[percent];
            if (const int above = m_settings.scoring.level(weight) - weigher.lowestLevels[percent]; above >= 0)
                tile.addHit(start, matrix, strand, weight, above < std::ssize(pValues) ? pValues[above] : 1);
        });
    }

    const ScanSettings& m_settings;
    SlidingWindow m_window;
    std::array<BaseSurprise, percentCount> m_surprises;
    int m_usual = 50;
    int m_firstClassed = 0;
    std::vector<GcWeigher> m_weighers;
    std::map<int, Group> m_byWidth;
};

} // namespace

std::unique_ptr<Search> gcWindowSearch(std::span<const Matrix> matrices, const ScanSettings& settings,
                                       const Progress& progress) {
    return std::make_unique<GcWindowSearch>(matrices, settings, progress);
}

} // namespace gw::motif
