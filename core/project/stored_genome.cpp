#include "core/project/stored_genome.h"

#include "core/base/parallel.h"
#include "core/io/limits.h"
#include "core/project/codec.h"
#include "core/project/signal_bins.h"
#include "core/seq/alphabet.h"

#include <array>
#include <cassert>
#include <cstring>

namespace gw {
namespace {

/// Sequences longer than one chunk have their bases counted in stretches of this many.
constexpr Position stretch = 1024;

/// Of bases that are not N: all, those that are G or C, and those that are masked.
template <class Number>
using Counts = std::array<Number, 3>;

std::int64_t chunkId(SequenceId sequence, Position index) {
    return std::int64_t{sequence} << 32 | index;
}

/// Of at most 65,535 letters.
Counts<std::uint16_t> countBases(std::string_view letters) {
    static const auto packedCounts = [] {
        std::array<std::uint64_t, 256> table{};
        for (char letter = 'A'; letter <= 'z'; ++letter)
            if (const unsigned bases = possibleBases(letter); bases != 0 && bases != 0b1111)
                table[letter] = 1 | std::uint64_t{(bases & 0b1001) == 0} << 16 | std::uint64_t{isMasked(letter)} << 32;
        return table;
    }();
    std::uint64_t sum = 0;
#pragma GCC unroll 8
    for (const char letter : letters)
        sum += packedCounts[static_cast<unsigned char>(letter)];
    return {static_cast<std::uint16_t>(sum), static_cast<std::uint16_t>(sum >> 16),
            static_cast<std::uint16_t>(sum >> 32)};
}

std::string countStretches(const MemoryGenome& genome, SequenceId sequence) {
    const Interval whole = genome.whole(sequence).range;
    std::vector<Counts<std::uint16_t>> counts((whole.end + stretch - 1) / stretch);
    parallelFor(genome.chunks(sequence).size(), [&](std::size_t chunk, std::size_t) {
        const Position from = static_cast<Position>(chunk) * PackedChunk::capacity;
        const std::string letters =
            genome.letters({sequence, Interval{from, from + PackedChunk::capacity}.clippedTo(whole)});
        for (Position at = 0; at < std::ssize(letters); at += stretch)
            counts[(from + at) / stretch] = countBases(std::string_view(letters).substr(at, stretch));
    });
    return {reinterpret_cast<const char*>(counts.data()), counts.size() * sizeof counts.front()};
}

/// The counts before each stretch, and in all.
std::vector<Counts<std::int64_t>> loadRunningCounts(Connection& connection, SequenceId sequence, Position length) {
    Query row = connection.query("SELECT data FROM composition WHERE sequence = ?", sequence);
    const std::string_view bytes = unsealed(row.next() ? row.bytes(0) : "", connection);
    Counts<std::uint16_t> counts;
    if (bytes.size() != (length + stretch - 1) / stretch * sizeof counts)
        connection.failDamaged();
    std::vector<Counts<std::int64_t>> running(bytes.size() / sizeof counts + 1);
    for (std::size_t index = 1; index < running.size(); ++index) {
        std::memcpy(&counts, &bytes[(index - 1) * sizeof counts], sizeof counts);
        std::ranges::transform(running[index - 1], counts, running[index].begin(), std::plus());
    }
    return running;
}

PackedChunk loadChunk(Connection& connection, SequenceId sequence, Position index, Position sequenceLength) {
    Query row = connection.query("SELECT data FROM chunk WHERE id = ?", chunkId(sequence, index));
    auto chunk = PackedChunk::fromBytes(std::string(unsealed(row.next() ? row.bytes(0) : "", connection)));
    if (!chunk || chunk->length() != std::min(PackedChunk::capacity, sequenceLength - index * PackedChunk::capacity))
        connection.failDamaged();
    return std::move(*chunk);
}

} // namespace

SequenceId storedSequenceCount(Connection& connection) {
    return static_cast<SequenceId>(connection.scalar("SELECT max(id) + 1 FROM sequence").value_or(0));
}

void storeSequences(Connection& connection, const MemoryGenome& genome, SequenceId first) {
    if (!genome.sequences().empty() && storedSequenceCount(connection) != first)
        connection.fail("another window or command added sequences during the import; import again");
    for (SequenceId id = 0; id < std::ssize(genome.sequences()); ++id) {
        const SequenceInfo& info = genome.info(id);
        connection.run("INSERT INTO sequence VALUES (?, ?, ?, ?)", first + id, info.name, info.description,
                       info.length);
        Position index = 0;
        for (const PackedChunk& chunk : genome.chunks(id))
            connection.run("INSERT INTO chunk VALUES (?, ?)", chunkId(first + id, index++),
                           Blob{sealed(chunk.bytes())});
        if (info.length > PackedChunk::capacity)
            connection.run("INSERT INTO composition VALUES (?, ?)", first + id,
                           Blob{sealed(countStretches(genome, id))});
    }
}

StoredGenome::StoredGenome(std::shared_ptr<Database> database) : m_database(std::move(database)) {
    m_database->read([&](Connection& connection) {
        for (Query row = connection.query("SELECT id, name, description, length FROM sequence ORDER BY id");
             row.next();) {
            if (row.integer(0) != std::ssize(m_sequences))
                connection.failDamaged();
            m_sequences.push_back({row.text(1), row.text(2), row.integerUpTo(3, limits::genomeBases)});
        }
    });
}

std::optional<SequenceId> StoredGenome::find(std::string_view name) const {
    std::call_once(m_indexed, [this] {
        m_byName.reserve(m_sequences.size());
        for (SequenceId id = 0; id < std::ssize(m_sequences); ++id)
            m_byName.emplace(m_sequences[id].name, id);
    });
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? std::nullopt : std::optional(found->second);
}

std::string StoredGenome::letters(Locus locus) const {
    assert(whole(locus.sequence).range.contains(locus.range));
    return unpackRange(locus.range, [&](Position index) {
        return m_cache.get<PackedChunk>({locus.sequence, index}, [&] {
            PackedChunk chunk = m_database->read([&](Connection& connection) {
                return loadChunk(connection, locus.sequence, index, info(locus.sequence).length);
            });
            const std::size_t bytes = chunk.bytes().size();
            return std::pair(std::move(chunk), bytes);
        });
    });
}

std::vector<SignalBin> StoredGenome::composition(Composition what, Locus locus, std::size_t bins) const {
    const BinGrid grid(locus.range, bins);
    const Interval whole = this->whole(locus.sequence).range;
    const std::size_t wanted = what == Composition::Gc ? 1 : 2;
    std::vector<SignalBin> result(grid.count());
    const auto fill = [&](std::size_t bin, std::int64_t hits, std::int64_t known, Position bases) {
        const float share = static_cast<float>(hits) / static_cast<float>(known);
        if (known > 0)
            result[bin] = {share, share, share, static_cast<float>(known) / static_cast<float>(bases)};
    };

    if (grid.width() < stretch || whole.end <= PackedChunk::capacity) {
        const Interval inside = locus.range.clippedTo(whole);
        const std::string text = letters({locus.sequence, inside});
        for (std::size_t bin = 0; bin < grid.count(); ++bin) {
            Counts<std::int64_t> sum{};
            const Interval part = grid.bin(bin).clippedTo(inside).shifted(-inside.start);
            const std::string_view inBin = std::string_view(text).substr(part.start, part.length());
            for (std::size_t at = 0; at < inBin.size(); at += stretch)
                std::ranges::transform(sum, countBases(inBin.substr(at, stretch)), sum.begin(), std::plus());
            fill(bin, sum[wanted], sum[0], grid.bin(bin).length());
        }
        return result;
    }

    const auto running = m_cache.get<std::vector<Counts<std::int64_t>>>({locus.sequence, -1}, [&] {
        auto counts = m_database->read(
            [&](Connection& connection) { return loadRunningCounts(connection, locus.sequence, whole.end); });
        const std::size_t bytes = counts.size() * sizeof counts.front();
        return std::pair(std::move(counts), bytes);
    });
    for (std::size_t bin = 0; bin < grid.count(); ++bin) {
        const Interval part = grid.bin(bin).clippedTo(whole);
        if (part.empty())
            continue;
        const Position first = part.start / stretch,
                       last = part.end == whole.end ? std::ssize(*running) - 1 : part.end / stretch;
        const auto between = [&](std::size_t kind) { return (*running)[last][kind] - (*running)[first][kind]; };
        fill(bin, between(wanted), between(0), std::min(last * stretch, whole.end) - first * stretch);
    }
    return result;
}

} // namespace gw
