#pragma once

#include "core/motif/markov_chain.h"

#include <optional>

// The distribution of a matrix's weights in random sequence, as in RSAT's matrix-scan (Turatsinze et al., Nat. Protoc.
// 3:1578, 2008). The weight of a segment S is ln P(S | matrix) - ln P(S | background), in nats.

namespace gw::motif {

/// What a segment needs to be a hit: both, where both are given.
struct Cutoff {
    std::optional<double> weight;
    std::optional<double> pValue;

    /// The highest that passes, with room for the rounding of sums.
    [[nodiscard]] double highestPValue() const { return pValue.value_or(1) * (1 + 1e-9); }

    friend bool operator==(const Cutoff&, const Cutoff&) = default;
};

/// The chance that one segment of random sequence, on one strand, reaches each level from `first` up.
struct Tail {
    int first = 0;
    std::vector<double> pValues; ///< Up to the best level that any segment has. Empty if that is below `first`.

    [[nodiscard]] int end() const { return first + static_cast<int>(pValues.size()); }
    /// For a level of `first` or more, in a tail that is not empty.
    [[nodiscard]] double at(int level) const { return pValues[std::min(level, end() - 1) - first]; }
    /// The lowest level that passes; `end()` or more if none does.
    [[nodiscard]] int lowestPassing(const Cutoff& cutoff, const Scoring& scoring) const;
};

enum class Effort : std::uint8_t { Full, Quick };

/// A matrix against a chain, both of which outlive it.
class WeightDistribution {
public:
    /// Takes time and memory in proportion to width × 4^order.
    WeightDistribution(std::span<const PerBase> logFrequencies, const MarkovChain& chain, const Scoring& scoring);

    [[nodiscard]] double bestWeight() const { return m_bestRest[0][0]; }

    /// Exact, by listing the words, when at most 65,536 reach `level`. Otherwise the terms of a weight are rounded to a
    /// grid of 0.0001 to 0.02 nats, finest at low orders. Quick lists 4,096 words, and uses the coarsest grid.
    [[nodiscard]] Tail from(int level, Effort effort = Effort::Full) const;
    /// A tail that holds every level that passes, and in any case the best.
    [[nodiscard]] Tail covering(const Cutoff& cutoff) const;

private:
    struct Listing;
    [[nodiscard]] Tail tail(int level, double likelyWords, Effort effort) const;
    bool list(int place, Word context, double weight, double probability, Listing& listing) const;
    [[nodiscard]] std::vector<double> massesOnGrid(int level, double cells) const;

    std::span<const PerBase> m_columns;
    const MarkovChain& m_chain;
    Scoring m_scoring;
    /// The most that the columns from each on can add, for each context before it.
    std::vector<std::vector<double>> m_bestRest;
    int m_lowestLevel = 0; ///< No word is below it.
};

} // namespace gw::motif
