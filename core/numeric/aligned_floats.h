#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace gw {

/// Uninitialised floats that begin on a cache line, so that no vector load straddles two.
class AlignedFloats {
public:
    AlignedFloats() = default;
    explicit AlignedFloats(std::ptrdiff_t size) : m_data(new(cacheLine) float[size]), m_size(size) {}

    [[nodiscard]] float* data() const { return m_data.get(); }
    [[nodiscard]] std::ptrdiff_t size() const { return m_size; }

private:
    static constexpr std::align_val_t cacheLine{64};
    struct Release {
        void operator()(float* data) const { operator delete[](data, cacheLine); }
    };

    std::unique_ptr<float, Release> m_data;
    std::ptrdiff_t m_size = 0;
};

} // namespace gw
