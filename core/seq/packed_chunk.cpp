#include "core/seq/packed_chunk.h"

#include "core/seq/alphabet.h"

#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <vector>

namespace gw {
namespace {

static_assert(std::endian::native == std::endian::little, "Chunks are stored as they lie in memory");

constexpr char caseBit = 0x20;
constexpr std::uint64_t eachByte = 0x0101010101010101;

/// Lower case where `letter` is 0, otherwise an ambiguity code. The runs of ambiguity codes come first.
struct Run {
    std::uint16_t first;
    std::uint16_t last;
    std::uint16_t letter;
};

struct Header {
    std::uint32_t length;
    std::uint32_t runCount;
};

/// A base is stored as bits 1 and 2 of its ASCII code, so that eight can be packed at once.
constexpr auto fourLetters = [] {
    std::array<std::uint32_t, 256> table{};
    for (unsigned byte = 0; byte < 256; ++byte)
        for (unsigned slot = 0; slot < 4; ++slot)
            table[byte] |= static_cast<std::uint32_t>("ACTG"[byte >> 2 * slot & 3]) << 8 * slot;
    return table;
}();

template <class T>
T load(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

std::size_t packedSize(std::size_t length) {
    return (length + 3) / 4;
}

template <class Visit>
void forEachRun(const std::string& bytes, Visit visit) {
    const auto header = load<Header>(bytes.data());
    const char* runs = bytes.data() + sizeof header + packedSize(header.length);
    for (std::size_t index = 0; index < header.runCount; ++index) {
        const auto run = load<Run>(runs + index * sizeof(Run));
        visit(Interval{run.first, run.last + 1}, static_cast<char>(run.letter));
    }
}

void extend(std::vector<Run>& runs, std::size_t at, std::size_t count, char letter) {
    const auto last = static_cast<std::uint16_t>(at + count - 1);
    if (!runs.empty() && runs.back().letter == letter && runs.back().last + 1U == at)
        runs.back().last = last;
    else
        runs.push_back({static_cast<std::uint16_t>(at), last, static_cast<std::uint16_t>(letter)});
}

/// Packs eight letters into two bytes, if they are all plain bases of one case.
bool packEight(const char* letters, char* packed) {
    const auto word = load<std::uint64_t>(letters);
    const auto squeeze = [](std::uint64_t four) { return ((four >> 1 & 0x03030303) * 0x01041040) >> 24 & 0xff; };
    const std::uint64_t low = squeeze(word), high = squeeze(word >> 32);
    const std::uint64_t upperCase = fourLetters[low] | std::uint64_t{fourLetters[high]} << 32;
    if (word != (upperCase | (word & caseBit) * eachByte))
        return false;
    packed[0] = static_cast<char>(low);
    packed[1] = static_cast<char>(high);
    return true;
}

} // namespace

std::optional<PackedChunk> PackedChunk::pack(std::string_view letters) {
    assert(std::ssize(letters) <= capacity);
    std::array<char, capacity / 4> packed;
    std::fill_n(packed.begin(), packedSize(letters.size()), 0);
    std::vector<Run> runs, masked;
    for (std::size_t at = 0; at < letters.size();) {
        const std::size_t end = std::min(at + 8, letters.size());
        if (end == at + 8 && packEight(&letters[at], &packed[at / 4])) {
            if (isMasked(letters[at]))
                extend(masked, at, 8, 0);
            at = end;
        }
        for (; at < end; ++at) {
            const char letter = letters[at];
            if (possibleBases(letter) == 0)
                return std::nullopt;
            if (baseOf(letter) == unknownBase)
                extend(runs, at, 1, static_cast<char>(letter & ~caseBit));
            else
                packed[at / 4] = static_cast<char>(packed[at / 4] | (letter >> 1 & 3) << 2 * (at % 4));
            if (isMasked(letter))
                extend(masked, at, 1, 0);
        }
    }
    runs.insert(runs.end(), masked.begin(), masked.end());

    const Header header{static_cast<std::uint32_t>(letters.size()), static_cast<std::uint32_t>(runs.size())};
    PackedChunk chunk;
    chunk.m_bytes.reserve(sizeof header + packedSize(letters.size()) + runs.size() * sizeof(Run));
    chunk.m_bytes.append(reinterpret_cast<const char*>(&header), sizeof header)
        .append(packed.data(), packedSize(letters.size()))
        .append(reinterpret_cast<const char*>(runs.data()), runs.size() * sizeof(Run));
    return chunk;
}

std::optional<PackedChunk> PackedChunk::fromBytes(std::string bytes) {
    if (bytes.size() < sizeof(Header))
        return std::nullopt;
    const auto header = load<Header>(bytes.data());
    if (header.length > capacity ||
        bytes.size() != sizeof header + packedSize(header.length) + header.runCount * sizeof(Run))
        return std::nullopt;
    PackedChunk chunk;
    chunk.m_bytes = std::move(bytes);
    return chunk;
}

Position PackedChunk::length() const {
    return load<Header>(m_bytes.data()).length;
}

void PackedChunk::unpack(Interval range, char* letters) const {
    assert(range.start >= 0 && range.end <= length());
    const auto* packed = reinterpret_cast<const unsigned char*>(m_bytes.data() + sizeof(Header));
    const auto single = [&](Position at) { return static_cast<char>(fourLetters[packed[at / 4]] >> 8 * (at % 4)); };
    Position at = range.start;
    char* out = letters;
    for (; at < range.end && at % 4 != 0; ++at)
        *out++ = single(at);
    for (; at + 4 <= range.end; at += 4, out += 4)
        std::memcpy(out, &fourLetters[packed[at >> 2]], 4);
    for (; at < range.end; ++at)
        *out++ = single(at);

    forEachRun(m_bytes, [&](Interval run, char letter) {
        if (!run.overlaps(range))
            return;
        const Interval part = run.clippedTo(range).shifted(-range.start);
        for (Position index = part.start; index < part.end; ++index)
            letters[index] = letter != 0 ? letter : static_cast<char>(letters[index] | caseBit);
    });
}

void PackedChunk::unmask() {
    auto header = load<Header>(m_bytes.data());
    header.runCount = 0;
    forEachRun(m_bytes, [&](Interval, char letter) { header.runCount += letter != 0; });
    std::memcpy(m_bytes.data(), &header, sizeof header);
    m_bytes.resize(sizeof header + packedSize(header.length) + header.runCount * sizeof(Run));
}

} // namespace gw
