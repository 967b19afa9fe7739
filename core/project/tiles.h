#pragma once

#include "core/project/cache.h"
#include "core/project/database.h"
#include "core/project/records.h"

#include <tuple>

// A track is stored as tiles: blobs of consecutive items of one layer on one sequence.

namespace gw {

/// Layers 1 to 5, between Runs and Features, are the zoom levels of the signal.
enum class Layer : std::uint8_t { Runs = 0, Features = 16, Junctions, Rows };

struct Tile {
    Layer layer = Layer::Runs;
    Locus locus;
    std::int64_t count = 0;
    std::string data;
};

/// With the zoom levels that are worth having.
std::vector<Tile> makeTiles(SequenceId sequence, const SequenceEvidence& evidence);
void storeTile(Connection& connection, TrackId track, const Tile& tile);

/// Answers Project's questions about tracks, and caches tiles, which never change.
class TileReader {
public:
    explicit TileReader(Database& database) : m_database(database) {}

    std::vector<SignalBin> signal(TrackId track, Locus locus, std::size_t bins);
    /// For Feature, Junction and AlignedRow.
    template <class Item>
    std::optional<std::vector<Item>> items(TrackId track, Layer layer, Locus locus, std::size_t limit);

private:
    struct Entry {
        std::int64_t id;
        Interval range;
        std::size_t count;
    };
    std::shared_ptr<const std::vector<Entry>> directory(TrackId track, Layer layer, SequenceId sequence);
    template <class Item>
    std::shared_ptr<const std::vector<Item>> load(const Entry& entry);

    Database& m_database;
    /// A directory by its track, layer and sequence; a tile by its ID alone.
    Cache<std::tuple<std::int64_t, std::optional<Layer>, SequenceId>> m_cache{48 << 20};
};

} // namespace gw
