#pragma once

#include "core/seq/interval.h"

#include <optional>
#include <string>
#include <string_view>

namespace gw {

/// Up to `capacity` letters at two bits each, with runs for lower case and for ambiguity codes. Its bytes are the
/// same in memory and in a project; docs/project-file.md lays them out.
class PackedChunk {
public:
    static constexpr Position capacity = 65536;

    /// Empty when a letter is not an IUPAC code for DNA. U is stored as T.
    static std::optional<PackedChunk> pack(std::string_view letters);
    /// Empty when the bytes are not those of a chunk.
    static std::optional<PackedChunk> fromBytes(std::string bytes);

    [[nodiscard]] const std::string& bytes() const { return m_bytes; }
    [[nodiscard]] Position length() const;

    /// Writes the letters of `range`, which counts from the start of the chunk.
    void unpack(Interval range, char* letters) const;
    void unmask();

private:
    std::string m_bytes;
};

/// The letters of `range` in a sequence that is cut into full chunks, where `chunkAt(i)` points to the i-th.
template <class ChunkAt>
std::string unpackRange(Interval range, ChunkAt chunkAt) {
    std::string letters(static_cast<std::size_t>(range.length()), '\0');
    for (Position at = range.start; at < range.end;) {
        const Position index = at / PackedChunk::capacity;
        const Position origin = index * PackedChunk::capacity;
        const Interval part{at, std::min(range.end, origin + PackedChunk::capacity)};
        chunkAt(index)->unpack(part.shifted(-origin), letters.data() + (at - range.start));
        at = part.end;
    }
    return letters;
}

} // namespace gw
