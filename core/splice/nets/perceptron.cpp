#include "core/splice/nets/perceptron.h"

#include "core/splice/archive.h"

namespace gw::splice {
namespace {

constexpr int lanes = 4;
constexpr int mostHidden = 500;
constexpr std::int64_t epochs = 25, fewestSteps = 10'000, mostSteps = 600'000;
constexpr std::int64_t decayEvery = 256;
/// The weights' penalty is this × their squares / 2, against the loss summed over all examples.
constexpr float penalty = 2;

int strideFor(int hidden) {
    return (std::max(hidden, 1) + lanes - 1) / lanes * lanes;
}

void addScaled(const float* __restrict from, float scale, int count, float* __restrict to) {
    for (const float* end = from + count; from != end; from += lanes, to += lanes)
        for (int lane = 0; lane < lanes; ++lane)
            to[lane] += scale * from[lane];
}

} // namespace

void oneHot(std::span<const Base> bases, std::vector<SparseValue>& row) {
    row.resize(bases.size());
    std::size_t count = 0;
    for (std::size_t column = 0; column < bases.size(); ++column) {
        row[count] = {static_cast<std::int32_t>(4 * column + bases[column])};
        count += bases[column] != unknownBase;
    }
    row.resize(count);
}

Perceptron::Perceptron(const PerceptronPlan& plan, const Draw& draw, const Progress& progress)
    : m_hidden(plan.hidden), m_stride(strideFor(plan.hidden)), m_weights(plan.inputs * m_stride), m_biases(m_stride),
      m_output(m_stride) {
    Random random(plan.seed);
    for (int unit = 0; unit < m_hidden; ++unit) {
        m_output[unit] = static_cast<float>(random.normal() / 2);
        for (int input = 0; input < plan.inputs; ++input)
            m_weights[input * m_stride + unit] = static_cast<float>(random.normal() / std::sqrt(plan.inputs));
    }
    const std::int64_t steps = std::clamp<std::int64_t>(epochs * plan.examples, fewestSteps, mostSteps);
    std::vector<SparseValue> row;
    for (std::int64_t step = 0; step < steps; ++step) {
        const float done = static_cast<float>(step) / static_cast<float>(steps), rate = plan.rate * (1 - done);
        const bool positive = draw(random, row);
        learn(row, positive, rate);
        if (step % decayEvery == 0) {
            progress.report("Training the network", done);
            const float kept = std::exp(-rate * penalty * decayEvery / static_cast<float>(plan.examples));
            for (float& weight : m_weights)
                weight = std::abs(weight) < 1e-20f ? 0 : kept * weight; // Denormal numbers are slow.
        }
    }
}

Perceptron::Perceptron(ArchiveReader& archive, int inputs)
    : m_hidden(archive.takeInteger(0, mostHidden)), m_stride(strideFor(m_hidden)),
      m_weights(archive.takeArray<float>(static_cast<std::size_t>(inputs) * m_stride)),
      m_biases(archive.takeArray<float>(m_stride)), m_output(archive.takeArray<float>(m_stride)),
      m_outputBias(archive.take<float>()) {}

void Perceptron::save(ArchiveWriter& archive) const {
    archive.put(m_hidden);
    archive.putArray(m_weights);
    archive.putArray(m_biases);
    archive.putArray(m_output);
    archive.put(m_outputBias);
}

float Perceptron::forward(std::span<const SparseValue> row, float* units) const {
    std::ranges::copy(m_biases, units);
    for (const SparseValue& input : row)
        addScaled(&m_weights[input.column * m_stride], input.value, m_stride, units);
    float sum = m_outputBias + (m_hidden == 0 ? units[0] : 0);
    for (int unit = 0; unit < m_hidden; ++unit) {
        units[unit] = logistic(units[unit]);
        sum += m_output[unit] * (units[unit] - 0.5f);
    }
    return sum;
}

float Perceptron::logit(std::span<const SparseValue> row) const {
    std::array<float, mostHidden> units;
    return forward(row, units.data());
}

void Perceptron::learn(std::span<const SparseValue> row, bool positive, float rate) {
    std::array<float, mostHidden> units, steps;
    const float step = rate * (static_cast<float>(positive) - logistic(forward(row, units.data())));
    std::fill_n(steps.begin(), m_stride, 0.0f);
    steps[0] = step;
    for (int unit = 0; unit < m_hidden; ++unit) {
        steps[unit] = step * m_output[unit] * units[unit] * (1 - units[unit]);
        m_output[unit] += step * (units[unit] - 0.5f);
    }
    m_outputBias += step;
    addScaled(steps.data(), 1, m_stride, m_biases.data());
    for (const SparseValue& input : row)
        addScaled(steps.data(), input.value, m_stride, &m_weights[input.column * m_stride]);
}

} // namespace gw::splice
