#include "core/motif/p_values.h"

#include "core/motif/search/kernels.h"
#include "core/seq/interval.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace gw::motif {
namespace {

constexpr double finestStep = 1e-4, coarsestStep = 0.02;
constexpr double mostWords = 65536, mostQuickWords = 4096;
/// About a third of a millisecond's work.
constexpr double fullCells = 300'000;

Tail accumulated(int first, std::vector<double> masses) {
    while (!masses.empty() && masses.back() == 0)
        masses.pop_back();
    std::partial_sum(masses.rbegin(), masses.rend(), masses.rbegin());
    for (double& mass : masses)
        mass = std::min(mass, 1.0);
    return {first, std::move(masses)};
}

/// The probability of each score on a grid, for each context, after some columns.
struct GridLayer {
    std::vector<Interval> scores;
    std::vector<std::size_t> offsets;
    std::vector<double> masses;

    double* at(Word context, Position score) { return &masses[offsets[context] + (score - scores[context].start)]; }
    void allocate() {
        offsets.clear();
        std::size_t size = 0;
        for (const Interval range : scores)
            offsets.push_back(std::exchange(size, size + std::max<Position>(range.length(), 0)));
        masses.assign(size, 0);
    }
};

} // namespace

int Tail::lowestPassing(const Cutoff& cutoff, const Scoring& scoring) const {
    const double most = cutoff.highestPValue();
    const auto passing = std::ranges::find_if(pValues, [&](double pValue) { return pValue <= most; });
    const int level = first + static_cast<int>(passing - pValues.begin());
    return cutoff.weight ? std::max(level, scoring.levelFrom(*cutoff.weight)) : level;
}

WeightDistribution::WeightDistribution(std::span<const PerBase> logFrequencies, const MarkovChain& chain,
                                       const Scoring& scoring)
    : m_columns(logFrequencies), m_chain(chain), m_scoring(scoring), m_bestRest(logFrequencies.size() + 1) {
    m_bestRest.back() = {0};
    double lowest = 0;
    for (int place = static_cast<int>(m_columns.size()) - 1; place >= 0; --place) {
        const auto steps = chain.steps(place);
        const PerBase column = m_columns[place];
        const std::vector<double>& rest = m_bestRest[place + 1];
        m_bestRest[place].resize(steps.size() / 4);
        for (Word word = 0; word < steps.size(); word += 4) {
            const auto best = [&](Word base) {
                return column[base] + steps[word + base].surprise + rest[(word + base) & (rest.size() - 1)];
            };
            m_bestRest[place][word / 4] = std::max(std::max(best(0), best(1)), std::max(best(2), best(3)));
        }
        lowest += std::ranges::min(column);
    }
    m_lowestLevel = scoring.level(lowest - 1);
}

struct WeightDistribution::Listing {
    int first = 0;
    double floor = 0;
    double wordsLeft = 0;
    std::vector<double> masses;
};

/// Depth first, through only those prefixes that can still reach the floor. False once there are too many.
bool WeightDistribution::list(int place, Word context, double weight, double probability, Listing& listing) const {
    const auto steps = m_chain.steps(place).subspan(4 * context, 4);
    const std::vector<double>& rest = m_bestRest[place + 1];
    for (Base base = 0; base < 4; ++base) {
        const double longer = weight + m_columns[place][base] + steps[base].surprise;
        const auto next = static_cast<Word>((4 * context + base) & (rest.size() - 1));
        if (longer + rest[next] < listing.floor)
            continue;
        if (place + 1 < std::ssize(m_columns)) {
            if (!list(place + 1, next, longer, probability * steps[base].probability, listing))
                return false;
        } else {
            const int last = static_cast<int>(listing.masses.size()) - 1;
            listing.masses[std::clamp(m_scoring.level(longer) - listing.first, 0, last)] +=
                probability * steps[base].probability;
            --listing.wordsLeft;
        }
    }
    return listing.wordsLeft >= 0;
}

std::vector<double> WeightDistribution::massesOnGrid(int level, double cells) const {
    const auto width = static_cast<int>(m_columns.size());
    const double floor = m_scoring.edge(level), levelWidth = m_scoring.weight(1);
    const double liveContexts = std::pow(wordCount(m_chain.order()), 0.8);
    const double wanted = std::clamp(width * (bestWeight() - floor) * liveContexts / cells, finestStep, coarsestStep);
    // An odd number of steps to a level puts the edges of levels halfway between the points of the grid.
    const double step = levelWidth / (static_cast<int>(std::ceil(levelWidth / wanted - 1e-6)) | 1);

    GridLayer layer{{{0, 1}}, {0}, {1}}, next;
    std::vector<Position> terms;
    for (int place = 0; place < width; ++place) {
        const auto steps = m_chain.steps(place);
        const std::vector<double>& rest = m_bestRest[place + 1];
        const double roundingLeft = 0.5 * (width - place);
        const auto forEachLiveWord = [&](auto visit) {
            for (Word context = 0; context < layer.scores.size(); ++context)
                for (Word word = 4 * context; word < 4 * context + 4 && !layer.scores[context].empty(); ++word)
                    visit(context, word, static_cast<Word>(word & (rest.size() - 1)));
        };
        terms.resize(steps.size());
        next.scores.assign(rest.size(), {});
        forEachLiveWord([&](Word from, Word word, Word to) {
            terms[word] = std::lrint((m_columns[place][word & 3] + steps[word].surprise) / step);
            Interval reached = layer.scores[from].shifted(terms[word]);
            reached.start = std::max<Position>(reached.start, std::lrint((floor - rest[to]) / step - roundingLeft) - 1);
            if (!reached.empty())
                next.scores[to] = next.scores[to].empty() ? reached : next.scores[to].hull(reached);
        });
        next.allocate();
        forEachLiveWord([&](Word from, Word word, Word to) {
            if (const Interval part = layer.scores[from].shifted(terms[word]).clippedTo(next.scores[to]); !part.empty())
                addScaled({layer.at(from, part.start - terms[word]), static_cast<std::size_t>(part.length())},
                          steps[word].probability, next.at(to, part.start));
        });
        std::swap(layer, next);
    }

    const int best = m_scoring.level(bestWeight());
    std::vector<double> masses(best - level + 1);
    for (Position score = layer.scores[0].start; score < layer.scores[0].end; ++score)
        if (const int reached = m_scoring.level(static_cast<double>(score) * step); reached >= level)
            masses[std::min(reached, best) - level] += *layer.at(0, score);
    return masses;
}

Tail WeightDistribution::tail(int level, double likelyWords, Effort effort) const {
    const int best = m_scoring.level(bestWeight());
    if (level > best)
        return {level, {}};
    level = std::max(level, m_lowestLevel);
    const bool full = effort == Effort::Full;
    Listing listing{level, m_scoring.edge(level), full ? mostWords : mostQuickWords,
                    std::vector<double>(best - level + 1)};
    if (likelyWords <= listing.wordsLeft && list(0, 0, 0, 1, listing))
        return accumulated(level, std::move(listing.masses));
    return accumulated(level, massesOnGrid(level, full ? fullCells : 1));
}

Tail WeightDistribution::from(int level, Effort effort) const {
    constexpr std::size_t widestListedQuickly = 11;
    return tail(level, effort == Effort::Quick && m_columns.size() > widestListedQuickly ? HUGE_VAL : 0, effort);
}

Tail WeightDistribution::covering(const Cutoff& cutoff) const {
    const int best = m_scoring.level(bestWeight());
    const int lowest =
        std::clamp(cutoff.weight ? m_scoring.levelFrom(*cutoff.weight) : m_lowestLevel, m_lowestLevel, best);
    if (!cutoff.pValue)
        return from(lowest);

    // The cost grows with the depth of the tail, so a rough one, of order 0, says where to start.
    const MarkovChain bases(m_chain.probabilities(1));
    const WeightDistribution simple(m_columns, bases, m_scoring);
    const int guess = simple.tail(simple.m_lowestLevel, HUGE_VAL, Effort::Quick).lowestPassing(cutoff, m_scoring);
    const double likelyWords = cutoff.weight ? 0 : *cutoff.pValue * std::pow(4, m_columns.size());
    for (double margin = m_chain.order() == 0 ? 0.2 : 0.6;; margin = 2 * margin + 0.5) {
        const int level = std::max(lowest, std::min(guess, best) - m_scoring.levelFrom(margin));
        Tail found = tail(level, likelyWords, Effort::Full);
        if (level == lowest || (!found.pValues.empty() && found.pValues.front() > cutoff.highestPValue()))
            return found;
    }
}

} // namespace gw::motif
