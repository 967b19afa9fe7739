#pragma once

#include "ui/browser/viewport.h"
#include "ui/document/jobs.h"

#include <cmath>
#include <functional>
#include <optional>

namespace gw::ui {

/// A stretch around the view, and how finely to read it.
struct Extent {
    Locus locus;
    std::size_t bins = 1; ///< More than one to a pixel, but no more than one to a base.

    [[nodiscard]] double basesPerBin() const {
        return static_cast<double>(locus.range.length()) / static_cast<double>(bins);
    }
};

/// What the caches of one browser share.
struct Loads {
    Jobs& jobs;
    std::function<void()> onLoaded;
    int pending = 0;
};

struct CachePolicy {
    double screensAround = 1; ///< Read on each side of the view.
    Position leastAround = 0;
    bool dependsOnScale = true;
};

Extent extentAround(const Viewport& view, const CachePolicy& policy);
/// Whether data read for `extent` will do for this view, and for a little more panning.
bool serves(const Extent& extent, const Viewport& view, const CachePolicy& policy);

/// A track's data around the view, read in the background. The old data stays in use until the new has come, so
/// painting never waits and never queries.
template <class Data>
class ViewCache {
public:
    explicit ViewCache(Loads& loads, CachePolicy policy = {}) : m_loads(loads), m_policy(policy) {}
    ~ViewCache() { setPending(false); }

    /// Has `load(extent, progress)` run, unless what is here or on its way will do.
    template <class Loader>
    void require(const Viewport& view, Loader load) {
        if (m_requested && serves(*m_requested, view, m_policy))
            return;
        const Extent extent = extentAround(view, m_policy);
        m_requested = extent;
        setPending(true);
        m_request = m_loads.jobs.request([load, extent](const Progress& progress) { return load(extent, progress); },
                                         [this, extent](Data data) {
                                             m_data = std::move(data);
                                             m_extent = extent;
                                             setPending(false);
                                             m_loads.onLoaded();
                                         });
    }

    /// Null when there is nothing for this sequence.
    [[nodiscard]] const Data* data(const Viewport& view) const {
        return m_data && m_extent.locus.sequence == view.sequence() ? &*m_data : nullptr;
    }
    [[nodiscard]] const Extent& extent() const { return m_extent; }

    /// The next `require` reads again.
    void invalidate() {
        m_requested.reset();
        m_request = {};
        setPending(false);
    }
    /// Likewise, and shows nothing meanwhile.
    void clear() {
        invalidate();
        m_data.reset();
    }

private:
    void setPending(bool pending) { m_loads.pending += pending - std::exchange(m_pending, pending); }

    Loads& m_loads;
    CachePolicy m_policy;
    std::optional<Data> m_data;
    Extent m_extent;
    std::optional<Extent> m_requested;
    bool m_pending = false;
    Request m_request;
};

} // namespace gw::ui
