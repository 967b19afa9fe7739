#include "core/annotation/stand_ins.h"

#include "core/annotation/transcript.h"

namespace gw {

StandIns::StandIns(const std::vector<const Gene*>& genes) : m_index(entriesOf(genes)) {}

std::map<SequenceId, std::vector<StandIns::Entry>> StandIns::entriesOf(const std::vector<const Gene*>& genes) {
    std::map<SequenceId, std::vector<Entry>> entries;
    for (const Gene* gene : genes)
        entries[gene->sequence].push_back({gene->span, gene});
    return entries;
}

bool StandIns::replace(const Gene& original) const {
    return std::ranges::any_of(m_index.overlapping(original.locus()),
                               [&](const Entry& entry) { return standsInFor(*entry.gene, original); });
}

} // namespace gw
