#include "core/motif/search/search.h"

#include "core/base/parallel.h"

#include <cmath>
#include <map>
#include <numeric>

namespace gw::motif {

void HitList::sortTile(Position origin) {
    if (unsorted.empty())
        return;
    // Dealing them into short stretches leaves little to compare.
    constexpr int stretch = 16;
    std::array<std::uint32_t, tileLength / stretch + 1> offsets{};
    for (const Hit& hit : unsorted)
        ++offsets[(hit.start - origin) / stretch + 1];
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    sorted.resize(sorted.size() + unsorted.size());
    const std::span<Hit> dealt = std::span(sorted).last(unsorted.size());
    for (const Hit& hit : unsorted)
        dealt[offsets[(hit.start - origin) / stretch]++] = hit;
    const auto key = [](const Hit& hit) { return std::tuple(hit.start, hit.matrix, hit.strand); };
    for (auto first = dealt.begin(); first != dealt.end();) {
        const auto last = dealt.begin() + offsets[(first->start - origin) / stretch];
        if (last - first > 1)
            std::ranges::sort(first, last, {}, key);
        first = last;
    }
    unsorted.clear();
}

bool Tile::next() {
    m_hits.sortTile(m_origin);
    m_origin += m_starts;
    while (m_origin < m_piece.starts.end && *bases() == unknownBase)
        ++m_origin;
    if (m_origin >= m_piece.starts.end)
        return false;
    const Position most = std::min<Position>(tileLength, m_piece.starts.end - m_origin);
    const Position reach = std::min(most + widestMatrix, m_piece.end - m_origin);
    m_length = static_cast<int>(knownRun({bases(), static_cast<std::size_t>(reach)}));
    m_starts = std::min(static_cast<int>(most), m_length);
    encodePairs(bases(), m_starts + kernelPadding, m_pairs.data());
    return true;
}

std::vector<Weigher> makeWeighers(std::span<const Matrix> matrices, const ScanSettings& settings,
                                  const Progress& progress) {
    const Scoring& scoring = settings.scoring;
    const MarkovChain& chain = settings.background.chain;
    const PerBase priors = chain.composition();
    std::vector<Weigher> weighers(matrices.size());
    parallelFor(matrices.size(), [&](std::size_t index, std::size_t) {
        progress.throwIfCancelled();
        Weigher& weigher = weighers[index];
        weigher.columns = logFrequencies(matrices[index], scoring, priors);
        const WeightDistribution distribution(weigher.columns, chain, scoring);
        weigher.reach.bestLevel = scoring.level(distribution.bestWeight());
        if (!settings.withPValues) {
            weigher.reach.lowestLevel = scoring.levelFrom(*settings.cutoff.weight);
            return;
        }
        weigher.tail = distribution.covering(settings.cutoff);
        if (weigher.tail.pValues.empty()) // The grid fell just short of the best word.
            weigher.tail = distribution.from(weigher.tail.first - scoring.levelFrom(1));
        weigher.reach = {weigher.tail.lowestPassing(settings.cutoff, scoring), weigher.reach.bestLevel,
                         weigher.tail.pValues.back()};
        if (weigher.reach.bestPValue > settings.cutoff.highestPValue())
            weigher.reach.lowestLevel = std::max(weigher.reach.lowestLevel, weigher.reach.bestLevel + 1);
    });
    return weighers;
}

std::vector<WidthGroup> groupByWidth(std::span<Weigher> weighers, const ScanSettings& settings, double spread) {
    std::map<int, std::vector<std::size_t>> members;
    for (std::size_t index = 0; index < weighers.size(); ++index)
        if (weighers[index].reach.possible() || settings.background.window)
            members[weighers[index].width()].push_back(index);
    double entropy = 0;
    for (const double share : settings.background.chain.composition())
        entropy -= share * std::log(share);

    std::vector<WidthGroup> groups;
    for (const auto& [width, indices] : members) {
        const double range = spread + width / 4.0;
        const auto base = static_cast<float>(width * entropy - range);
        // The shortfall allowed at the base surprise; with some to spare, since surprises are summed as floats.
        const auto slack = [&](const Weigher& weigher) {
            return bestSum(weigher.columns) + base - settings.scoring.edge(weigher.reach.lowestLevel) +
                   0.005 * (weigher.width() + 4);
        };
        double most = 0;
        for (const std::size_t index : indices)
            most = std::max(most, slack(weighers[index]));
        const auto scale = static_cast<float>(Filter::scaleFor(most + 2 * range));
        for (const std::size_t index : indices) {
            Filter& filter = weighers[index].filter = Filter(weighers[index].columns, scale);
            const double allowed = slack(weighers[index]);

            filter.allowed[0] = Filter::bytes(allowed + 1 / scale, scale);
            filter.handicap = Filter::bytes(-allowed, scale);
        }
        groups.push_back({width, indices, base, scale});
    }
    return groups;
}

} // namespace gw::motif
