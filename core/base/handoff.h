#pragma once

#ifdef GENEWRIGHT_TSAN
#include <sanitizer/tsan_interface.h>
#endif

// oneTBB and Qt pass work between threads in code that the thread sanitizer cannot see. These two tell it so, and
// otherwise do nothing: all that a thread did before handOver comes before what another does after takeOver.

namespace gw {

inline void handOver([[maybe_unused]] const void* token) {
#ifdef GENEWRIGHT_TSAN
    __tsan_release(const_cast<void*>(token));
#endif
}

inline void takeOver([[maybe_unused]] const void* token) {
#ifdef GENEWRIGHT_TSAN
    __tsan_acquire(const_cast<void*>(token));
#endif
}

} // namespace gw
