#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace gw {

/// Caps the threads of every parallel loop while it lives. 0 leaves all cores in use.
class ThreadLimit {
public:
    explicit ThreadLimit(int threads);
    ~ThreadLimit();

private:
    struct Control;
    std::unique_ptr<Control> m_control;
};

/// One more than the largest `worker` that parallelFor passes.
std::size_t workerCount();

/// Calls `body` for each index below `count`, on all allowed cores, and rethrows the first exception. No two calls
/// run at once with the same `worker`, so it can select scratch memory.
void parallelFor(std::size_t count, const std::function<void(std::size_t index, std::size_t worker)>& body);

} // namespace gw
