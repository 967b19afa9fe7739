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

/// Counts as one pending load while it is set.
class LoadWait {
public:
    explicit LoadWait(Loads& loads) : m_loads(loads) {}
    LoadWait(const LoadWait&) = delete;
    ~LoadWait() { set(false); }

    void set(bool waiting) { m_loads.pending += waiting - std::exchange(m_waiting, waiting); }

private:
    Loads& m_loads;
    bool m_waiting = false;
};

/// Whether data must be read again after a zoom.
enum class Scale { Matters, Ignored };

Extent extentAround(const Viewport& view);
/// Whether data read for `extent` will do for this view, and for a little more panning.
bool serves(const Extent& extent, const Viewport& view, Scale scale);

/// A track's data around the view, read in the background. The old data stays in use until the new has come, so
/// painting never waits and never queries.
template <class Data>
class ViewCache {
public:
    explicit ViewCache(Loads& loads, Scale scale = Scale::Matters) : m_loads(loads), m_wait(loads), m_scale(scale) {}

    /// Has `load(extent, progress)` run, unless what is here or on its way will do.
    template <class Loader>
    void require(const Viewport& view, Loader load) {
        if (m_requested && serves(*m_requested, view, m_scale))
            return;
        const Extent extent = extentAround(view);
        m_requested = extent;
        m_wait.set(true);
        m_request = m_loads.jobs.request([load, extent](const Progress& progress) { return load(extent, progress); },
                                         [this, extent](Data data) {
                                             m_data = std::move(data);
                                             m_extent = extent;
                                             m_wait.set(false);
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
        m_wait.set(false);
    }

private:
    Loads& m_loads;
    LoadWait m_wait;
    Scale m_scale;
    std::optional<Data> m_data;
    Extent m_extent;
    std::optional<Extent> m_requested;
    Request m_request;
};

} // namespace gw::ui
