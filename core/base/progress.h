#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

namespace gw {

/// How long work tells its caller where it is, and learns that it should stop. The default does neither.
class Progress {
public:
    /// May be called from any thread, and often.
    using Listener = std::function<void(std::string_view stage, double fraction)>;

    Progress() = default;
    explicit Progress(Listener listener, std::stop_token stop = {});

    /// Passes on how much of `stage` is done, from 0 to 1. Throws Cancelled once a stop has been requested.
    void report(std::string_view stage, double fraction) const;
    void throwIfCancelled() const;

    /// For inner work that should stop with this one but not report.
    [[nodiscard]] Progress silent() const { return Progress({}, m_stop); }

private:
    Listener m_listener;
    std::stop_token m_stop;
};

} // namespace gw
