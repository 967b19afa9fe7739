#pragma once

#include <cstdint>
#include <random>

namespace gw {

/// A seeded stream of random numbers. Parallel work takes one stream for each item, so that its results do not depend
/// on the number of threads.
class Random {
public:
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) {
        std::seed_seq words{seed, seed >> 32, stream, stream >> 32};
        m_engine.seed(words);
    }

    std::uint32_t bits() { return static_cast<std::uint32_t>(m_engine()); }
    /// From 0 up to, but not including, `bound`.
    std::int64_t below(std::int64_t bound) {
        return std::uniform_int_distribution<std::int64_t>(0, bound - 1)(m_engine);
    }
    double uniform() { return std::uniform_real_distribution<double>()(m_engine); }
    double normal() { return std::normal_distribution<double>()(m_engine); }
    bool chance(double probability) { return uniform() < probability; }
    /// How many trials fail before one succeeds.
    std::int64_t failures(double probability) {
        return std::geometric_distribution<std::int64_t>(probability)(m_engine);
    }

private:
    std::mt19937_64 m_engine;
};

} // namespace gw
