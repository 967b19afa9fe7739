#include "core/annotation/evidence.h"

namespace gw {

std::vector<SignalRun> summedSignal(const std::vector<SignalRun>& runs) {
    std::vector<std::pair<Position, double>> steps;
    steps.reserve(2 * runs.size());
    for (const SignalRun& run : runs)
        steps.insert(steps.end(), {{run.range.start, run.value}, {run.range.end, -run.value}});
    std::ranges::sort(steps);
    std::vector<SignalRun> sums;
    double sum = 0;
    for (std::size_t index = 0; index + 1 < steps.size(); ++index) {
        sum += steps[index].second;
        if (const Interval range{steps[index].first, steps[index + 1].first}; sum != 0 && !range.empty())
            appendRun(sums, {range, static_cast<float>(sum)});
    }
    return sums;
}

void appendRun(std::vector<SignalRun>& runs, SignalRun run) {
    if (!runs.empty() && runs.back().range.end == run.range.start && runs.back().value == run.value)
        runs.back().range.end = run.range.end;
    else
        runs.push_back(run);
}

} // namespace gw
