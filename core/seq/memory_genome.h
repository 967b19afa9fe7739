#pragma once

#include "core/seq/genome.h"
#include "core/seq/packed_chunk.h"

#include <initializer_list>
#include <unordered_map>
#include <utility>
#include <vector>

namespace gw {

/// A genome held whole, at about two bits a base. Build it on one thread; then any may read it.
class MemoryGenome final : public Genome {
public:
    MemoryGenome() = default;
    /// From names and letters.
    MemoryGenome(std::initializer_list<std::pair<std::string, std::string_view>> sequences);

    /// Adds a sequence of IUPAC letters, under a name that is not yet taken.
    SequenceId add(std::string name, std::string_view letters);
    SequenceId add(SequenceInfo info, std::vector<PackedChunk> chunks);

    [[nodiscard]] std::span<const SequenceInfo> sequences() const override { return m_sequences; }
    [[nodiscard]] std::optional<SequenceId> find(std::string_view name) const override;
    [[nodiscard]] std::string letters(Locus locus) const override;

    [[nodiscard]] std::span<const PackedChunk> chunks(SequenceId sequence) const { return m_chunks[sequence]; }
    /// Puts every letter in upper case.
    void unmask();

private:
    std::vector<SequenceInfo> m_sequences;
    std::vector<std::vector<PackedChunk>> m_chunks;
    std::unordered_map<std::string, SequenceId> m_byName;
};

} // namespace gw
