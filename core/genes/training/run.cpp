#include "core/genes/training/run.h"

#include "core/base/error.h"
#include "core/genes/neural/neural_scorer.h"

#include <fmt/core.h>

#include <cmath>

namespace gw {
namespace {

/// Enough to draw a curve by, at a small part of a round's cost.
constexpr Position basesForEachPoint = 2'000'000;

double meritOf(const TrainingPoint& point) {
    return point.heldOut ? point.heldOut->geneF1 + point.heldOut->exonF1 : 0;
}

/// The best of many noisy points is mostly luck, so it must lead by about two standard errors.
bool earlierWasBetter(const std::vector<TrainingPoint>& curve) {
    const TrainingPoint& last = curve.back();
    return last.heldOut && meritOf(*std::ranges::max_element(curve, {}, meritOf)) >
                               meritOf(last) + 1 / std::sqrt(static_cast<double>(last.heldOut->genes));
}

} // namespace

GeneModel TrainingRun::operator()(const Progress& progress) const {
    const auto& startScorer = dynamic_cast<const NeuralScorer&>(*start.scorer);
    const auto modelWith = [&](const std::vector<float>& parameters) {
        GeneModel model = start;
        model.scorer = std::make_shared<NeuralScorer>(startScorer.network(), parameters);
        return model;
    };

    std::optional<Checkpoint> saved = checkpoint.empty() ? std::nullopt : readCheckpoint(checkpoint);
    if (!saved || saved->run != identity)
        saved = Checkpoint{identity, {startScorer.parameters()}};
    for (const TrainingPoint& point : saved->curve)
        onPoint(point);

    Trainer trainer(startScorer.network(), settings, saved->state);
    std::optional<ExampleSource> examples;
    ValidationSet validation;
    const auto addPoint = [&](std::optional<double> loss) {
        TrainingPoint point{trainer.stepsDone(), settings.steps, loss};
        saved->state = trainer.state();
        if (!validation.genes.empty())
            point.heldOut = summaryOf(assess(genome, modelWith(saved->state.parameters), validation, progress));
        if (std::ranges::all_of(saved->curve, [&](const TrainingPoint& old) { return meritOf(old) <= meritOf(point); }))
            saved->bestParameters = saved->state.parameters;
        saved->curve.push_back(point);
        onPoint(point);
    };

    const std::int64_t stepsPerRound = (settings.steps + rounds - 1) / rounds;
    while (trainer.stepsDone() < settings.steps) {
        if (relabel && trainer.stepsDone() > 0)
            relabel(modelWith(trainer.state().parameters));
        if (relabel || !examples) {
            examples.emplace(genome, GeneticCode::byId(start.geneticCode), LabelIndex(data.labels), data.regions);
            validation = data.validation.thinned(basesForEachPoint);
        }
        if (saved->curve.empty() && start.card.trainingGenes > 0)
            addPoint({});

        const std::int64_t steps = std::min(stepsPerRound, settings.steps - trainer.stepsDone());
        double loss = 0;
        for (std::int64_t step = 0; step < steps; ++step) {
            progress.report(fmt::format("Training, step {} of {}", trainer.stepsDone() + 1, settings.steps),
                            static_cast<double>(trainer.stepsDone()) / static_cast<double>(settings.steps));
            loss += trainer.step(*examples) / static_cast<double>(steps);
        }
        if (!std::isfinite(loss))
            throw InputError("training diverged; try a lower learning rate");
        addPoint(loss);
        if (!checkpoint.empty())
            writeCheckpoint(checkpoint, *saved);
    }
    return modelWith(earlierWasBetter(saved->curve) ? saved->bestParameters : saved->state.parameters);
}

} // namespace gw
