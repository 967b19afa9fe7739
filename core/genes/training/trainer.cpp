#include "core/genes/training/trainer.h"

#include "core/base/parallel.h"
#include "core/genes/neural/window_run.h"
#include "core/genes/training/objective.h"
#include "core/numeric/row_kernels.h"

namespace gw {

Loss addExampleGradient(const Network& network, const Weights& weights, const LengthScores& lengths,
                        const Example& example, const GeneticCode& code, const TrainingSettings& settings,
                        Random& random, Workspace& workspace, std::span<float> gradient) {
    Pass pass(weights, workspace, gradient, random);
    const WindowRun run(network, pass, example.letters, code,
                        {.core = {0, std::ssize(example.letters)},
                         .trueSites = {{example.labels[0].trueSites, example.labels[1].trueSites}},
                         .dropout = settings.dropout});
    Loss loss;
    std::vector<float> lengthGradient(lengths.table.size());
    for (const Strand strand : bothStrands) {
        const StrandLabels& labels = example.labels[strand];
        ScoreGradient scoreGradient(run.scores[strand]);
        loss.parse += conditionalLikelihoodLoss(run.scores[strand], lengths, code, labels.constraints, scoreGradient,
                                                lengthGradient)
                          .value_or(0);
        run.addGradient(strand, scoreGradient);
        loss.auxiliary += run.addGateLoss(strand, labels.trueSites, labels.uncertain, settings.gateWeight) +
                          run.addStateLoss(strand, labels.constraints.states, settings.stateWeight);
    }
    pass.backward();
    network.addLengthGradient(lengthGradient, gradient);
    return loss;
}

Trainer::Trainer(const Network& network, const TrainingSettings& settings, TrainingState state)
    : m_network(network), m_settings(settings), m_state(std::move(state)), m_gradients(settings.windowsPerStep),
      m_workspaces(workerCount()) {}

float Trainer::rate() const {
    const auto done = static_cast<float>(stepsDone()), all = static_cast<float>(m_settings.steps);
    return m_settings.rate * std::min({(done + 1) / 100, 1.0f, (all - done) / (0.7f * all)});
}

double Trainer::step(const ExampleSource& examples) {
    const ParameterLayout& layout = m_network.layout();
    const Weights weights(layout, m_state.parameters, Weights::Use::Training);
    const LengthScores lengths = m_network.lengths(weights.values);
    const bool finishing =
        static_cast<double>(stepsDone()) >= (1 - m_settings.finishingShare) * static_cast<double>(m_settings.steps);
    std::vector<double> losses(m_gradients.size()), bases(m_gradients.size());
    parallelFor(m_gradients.size(), [&](std::size_t window, std::size_t worker) {
        Random random(m_settings.seed, stepsDone() * m_gradients.size() + window);
        const Example example = examples.draw(finishing ? m_settings.finishing() : m_settings, random);
        m_gradients[window].assign(layout.size(), 0);
        losses[window] = addExampleGradient(m_network, weights, lengths, example, examples.code(), m_settings, random,
                                            m_workspaces[worker], m_gradients[window])
                             .parse;
        bases[window] = static_cast<double>(example.letters.size());
    });

    const auto asRow = [&](std::vector<float>& gradient) { return Rows{gradient.data(), 1, layout.size()}; };
    for (std::size_t window = 1; window < m_gradients.size(); ++window) {
        addRows(asRow(m_gradients[window]), false, asRow(m_gradients[0]));
        losses[0] += losses[window];
        bases[0] += bases[window];
    }
    descend(layout, m_gradients[0], rate(), m_settings.weightDecay, m_state.optimiser, m_state.parameters);
    return 1000 * losses[0] / bases[0];
}

} // namespace gw
