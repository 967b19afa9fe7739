#include "core/seq/memory_genome.h"

#include "core/base/error.h"

#include <cassert>

namespace gw {

MemoryGenome::MemoryGenome(std::initializer_list<std::pair<std::string, std::string_view>> sequences) {
    for (const auto& [name, letters] : sequences)
        add(name, letters);
}

SequenceId MemoryGenome::add(std::string name, std::string_view letters) {
    std::vector<PackedChunk> chunks;
    for (std::size_t at = 0; at < letters.size(); at += PackedChunk::capacity) {
        auto chunk = PackedChunk::pack(letters.substr(at, PackedChunk::capacity));
        if (!chunk)
            throw InputError(name, "holds a letter that is not an IUPAC code for DNA");
        chunks.push_back(std::move(*chunk));
    }
    return add({.name = std::move(name), .length = std::ssize(letters)}, std::move(chunks));
}

SequenceId MemoryGenome::add(SequenceInfo info, std::vector<PackedChunk> chunks) {
    assert(!find(info.name));
    const auto id = static_cast<SequenceId>(m_sequences.size());
    m_byName.emplace(info.name, id);
    m_sequences.push_back(std::move(info));
    m_chunks.push_back(std::move(chunks));
    return id;
}

std::optional<SequenceId> MemoryGenome::find(std::string_view name) const {
    const auto found = m_byName.find(std::string(name));
    return found == m_byName.end() ? std::nullopt : std::optional(found->second);
}

std::string MemoryGenome::letters(Locus locus) const {
    assert(whole(locus.sequence).range.contains(locus.range));
    return unpackRange(locus.range, [&](Position index) { return &m_chunks[locus.sequence][index]; });
}

void MemoryGenome::unmask() {
    for (auto& chunks : m_chunks)
        for (PackedChunk& chunk : chunks)
            chunk.unmask();
}

} // namespace gw
