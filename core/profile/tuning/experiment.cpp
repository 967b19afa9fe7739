#include "core/profile/tuning/experiment.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

namespace gw::profile {
namespace {

using Point = Landscape::Point;
using Alphas = decltype(TransitionPrior::alphas);

constexpr std::size_t tracedNoise = 10;

/// Two coordinates of one density, with the range that each is scanned over.
struct Plane {
    const char* title;
    const char* xTitle;
    const char* yTitle;
    Point low;
    Point high;
    Point (*place)(const Alphas&);
    void (*move)(Alphas&, Point);
};

constexpr const char* weightTitle = "Weight (sequences)";

template <Transition leave, Transition stay>
constexpr Plane extensionPlane(const char* title, const char* xTitle, double lowestOdds) {
    return {title,
            xTitle,
            weightTitle,
            {lowestOdds, 0.03},
            {128 * lowestOdds, 30},
            [](const Alphas& alphas) { return Point{alphas[stay] / alphas[leave], alphas[stay] + alphas[leave]}; },
            [](Alphas& alphas, Point to) {
                alphas[leave] = to.y / (1 + to.x);
                alphas[stay] = to.y - alphas[leave];
            }};
}

double matchWeight(const Alphas& alphas) {
    return alphas[MM] + alphas[MI] + alphas[MD];
}

void setMatch(Alphas& alphas, double insertOdds, double deleteOdds, double weight) {
    alphas[MM] = weight / (1 + insertOdds + deleteOdds);
    alphas[MI] = alphas[MM] * insertOdds;
    alphas[MD] = alphas[MM] * deleteOdds;
}

/// The match density has three parameters, and takes two planes.
constexpr std::array<Plane, 4> planes{
    extensionPlane<DM, DD>("Delete", "Odds of D→D to D→M", 0.025),
    extensionPlane<IM, II>("Insert", "Odds of I→I to I→M", 0.125),
    Plane{"Match",
          "Odds of M→D to M→M",
          "Odds of M→I to M→M",
          {0.0001, 0.002},
          {0.1, 0.5},
          [](const Alphas& alphas) { return Point{alphas[MD] / alphas[MM], alphas[MI] / alphas[MM]}; },
          [](Alphas& alphas, Point to) { setMatch(alphas, to.y, to.x, matchWeight(alphas)); }},
    Plane{"Match weight",
          "Odds of M→D to M→M",
          weightTitle,
          {0.0001, 0.03},
          {0.1, 30},
          [](const Alphas& alphas) { return Point{alphas[MD] / alphas[MM], matchWeight(alphas)}; },
          [](Alphas& alphas, Point to) { setMatch(alphas, alphas[MI] / alphas[MM], to.x, to.y); }}};

std::vector<double> logSteps(double low, double high, int steps) {
    std::vector<double> values;
    for (int step = 0; step < steps; ++step)
        values.push_back(low * std::pow(high / low, step / (steps - 1.0)));
    return values;
}

/// A prior, and the errors that it makes in each tuning family.
struct Standing {
    TransitionPrior prior;
    std::vector<int> errors;

    [[nodiscard]] int mers() const { return std::accumulate(errors.begin(), errors.end(), 0); }
};

/// Of the difference between their MERS, over families.
double standardError(const Standing& first, const Standing& second) {
    double squares = 0;
    for (std::size_t family = 0; family < first.errors.size(); ++family)
        squares += std::pow(first.errors[family] - second.errors[family], 2);
    const double mean = (first.mers() - second.mers()) / static_cast<double>(first.errors.size());
    return std::sqrt(std::max(0.0, squares - mean * mean * static_cast<double>(first.errors.size())));
}

/// The least change from `held` that comes within a standard error of the grid's best. The very best is partly luck,
/// which other families will not share. Never has more errors than `held`.
Standing nearestGoodEnough(const Plane& plane, const Standing& held, std::span<const Standing> grid) {
    const Standing& best = *std::ranges::min_element(grid, {}, &Standing::mers);
    const double enough = best.mers() + standardError(best, held);
    if (held.mers() <= enough)
        return held;
    const Point from = plane.place(held.prior.alphas);
    return *std::ranges::min_element(grid, {}, [&](const Standing& cell) {
        const Point to = plane.place(cell.prior.alphas);
        return std::pair(cell.mers() > enough, std::hypot(std::log(to.x / from.x), std::log(to.y / from.y)));
    });
}

class Experiment {
public:
    Experiment(const ProteinSet& noiseSource, const TuningOptions& options, const Progress& progress)
        : m_options(options), m_progress(progress), m_noise(noiseSource.all().rbegin(), noiseSource.all().rend()) {}

    TuningResult run(std::span<const Alignment> families) {
        m_result = {.familiesRead = families.size(), .noise = m_options.noise};
        makeTrials(families);
        holdOut();
        std::vector<Transitions> counts;
        for (const Trial* trial : m_tuning)
            std::ranges::copy(trial->draft().innerCounts(), std::back_inserter(counts));

        std::vector<TransitionPrior> priors{defaultPrior, publishedPrior, fitPrior(counts)};
        Standing best = std::ranges::min(standings(priors), {}, &Standing::mers);
        for (int round = 1; round <= m_options.rounds; ++round)
            for (const Plane& plane : planes)
                best = scan(plane, round, best);
        priors.push_back(best.prior);
        report(priors);
        return std::move(m_result);
    }

private:
    void makeTrials(std::span<const Alignment> families) {
        std::vector<std::optional<Trial>> trials(families.size());
        std::vector<std::size_t> training(families.size());
        std::atomic<double> done = 0;
        parallelFor(families.size(), [&](std::size_t at, std::size_t) {
            m_progress.report("Splitting families", done.fetch_add(1) / static_cast<double>(families.size()));
            const Split split = splitFamily(families[at], m_options.split);
            if (split.tests.empty())
                return;
            if (m_noise.size() < 10 * families[at].columns())
                throw InputError(fmt::format("the noise has only {} residues; give at least {}, and better a million",
                                             m_noise.size(),
                                             10 * std::ranges::max(families, {}, &Alignment::columns).columns()));
            training[at] = split.training.size();
            trials[at].emplace(families[at], split, m_options.build, m_noise, m_options.noise,
                               Random(m_options.seed, at + 1));
        });
        for (std::size_t at = 0; at < families.size(); ++at) {
            if (!trials[at])
                continue;
            m_result.families.push_back({.name = families[at].family.name,
                                         .nodes = trials[at]->draft().innerCounts().size() + 1,
                                         .training = training[at],
                                         .tests = trials[at]->testCount()});
            m_trials.push_back(std::move(*trials[at]));
        }
        if (m_trials.size() < 2)
            throw InputError(fmt::format(
                "{} of the {} families can be split, and tuning needs two: each must have {} sequences "
                "that are at most {:g}% identical to another one. Give more families, or allow a higher identity",
                m_trials.size(), families.size(), m_options.split.fewestTraining, 100 * m_options.split.identity));
    }

    void holdOut() {
        std::vector<std::size_t> tuning(m_trials.size());
        std::iota(tuning.begin(), tuning.end(), 0);
        const std::int64_t count = std::llround(m_options.heldOut * static_cast<double>(tuning.size()));
        Random random(m_options.seed);
        for (auto left = std::clamp<std::int64_t>(count, 1, std::ssize(tuning) - 1); left > 0; --left) {
            const auto chosen = tuning.begin() + random.below(std::ssize(tuning));
            m_result.families[*chosen].heldOut = true;
            tuning.erase(chosen);
        }
        for (const std::size_t trial : tuning)
            m_tuning.push_back(&m_trials[trial]);
    }

    /// On the tuning families. Reports its progress as this part of the whole scan.
    std::vector<Standing> standings(std::span<const TransitionPrior> priors, double share = 0) {
        const double start =
            static_cast<double>(m_result.landscapes.size()) / (m_options.rounds * double{planes.size()});
        std::vector<std::vector<Errors>> errors(m_tuning.size());
        std::atomic<double> done = 0;
        parallelFor(m_tuning.size(), [&](std::size_t at, std::size_t) {
            m_progress.report("Scanning priors",
                              start + share * done.fetch_add(1) / static_cast<double>(m_tuning.size()));
            errors[at] = m_tuning[at]->errors(priors, m_progress);
        });
        std::vector<Standing> all(priors.size());
        for (std::size_t prior = 0; prior < priors.size(); ++prior) {
            all[prior].prior = priors[prior];
            for (const std::vector<Errors>& family : errors)
                all[prior].errors.push_back(family[prior].total());
        }
        return all;
    }

    Standing scan(const Plane& plane, int round, const Standing& held) {
        Landscape landscape{plane.title,
                            round,
                            {plane.xTitle, logSteps(plane.low.x, plane.high.x, m_options.steps)},
                            {plane.yTitle, logSteps(plane.low.y, plane.high.y, m_options.steps)}};
        std::vector<TransitionPrior> priors;
        for (const double y : landscape.y.values)
            for (const double x : landscape.x.values)
                plane.move(priors.emplace_back(held.prior).alphas, {x, y});
        const std::vector<Standing> grid = standings(priors, 1 / (m_options.rounds * double{planes.size()}));
        std::ranges::transform(grid, std::back_inserter(landscape.mers), &Standing::mers);
        m_result.landscapes.push_back(std::move(landscape));
        return nearestGoodEnough(plane, held, grid);
    }

    void report(std::span<const TransitionPrior> priors) {
        std::vector<std::vector<std::vector<Position>>> deletions(m_trials.size());
        std::atomic<double> done = 0;
        parallelFor(m_trials.size(), [&](std::size_t at, std::size_t) {
            m_progress.report("Comparing priors", done.fetch_add(1) / static_cast<double>(m_trials.size()));
            m_result.families[at].errors = m_trials[at].errors(priors);
            for (const TransitionPrior& prior : priors)
                deletions[at].push_back(m_trials[at].noiseDeletions(prior, tracedNoise));
        });
        for (const char* name : {"default", "published", "ml", "tuned"}) {
            const std::size_t prior = m_result.priors.size();
            PriorOutcome& outcome = m_result.priors.emplace_back(PriorOutcome{name, priors[prior]});
            for (std::size_t at = 0; at < m_trials.size(); ++at) {
                const FamilyOutcome& family = m_result.families[at];
                (family.heldOut ? outcome.heldOutMers : outcome.tuningMers) += family.errors[prior].total();
                for (const std::size_t length : deletions[at][prior]) {
                    outcome.deletions.resize(std::max(outcome.deletions.size(), length + 1));
                    ++outcome.deletions[length];
                }
            }
            for (std::size_t at = 0; at < m_result.landscapes.size(); ++at)
                m_result.landscapes[at].marks.push_back(planes[at % planes.size()].place(outcome.prior.alphas));
        }
    }

    const TuningOptions& m_options;
    const Progress& m_progress;
    std::vector<Residue> m_noise;
    std::vector<Trial> m_trials;
    std::vector<const Trial*> m_tuning;
    TuningResult m_result;
};

} // namespace

double PriorOutcome::meanDeletion() const {
    double count = 0;
    double nodes = 0;
    for (std::size_t length = 0; length < deletions.size(); ++length) {
        count += static_cast<double>(deletions[length]);
        nodes += static_cast<double>(deletions[length] * length);
    }
    return count > 0 ? nodes / count : 0;
}

TuningResult tunePrior(std::span<const Alignment> families, const ProteinSet& noiseSource, const TuningOptions& options,
                       const Progress& progress) {
    return Experiment(noiseSource, options, progress).run(families);
}

} // namespace gw::profile
