#include "core/lattice/inference.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace gw {
namespace {

/// A path this many nats behind another adds nothing to their sum in single precision.
constexpr double negligible = 30;

/// Gives each node, in order, its score plus `combine(node, its best edge, the value that arrives by each edge)`.
template <class Combine>
std::vector<double> sweepForward(const Lattice& lattice, const LengthScores& lengths, Combine combine) {
    assert(lattice.hasParse());
    std::vector<double> values(lattice.nodes.size()), arrivals;
    for (std::size_t node = 1; node < values.size(); ++node) {
        arrivals.clear();
        for (const Lattice::Edge& edge : lattice.edgesInto(node))
            arrivals.push_back(values[edge.from] + lengths.table[edge.lengthEntry]);
        const auto best = std::ranges::max_element(arrivals);
        values[node] = combine(node, best - arrivals.begin(), arrivals) + lattice.nodes[node].score;
    }
    return values;
}

} // namespace

std::vector<Step> bestPath(const Lattice& lattice, const LengthScores& lengths) {
    std::vector<Lattice::Edge> bestEdges(lattice.nodes.size());
    sweepForward(lattice, lengths, [&](std::size_t node, std::ptrdiff_t best, const std::vector<double>& arrivals) {
        bestEdges[node] = lattice.edgesInto(node)[best];
        return arrivals[best];
    });
    std::vector<Step> path;
    for (auto node = static_cast<int>(lattice.nodes.size()) - 1; node > 0; node = bestEdges[node].from)
        path.push_back({node, bestEdges[node].lengthEntry});
    std::ranges::reverse(path);
    return path;
}

Posteriors::Posteriors(const Lattice& lattice, const LengthScores& lengths)
    : m_lattice(lattice), m_lengths(lengths), m_shares(lattice.edges.size()), m_posterior(lattice.nodes.size()) {
    const auto sumPaths = [&](std::size_t node, std::ptrdiff_t best, const std::vector<double>& arrivals) {
        const auto shares = std::span(m_shares).subspan(lattice.nodes[node].firstEdge, arrivals.size());
        double sum = 0;
        for (std::size_t edge = 0; edge < arrivals.size(); ++edge) {
            const double lag = arrivals[edge] - arrivals[best];
            shares[edge] = lag > -negligible ? std::exp(static_cast<float>(lag)) : 0;
            sum += shares[edge];
        }
        for (float& share : shares)
            share = static_cast<float>(share / sum);
        return arrivals[best] + std::log(sum);
    };
    m_forward = sweepForward(lattice, lengths, sumPaths);

    // Going back, each node hands its probability to its sources in those shares, which needs no more exponentials.
    m_posterior.back() = 1;
    for (std::size_t node = m_posterior.size() - 1; node > 0; --node) {
        if (m_posterior[node] < 1e-30)
            m_posterior[node] = 0;
        const float* share = &m_shares[lattice.nodes[node].firstEdge];
        for (const Lattice::Edge& edge : lattice.edgesInto(node))
            m_posterior[edge.from] += m_posterior[node] * *share++;
    }
}

double Posteriors::ofNode(int node) const {
    return std::min(1.0, m_posterior[node]);
}

double Posteriors::ofSteps(std::span<const Step> steps) const {
    double score = m_forward[steps.front().node];
    for (const Step& step : steps.subspan(1))
        score += m_lengths.table[step.lengthEntry] + m_lattice.nodes[step.node].score;
    return ofNode(steps.back().node) * std::exp(std::min(0.0, score - m_forward[steps.back().node]));
}

void Posteriors::addGradient(double weight, ScoreGradient& scores, std::span<float> lengths) const {
    for (std::size_t index = 1; index < m_posterior.size(); ++index) {
        const Lattice::Node& node = m_lattice.nodes[index];
        const double use = weight * m_posterior[index];
        if (use == 0)
            continue;
        const float* share = &m_shares[node.firstEdge];
        for (const Lattice::Edge& edge : m_lattice.edgesInto(index))
            if (const double edgeUse = use * *share++; std::abs(edgeUse) > 1e-15)
                lengths[edge.lengthEntry] += static_cast<float>(edgeUse);

        if (node.site != Lattice::noSite) {
            ScoreGradient::OfSite& site = scores.sites[node.site];
            site.score[node.phase] += use;
            if (node.before < Intergenic)
                site.before[node.before] += use;
            if (node.after < Intergenic)
                site.before[node.after] -= use;
        } else if (node.before < Intergenic && node.after == Lattice::outside) {
            scores.total[node.before] += use;
        }
    }
}

} // namespace gw
