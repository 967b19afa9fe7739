#include "core/lattice/patch.h"

namespace gw {

const Site* findSite(const StrandScores& scores, SiteKind kind, Position cut) {
    const auto here = std::ranges::equal_range(scores.sites, cut, {}, &Site::cut);
    const auto found = std::ranges::find(here, kind, &Site::kind);
    return found == here.end() ? nullptr : &*found;
}

std::optional<StrandScores> patched(const StrandScores& old, StrandScores fresh, Interval replaced) {
    const auto findJoint = [&](Interval cuts, Position shift) -> std::optional<std::pair<Site, Site>> {
        for (const Site& site : fresh.sites)
            if (cuts.contains(site.cut) && site.pruned &&
                std::ranges::equal_range(fresh.sites, site.cut, {}, &Site::cut).size() == 1)
                if (const Site* twin = findSite(old, site.kind, site.cut + shift))
                    return std::pair(site, *twin);
        return {};
    };
    const bool hasHead = replaced.start > 0, hasTail = replaced.end < old.length();
    const auto first = findJoint({1, jointReach}, replaced.start);
    const auto last = findJoint({fresh.length() - jointReach, fresh.length()}, replaced.end - fresh.length());
    if ((hasHead && !first) || (hasTail && !last) || (hasHead && hasTail && first->first.cut >= last->first.cut))
        return {};
    if (hasTail)
        fresh.dropFrom(last->first);
    // Each old site is copied no more than it must be: on a long gene that is most of the time.
    StrandScores whole;
    whole.sites.reserve(old.sites.size() + fresh.sites.size());
    if (hasHead) {
        whole.sites.assign(old.sites.begin(), std::ranges::lower_bound(old.sites, first->second.cut, {}, &Site::cut));
        whole.bases = old.bases;
        whole.introns = old.introns;
        whole.dropFrom(first->second);
        fresh.dropThrough(first->first);
    }
    whole.append(fresh);
    if (hasTail) {
        StrandScores rest{old.bases,
                          {std::ranges::upper_bound(old.sites, last->second.cut, {}, &Site::cut), old.sites.end()},
                          old.total,
                          old.introns};
        rest.dropThrough(last->second);
        whole.append(rest);
    }
    return whole;
}

} // namespace gw
