#pragma once

#include "core/annotation/gene.h"
#include "core/annotation/overlap_index.h"

namespace gw {

/// Corrected genes, for asking which others they take the place of. The genes outlive it.
class StandIns {
public:
    explicit StandIns(const std::vector<const Gene*>& genes);

    [[nodiscard]] bool replace(const Gene& original) const;

private:
    struct Entry {
        Interval range;
        const Gene* gene;
    };
    static std::map<SequenceId, std::vector<Entry>> entriesOf(const std::vector<const Gene*>& genes);

    OverlapIndex<Entry> m_index;
};

} // namespace gw
