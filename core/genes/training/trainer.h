#pragma once

#include "core/genes/neural/network.h"
#include "core/genes/training/examples.h"
#include "core/nn/optimiser.h"

namespace gw {

/// In nats.
struct Loss {
    double parse = 0;     ///< The objective's.
    double auxiliary = 0; ///< Of the gates and the per-base guesses, weighted.
};

/// The loss of one example under training weights. Adds its gradient to `gradient`.
Loss addExampleGradient(const Network& network, const Weights& weights, const LengthScores& lengths,
                        const Example& example, const GeneticCode& code, const TrainingSettings& settings,
                        Random& random, Workspace& workspace, std::span<float> gradient);

/// All that training changes. With the same settings and examples, a copy carries on exactly as the original would.
struct TrainingState {
    std::vector<float> parameters;
    OptimiserState optimiser;
};

/// Fits a network by stochastic gradient descent. The result does not depend on the number of threads.
class Trainer {
public:
    Trainer(const Network& network, const TrainingSettings& settings, TrainingState state);

    [[nodiscard]] const TrainingState& state() const { return m_state; }
    [[nodiscard]] std::int64_t stepsDone() const { return m_state.optimiser.steps; }

    /// Takes one step, and gives the parse loss for each kilobase that it saw.
    double step(const ExampleSource& examples);

private:
    [[nodiscard]] float rate() const;

    const Network& m_network;
    TrainingSettings m_settings;
    TrainingState m_state;
    std::vector<std::vector<float>> m_gradients; ///< By window of a step.
    std::vector<Workspace> m_workspaces;
};

} // namespace gw
