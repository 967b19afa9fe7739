#include "core/base/progress.h"

#include "core/base/error.h"

#include <algorithm>

namespace gw {

Progress::Progress(Listener listener, std::stop_token stop)
    : m_listener(std::move(listener)), m_stop(std::move(stop)) {}

void Progress::report(std::string_view stage, double fraction) const {
    throwIfCancelled();
    if (m_listener)
        m_listener(stage, std::clamp(fraction, 0.0, 1.0));
}

void Progress::throwIfCancelled() const {
    if (m_stop.stop_requested())
        throw Cancelled();
}

} // namespace gw
