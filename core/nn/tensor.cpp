#include "core/nn/tensor.h"

#include <algorithm>
#include <bit>

namespace gw {

std::shared_ptr<float> Workspace::borrow(std::ptrdiff_t size) {
    // Sizes in powers of two keep the kinds of buffer few. Pages that are never touched cost nothing.
    size = static_cast<std::ptrdiff_t>(std::bit_ceil(static_cast<std::size_t>(size)));
    const auto idle = std::find_if(m_idle.rbegin(), m_idle.rend(), [&](const auto& b) { return b.size() == size; });
    AlignedFloats buffer = idle == m_idle.rend() ? AlignedFloats(size) : std::move(*idle);
    if (idle != m_idle.rend())
        m_idle.erase(std::next(idle).base());
    float* data = buffer.data();
    return {data, [this, lent = std::move(buffer)](float*) mutable { m_idle.push_back(std::move(lent)); }};
}

} // namespace gw
