#include "core/io/twobit.h"

#include "core/annotation/transcript.h"
#include "core/io/byte_reader.h"
#include "core/io/sequence_builder.h"

namespace gw {
namespace {

std::vector<Interval> readBlocks(ByteReader& in) {
    const std::uint64_t count = in.number<std::uint32_t>();
    ByteReader starts = in.over(in.bytes(4 * count)), sizes = in.over(in.bytes(4 * count));
    std::vector<Interval> blocks(count);
    for (Interval& block : blocks) {
        block.start = starts.number<std::uint32_t>();
        block.end = block.start + sizes.number<std::uint32_t>();
    }
    return merged(std::move(blocks));
}

template <class Change>
void applyBlocks(std::string& letters, Interval window, Pieces blocks, Change change) {
    auto block = std::ranges::upper_bound(blocks, window.start, {}, &Interval::end);
    for (; block != blocks.end() && block->start < window.end; ++block) {
        const Interval part = block->clippedTo(window).shifted(-window.start);
        std::for_each(letters.begin() + part.start, letters.begin() + part.end, change);
    }
}

/// Returns how many bytes the record takes.
std::size_t readRecord(ByteReader in, SequenceBuilder& builder) {
    const Position length = in.number<std::uint32_t>();
    const std::vector<Interval> gaps = readBlocks(in), repeats = readBlocks(in);
    in.bytes(4);
    const std::string_view packed = in.bytes((length + 3) / 4);
    std::string letters;
    for (Position from = 0; from < length; from += PackedChunk::capacity) {
        const Interval window{from, std::min(length, from + PackedChunk::capacity)};
        letters.resize(window.length());
        for (Position at = window.start; at < window.end; ++at)
            letters[at - from] = "TCAG"[packed[at >> 2] >> (6 - 2 * (at & 3)) & 3];
        applyBlocks(letters, window, gaps, [](char& letter) { letter = 'N'; });
        applyBlocks(letters, window, repeats, [](char& letter) { letter |= 0x20; });
        builder.append(letters, 0);
    }
    return packed.size() + 8 * (gaps.size() + repeats.size());
}

} // namespace

MemoryGenome readTwoBit(std::string_view bytes, const ReadLog& log) {
    ByteReader in(bytes, twoBitMagic, log);
    const auto version = in.number<std::uint32_t>(), count = in.number<std::uint32_t>();
    in.bytes(4);
    in.require(version <= 1 && count > 0);

    MemoryGenome genome;
    SequenceBuilder builder(genome, log);
    std::size_t used = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        builder.begin(in.bytes(in.number<std::uint8_t>()), {}, 0);
        used += readRecord(in.at(version == 0 ? in.number<std::uint32_t>() : in.number<std::uint64_t>()), builder);
        in.require(used <= bytes.size());
    }
    builder.end();
    return genome;
}

} // namespace gw
