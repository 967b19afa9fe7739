#include "core/base/error.h"
#include "core/project/codec.h"
#include "core/project/project_state.h"

#include <fmt/core.h>

namespace gw {

std::vector<TrackInfo> Project::tracks() const {
    return m_state->database->read([&](Connection& connection) {
        std::vector<TrackInfo> tracks;
        for (Query row = connection.query("SELECT * FROM track ORDER BY id"); row.next();)
            tracks.push_back({row.integer(0), row.text(1), row.choice(2, TrackKind::Alignment),
                              (path().parent_path() / row.bytes(3)).lexically_normal(),
                              decode<std::vector<std::string>>(row.bytes(4), connection)});
        return tracks;
    });
}

void Project::renameTrack(TrackId track, const std::string& name) {
    m_state->database->write([&](Connection& connection) {
        if (connection.scalar("SELECT id FROM track WHERE name = ?", name).value_or(track) != track)
            throw InputError(fmt::format("There is already a track named {}", name));
        connection.run("UPDATE track SET name = ? WHERE id = ?", name, track);
    });
}

void Project::removeTrack(TrackId track) {
    m_state->database->write([&](Connection& connection) {
        connection.run("DELETE FROM tile WHERE track = ?", track);
        connection.run("DELETE FROM track WHERE id = ?", track);
    });
}

std::vector<SignalBin> Project::signal(TrackId track, Locus locus, std::size_t bins) const {
    return m_state->tiles.signal(track, locus, bins);
}

std::vector<SignalBin> Project::composition(Composition what, Locus locus, std::size_t bins) const {
    return m_state->genome()->composition(what, locus, bins);
}

std::optional<std::vector<Feature>> Project::features(TrackId track, Locus locus, std::size_t limit) const {
    return m_state->tiles.items<Feature>(track, Layer::Features, locus, limit);
}

std::optional<std::vector<Junction>> Project::junctions(TrackId track, Locus locus, std::size_t limit) const {
    return m_state->tiles.items<Junction>(track, Layer::Junctions, locus, limit);
}

std::vector<std::string> Project::alignedRows(TrackId track, Locus locus) const {
    const std::vector<TrackInfo> all = tracks();
    const auto info = std::ranges::find(all, track, &TrackInfo::id);
    std::vector<std::string> rows(info == all.end() ? 0 : info->species.size(), std::string(locus.range.length(), ' '));
    const auto pieces = m_state->tiles.items<AlignedRow>(track, Layer::Rows, locus, SIZE_MAX);
    for (const AlignedRow& piece : *pieces) {
        const Interval part = piece.range.clippedTo(locus.range);
        if (piece.species < std::ssize(rows))
            piece.letters.copy(&rows[piece.species][part.start - locus.range.start], part.length(),
                               part.start - piece.range.start);
    }
    return rows;
}

} // namespace gw
