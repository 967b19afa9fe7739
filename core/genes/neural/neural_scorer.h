#pragma once

#include "core/genes/neural/network.h"
#include "core/genes/scorer.h"

namespace gw {

/// A network with its parameters. See docs/engine.md.
class NeuralScorer final : public Scorer {
public:
    /// There must be as many parameters as the network's layout has.
    NeuralScorer(Network network, std::vector<float> parameters, Precision precision = fastestPrecision());

    [[nodiscard]] const Network& network() const { return m_network; }
    [[nodiscard]] const std::vector<float>& parameters() const { return m_weights.values; }

    [[nodiscard]] Position margin() const override;
    [[nodiscard]] Position grid() const override { return m_network.grid(); }
    [[nodiscard]] ByStrand<StrandScores> score(std::string_view window, Interval core, const GeneticCode& code,
                                               PrunedSites pruned, Workspace& workspace) const override;
    [[nodiscard]] LengthScores lengths() const override { return m_network.lengths(parameters()); }

private:
    Network m_network;
    Weights m_weights;
};

} // namespace gw
