#pragma once

#include "core/seq/genome.h"

#include <unordered_map>

namespace gw {

/// Finds a genome's sequences under the other names that files give them: with or without a prefix ("chr",
/// "lcl|", "hg38.") or a version, in another case, or as the whole FASTA header.
class SequenceAliases {
public:
    explicit SequenceAliases(const Genome& genome) : m_genome(genome) {}

    /// Nothing when no sequence fits, or several do.
    std::optional<SequenceId> find(std::string_view name);

private:
    void build();

    const Genome& m_genome;
    /// Whole names, and names cut short, which must not match each other. Empty where sequences share a key.
    std::unordered_map<std::string, std::optional<SequenceId>> m_whole, m_shortened;
};

} // namespace gw
