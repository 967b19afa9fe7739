#pragma once

#include "core/genes/region.h"
#include "core/project/project.h"

#include <array>

namespace gw {

/// The bases that say most about a site, on the forward strand. It may run off the sequence.
Interval siteWindow(SiteLocation site);

/// What the sites of one kind look like.
struct SiteProfile {
    std::size_t siteCount = 0;
    std::vector<std::array<int, 4>> counts; ///< Of each base, for each place in the window, from 5' to 3'.
};

/// From a few hundred distinct sites of the set's genes around `near`.
SiteProfile profileSites(const Project& project, GeneSetId set, SiteKind kind, Locus near);

} // namespace gw
