#include "core/project/signal_bins.h"

#include <cmath>

namespace gw {
namespace {

SignalSummary summaryOf(const SignalRun& run) {
    return {run.range, run.value, run.value, run.value, run.range.length()};
}

const SignalSummary& summaryOf(const SignalSummary& summary) {
    return summary;
}

} // namespace

void SignalBinner::Total::add(const SignalSummary& summary, Position bases) {
    minimum = covered > 0 ? std::min(minimum, summary.minimum) : summary.minimum;
    maximum = covered > 0 ? std::max(maximum, summary.maximum) : summary.maximum;
    auto share = static_cast<double>(bases);
    if (summary.covered != summary.range.length())
        share *= static_cast<double>(summary.covered) / static_cast<double>(summary.range.length());
    covered += share;
    sum += share * summary.mean;
}

template <class Item>
void SignalBinner::addItems(std::span<const Item> items) {
    const Interval whole = m_grid.range();
    auto item = std::ranges::partition_point(items, [&](const Item& each) { return each.range.end <= whole.start; });
    std::size_t index = 0;
    Interval bin;
    for (; item != items.end() && item->range.start < whole.end; ++item) {
        for (Interval rest = item->range.clippedTo(whole); !rest.empty(); rest.start = bin.end) {
            if (!bin.contains(rest.start)) {
                index = m_grid.indexOf(rest.start);
                bin = m_grid.bin(index);
            }
            m_totals[index].add(summaryOf(*item), rest.clippedTo(bin).length());
        }
    }
}

void SignalBinner::add(std::span<const SignalRun> runs) {
    addItems(runs);
}

void SignalBinner::add(std::span<const SignalSummary> summaries) {
    addItems(summaries);
}

std::vector<SignalBin> SignalBinner::bins() const {
    std::vector<SignalBin> bins(m_totals.size());
    for (std::size_t index = 0; index < bins.size(); ++index)
        if (const Total& total = m_totals[index]; total.covered > 0)
            bins[index] = {static_cast<float>(total.sum / total.covered), total.minimum, total.maximum,
                           static_cast<float>(total.covered / static_cast<double>(m_grid.bin(index).length()))};
    return bins;
}

std::vector<SignalSummary> zoomOut(std::span<const SignalRun> runs, Position width) {
    std::vector<SignalSummary> summaries;
    SignalBinner::Total total;
    Interval range;
    Position limit = 0;
    const auto flush = [&] {
        if (total.covered > 0)
            summaries.push_back({range, static_cast<float>(total.sum / total.covered), total.minimum, total.maximum,
                                 std::llround(total.covered)});
        total = {};
    };
    for (const SignalRun& run : runs) {
        for (Interval rest = run.range; !rest.empty(); rest.start = range.end) {
            if (rest.start >= limit) {
                flush();
                range.start = rest.start;
                const Position offset = rest.start % width;
                limit = rest.start - offset + (offset == 0 ? std::max(width, rest.length() / width * width) : width);
            }
            range.end = std::min(rest.end, limit);
            total.add(summaryOf(run), range.end - rest.start);
        }
    }
    flush();
    return summaries;
}

} // namespace gw
