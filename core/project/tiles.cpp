#include "core/project/tiles.h"

#include "core/project/signal_bins.h"

#include <array>

namespace gw {
namespace {

/// Of layers 1, 2, ...
constexpr std::array<Position, 5> zoomWidths = {16, 256, 4096, 65536, 1 << 20};
constexpr std::size_t signalItemsPerTile = 4096, otherItemsPerTile = 512;

template <class Item>
void cut(const std::vector<Item>& items, Layer layer, SequenceId sequence, std::vector<Tile>& tiles) {
    const std::size_t size = layer < Layer::Features ? signalItemsPerTile : otherItemsPerTile;
    for (std::size_t first = 0; first < items.size(); first += size) {
        const std::vector<Item> part(items.begin() + first, items.begin() + std::min(items.size(), first + size));
        Interval range = part.front().range;
        for (const Item& item : part)
            range = range.hull(item.range);
        tiles.push_back({layer, {sequence, range}, std::ssize(part), encode(part)});
    }
}

template <class Item>
std::size_t memoryOf(const std::vector<Item>& items) {
    std::size_t bytes = items.size() * sizeof(Item);
    for ([[maybe_unused]] const Item& item : items) {
        if constexpr (std::same_as<Item, Feature>)
            bytes += item.blocks.size() * sizeof(Interval) + item.attributes.size() * 96;
        if constexpr (std::same_as<Item, AlignedRow>)
            bytes += item.letters.size();
    }
    return bytes;
}

} // namespace

std::vector<Tile> makeTiles(SequenceId sequence, const SequenceEvidence& evidence) {
    std::vector<Tile> tiles;
    cut(evidence.signal, Layer::Runs, sequence, tiles);
    std::size_t finer = evidence.signal.size();
    for (std::size_t level = 0; level < zoomWidths.size() && finer > signalItemsPerTile; ++level) {
        const std::vector<SignalSummary> summaries = zoomOut(evidence.signal, zoomWidths[level]);
        if (summaries.size() > finer / 3)
            continue;
        cut(summaries, static_cast<Layer>(level + 1), sequence, tiles);
        finer = summaries.size();
    }
    cut(evidence.features, Layer::Features, sequence, tiles);
    cut(evidence.junctions, Layer::Junctions, sequence, tiles);
    cut(evidence.rows, Layer::Rows, sequence, tiles);
    return tiles;
}

void storeTile(Connection& connection, TrackId track, const Tile& tile) {
    connection.run("INSERT INTO tile VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", track, tile.layer, tile.locus.sequence,
                   tile.locus.range.start, tile.locus.range.end, tile.count, Blob{tile.data});
}

std::shared_ptr<const std::vector<TileReader::Entry>> TileReader::directory(TrackId track, Layer layer,
                                                                            SequenceId sequence) {
    return m_cache.get<std::vector<Entry>>({track, layer, sequence}, [&] {
        std::vector<Entry> entries;
        m_database.read([&](Connection& connection) {
            Query row = connection.query("SELECT id, start, end, count FROM tile WHERE track = ? AND layer = ? AND "
                                         "sequence = ? ORDER BY id",
                                         track, layer, sequence);
            while (row.next())
                entries.push_back(
                    {row.integer(0), {row.integer(1), row.integer(2)}, static_cast<std::size_t>(row.integer(3))});
        });
        return std::pair(entries, memoryOf(entries));
    });
}

template <class Item>
std::shared_ptr<const std::vector<Item>> TileReader::load(const Entry& entry) {
    return m_cache.get<std::vector<Item>>({entry.id, std::nullopt, 0}, [&] {
        auto items = m_database.read([&](Connection& connection) {
            Query row = connection.query("SELECT data FROM tile WHERE id = ?", entry.id);
            return row.next() ? decode<std::vector<Item>>(row.bytes(0), connection) : std::vector<Item>();
        });
        const std::size_t bytes = memoryOf(items);
        return std::pair(std::move(items), bytes);
    });
}

std::vector<SignalBin> TileReader::signal(TrackId track, Locus locus, std::size_t bins) {
    const BinGrid grid(locus.range, bins);
    if (grid.count() == 0)
        return {};
    auto level = std::ranges::upper_bound(zoomWidths, grid.width()) - zoomWidths.begin();
    auto entries = directory(track, static_cast<Layer>(level), locus.sequence);
    while (entries->empty() && level > 0)
        entries = directory(track, static_cast<Layer>(--level), locus.sequence);

    SignalBinner binner(grid);
    for (const Entry& entry : *entries) {
        if (!entry.range.overlaps(locus.range))
            continue;
        if (level == 0)
            binner.add(*load<SignalRun>(entry));
        else
            binner.add(*load<SignalSummary>(entry));
    }
    return binner.bins();
}

template <class Item>
std::optional<std::vector<Item>> TileReader::items(TrackId track, Layer layer, Locus locus, std::size_t limit) {
    const auto entries = directory(track, layer, locus.sequence);
    std::size_t certain = 0;
    for (const Entry& entry : *entries)
        certain += locus.range.contains(entry.range) ? entry.count : 0;
    if (certain > limit)
        return std::nullopt;

    std::vector<Item> found;
    for (const Entry& entry : *entries) {
        if (!entry.range.overlaps(locus.range))
            continue;
        std::ranges::copy_if(*load<Item>(entry), std::back_inserter(found),
                             [&](const Item& item) { return item.range.overlaps(locus.range); });
        if (found.size() > limit)
            return std::nullopt;
    }
    return found;
}

template std::optional<std::vector<Feature>> TileReader::items(TrackId, Layer, Locus, std::size_t);
template std::optional<std::vector<Junction>> TileReader::items(TrackId, Layer, Locus, std::size_t);
template std::optional<std::vector<AlignedRow>> TileReader::items(TrackId, Layer, Locus, std::size_t);

} // namespace gw
