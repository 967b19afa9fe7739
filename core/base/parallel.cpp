#include "core/base/parallel.h"

#include "core/base/handoff.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace gw {

struct ThreadLimit::Control : tbb::global_control {
    using global_control::global_control;
};

ThreadLimit::ThreadLimit(int threads) {
    if (threads > 0)
        m_control = std::make_unique<Control>(tbb::global_control::max_allowed_parallelism, threads);
}

ThreadLimit::~ThreadLimit() = default;

std::size_t workerCount() {
    return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

void parallelFor(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body) {
    // Two tokens, so that one body's end does not seem to come before another's start.
    struct Join {
        const void* token;
        void (*tell)(const void*);
        ~Join() { tell(token); }
    };
    const Join afterAll{&count, takeOver};
    const auto run = [&](std::size_t index) {
        takeOver(&body);
        const Join afterOne{&count, handOver};
        const auto worker = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
        // Isolation keeps a thread that waits in a nested loop from starting another body with the same worker.
        tbb::this_task_arena::isolate([&] { body(index, worker); });
    };
    handOver(&body);
    tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner());
}

} // namespace gw
