#pragma once

#include "core/annotation/gene.h"

#include <functional>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace gw {

/// Tells whether a gene or transcript of the set already has an ID.
using IdTaken = std::function<bool(const std::string& id)>;

/// Hands out IDs, each once.
class IdPool {
public:
    explicit IdPool(IdTaken taken = {}) : m_taken(std::move(taken)) {}

    /// False if it was not free.
    bool reserve(const std::string& id);
    /// `wanted` if that is free, otherwise wanted_2, wanted_3, ...
    std::string claim(const std::string& wanted);
    /// The first that is free of stem1, stem2, ...
    std::string claimNumbered(const std::string& stem);
    /// Renames the gene and its transcripts where they need it. Transcripts named after the gene follow it.
    void claimAll(Gene& gene);
    /// Likewise, but a gene whose ID is taken gets the first free number: g7 may become g212.
    void claimRenumbering(Gene& gene);

private:
    void rename(Gene& gene, std::string id);
    std::string claimFrom(const std::string& stem, std::int64_t first);

    IdTaken m_taken;
    std::unordered_set<std::string> m_claimed;
    std::unordered_map<std::string, std::int64_t> m_nextNumber;
};

/// Index pairs of a gene of each list whose coding sequences share bases on a strand; sorted.
std::vector<std::pair<std::size_t, std::size_t>> codingOverlaps(std::span<const Gene> first,
                                                                std::span<const Gene> second);

/// For formats without genes: joins one-transcript genes that share coding bases on a strand, directly or through
/// others, into the first of them.
std::vector<Gene> groupIsoforms(std::vector<Gene> genes);

} // namespace gw
