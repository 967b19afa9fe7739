#pragma once

#include "core/numeric/aligned_floats.h"
#include "core/numeric/rows.h"

#include <memory>
#include <vector>

namespace gw {

/// Lends out buffers and takes them back, so that a network run again and again allocates nothing. One for each
/// thread; it must outlive what it lends.
class Workspace {
public:
    /// Uninitialised.
    std::shared_ptr<float> borrow(std::ptrdiff_t size);

private:
    std::vector<AlignedFloats> m_idle; ///< Most recently used last.
};

/// A batch of equally long sequences of rows. Copies share their numbers.
struct Tensor {
    std::ptrdiff_t batch = 0;
    std::ptrdiff_t length = 0;
    std::ptrdiff_t width = 0;
    std::shared_ptr<float> values;
    std::shared_ptr<float> gradients; ///< Only in training.

    [[nodiscard]] Rows rows() const { return {values.get(), batch * length, width}; }
    [[nodiscard]] Rows rows(std::ptrdiff_t item) const { return {rows()[item * length], length, width}; }
    [[nodiscard]] Rows gradient() const { return {gradients.get(), batch * length, width}; }
    [[nodiscard]] Rows gradient(std::ptrdiff_t item) const { return {gradient()[item * length], length, width}; }
};

} // namespace gw
