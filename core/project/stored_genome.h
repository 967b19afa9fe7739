#pragma once

#include "core/project/cache.h"
#include "core/project/database.h"
#include "core/project/records.h"
#include "core/seq/memory_genome.h"

namespace gw {

/// Appends the genome's sequences to the project's, of which there must be `first`.
void storeSequences(Connection& connection, const MemoryGenome& genome, SequenceId first);
SequenceId storedSequenceCount(Connection& connection);

/// The sequences that a project had when this was made. Letters are read on demand.
class StoredGenome final : public Genome {
public:
    explicit StoredGenome(std::shared_ptr<Database> database);

    [[nodiscard]] std::span<const SequenceInfo> sequences() const override { return m_sequences; }
    [[nodiscard]] std::optional<SequenceId> find(std::string_view name) const override;
    [[nodiscard]] std::string letters(Locus locus) const override;

    [[nodiscard]] std::vector<SignalBin> composition(Composition what, Locus locus, std::size_t bins) const;

private:
    std::shared_ptr<Database> m_database;
    std::vector<SequenceInfo> m_sequences;
    mutable std::once_flag m_indexed;
    mutable std::unordered_map<std::string_view, SequenceId> m_byName;
    /// By sequence and chunk; chunk -1 is the sequence's base counts.
    mutable Cache<std::pair<SequenceId, Position>> m_cache{24 << 20};
};

} // namespace gw
