#include "core/project/gene_tables.h"

#include "core/base/parallel.h"
#include "core/base/version.h"
#include "core/io/limits.h"
#include "core/project/codec.h"
#include "core/project/stored_genome.h"

#include <utility>

namespace gw::gene_tables {
namespace {

template <class Visit>
void forEachName(const Gene& gene, Visit visit) {
    visit(gene.id, true);
    for (const Transcript& transcript : gene.transcripts)
        visit(transcript.id, true);
    if (!gene.name.empty())
        visit(gene.name, false);
    for (const Transcript& transcript : gene.transcripts)
        if (!transcript.name.empty())
            visit(transcript.name, false);
}

GeneKey insertRows(Connection& connection, GeneSetId set, const Gene& gene, std::optional<GeneKey> wanted) {
    const GeneKey key =
        connection.insert("INSERT INTO gene VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", wanted, set, gene.sequence,
                          gene.span.start, gene.span.end, gene.strand, gene.status, posterior(gene), gene.label());
    connection.run("INSERT INTO gene_data VALUES (?, ?)", key, Blob{encode(gene)});
    forEachName(gene, [&](const std::string& name, bool isId) {
        connection.run("INSERT OR IGNORE INTO gene_name VALUES (?, ?, ?)", name, key, std::int64_t{isId});
    });
    return key;
}

/// `longest` bounds how far before a locus the genes that overlap it can start.
void tally(Connection& connection, GeneSetId set, std::int64_t added, Position longest) {
    connection.run("UPDATE gene_set SET gene_count = gene_count + ?, longest = max(longest, ?) WHERE id = ?", added,
                   longest, set);
}

/// From the first columns, which are those of the gene table.
GeneSummary summaryAt(const Query& row, SequenceId sequenceCount) {
    return {.key = row.integer(0),
            .set = row.integer(1),
            .locus = {static_cast<SequenceId>(row.integerUpTo(2, sequenceCount - 1)),
                      {row.integerUpTo(3, limits::genomeBases), row.integerUpTo(4, limits::genomeBases)}},
            .strand = row.choice(5, Strand::Minus),
            .status = row.choice(6, ReviewStatus::Rejected),
            .posterior = row.real(7),
            .label = row.text(8)};
}

} // namespace

std::vector<GeneSetInfo> sets(Connection& connection) {
    std::vector<GeneSetInfo> sets;
    for (Query row = connection.query("SELECT * FROM gene_set ORDER BY id"); row.next();)
        sets.push_back({row.integer(0),
                        row.text(1),
                        row.choice(2, GeneSetRole::Curated),
                        {row.text(3), row.text(4), row.text(5), row.text(6)},
                        row.integer(7)});
    return sets;
}

GeneSetRole roleOf(Connection& connection, GeneSetId set) {
    Query row = connection.query("SELECT role FROM gene_set WHERE id = ?", set);
    if (!row.next())
        connection.fail("that gene set has been removed");
    return row.choice(0, GeneSetRole::Curated);
}

GeneSetId addSet(Connection& connection, const std::string& name, GeneSetRole role, const Provenance& provenance) {
    const GeneSetId set = connection.insert("INSERT INTO gene_set (name, role) VALUES (?, ?)",
                                            connection.freeName("SELECT id FROM gene_set WHERE name = ?", name), role);
    setProvenance(connection, set, provenance);
    return set;
}

void setProvenance(Connection& connection, GeneSetId set, const Provenance& provenance) {
    connection.run("UPDATE gene_set SET source = ?, model = ?, settings = ?, program_version = ? WHERE id = ?",
                   provenance.source, provenance.model, provenance.settings, programVersion(), set);
}

void removeSet(Connection& connection, GeneSetId set) {
    for (const char* sql : {"DELETE FROM gene_name WHERE key IN (SELECT key FROM gene WHERE gene_set = ?)",
                            "DELETE FROM gene_data WHERE key IN (SELECT key FROM gene WHERE gene_set = ?)",
                            "DELETE FROM gene WHERE gene_set = ?", "DELETE FROM edit WHERE gene_set = ?",
                            "DELETE FROM gene_set WHERE id = ?"})
        connection.run(sql, set);
}

GeneKey insert(Connection& connection, GeneSetId set, const Gene& gene, std::optional<GeneKey> key) {
    tally(connection, set, 1, gene.span.length());
    return insertRows(connection, set, gene, key);
}

void insertAll(Connection& connection, GeneSetId set, std::span<const Gene> genes) {
    Position longest = 0;
    for (const Gene& gene : genes) {
        insertRows(connection, set, gene, std::nullopt);
        longest = std::max(longest, gene.span.length());
    }
    tally(connection, set, std::ssize(genes), longest);
}

void remove(Connection& connection, const StoredGene& stored) {
    forEachName(stored.gene, [&](const std::string& name, bool) {
        connection.run("DELETE FROM gene_name WHERE name = ? AND key = ?", name, stored.key);
    });
    connection.run("DELETE FROM gene_data WHERE key = ?", stored.key);
    connection.run("DELETE FROM gene WHERE key = ?", stored.key);
    tally(connection, stored.set, -1, 0);
}

std::optional<StoredGene> gene(Connection& connection, GeneKey key) {
    Query row = connection.query("SELECT gene_set, data FROM gene LEFT JOIN gene_data USING (key) WHERE key = ?", key);
    if (!row.next())
        return std::nullopt;
    return StoredGene{key, row.integer(0), decode<Gene>(row.bytes(1), connection)};
}

std::vector<StoredGene> genes(Connection& connection, GeneSetId set, std::optional<Locus> locus) {
    const std::vector<GeneSummary> found = summaries(connection, set, locus);
    std::vector<std::string> blobs;
    for (const GeneSummary& summary : found) {
        Query row = connection.query("SELECT data FROM gene_data WHERE key = ?", summary.key);
        blobs.emplace_back(row.next() ? row.bytes(0) : "");
    }
    constexpr std::size_t genesInRun = 512;
    std::vector<StoredGene> genes(found.size());
    parallelFor((found.size() + genesInRun - 1) / genesInRun, [&](std::size_t run, std::size_t) {
        for (std::size_t at = run * genesInRun; at < std::min(found.size(), (run + 1) * genesInRun); ++at)
            genes[at] = {found[at].key, set, decode<Gene>(std::exchange(blobs[at], {}), connection)};
    });
    return genes;
}

std::vector<GeneSummary> summaries(Connection& connection, GeneSetId set, std::optional<Locus> locus) {
    const SequenceId sequenceCount = storedSequenceCount(connection);
    Query row = locus
                    ? connection.query("SELECT * FROM gene WHERE gene_set = ?1 AND sequence = ?2 AND end > ?3 AND "
                                       "start < ?4 AND start >= ?3 - (SELECT longest FROM gene_set WHERE id = ?1) "
                                       "ORDER BY start, end, key",
                                       set, locus->sequence, locus->range.start, locus->range.end)
                    : connection.query("SELECT * FROM gene WHERE gene_set = ? ORDER BY sequence, start, end, key", set);
    std::vector<GeneSummary> summaries;
    while (row.next())
        summaries.push_back(summaryAt(row, sequenceCount));
    return summaries;
}

std::vector<NameMatch> findNames(Connection& connection, std::string_view text, std::size_t limit) {
    std::string literal;
    for (const char letter : text.substr(0, limits::nameBytes))
        literal.append(letter == '%' || letter == '_' || letter == '\\' ? "\\" : "").push_back(letter);
    const SequenceId sequenceCount = storedSequenceCount(connection);
    Query row = connection.query(R"(
        SELECT gene.*, name FROM (
            SELECT name, key, (name = ?1) + (name LIKE ?3 ESCAPE '\') AS fit FROM gene_name
            WHERE name LIKE ?2 ESCAPE '\' ORDER BY fit DESC, length(name), name, key LIMIT ?4)
        CROSS JOIN gene USING (key) ORDER BY fit DESC, length(name), name, key)",
                                 text, '%' + literal + '%', literal + '%',
                                 static_cast<std::int64_t>(std::min<std::size_t>(limit, INT32_MAX)));
    std::vector<NameMatch> matches;
    while (row.next())
        matches.push_back({row.text(9), summaryAt(row, sequenceCount)});
    return matches;
}

bool idTaken(Connection& connection, GeneSetId set, std::string_view id) {
    return connection
        .scalar("SELECT key FROM gene_name CROSS JOIN gene USING (key) WHERE name = ? AND is_id AND gene_set = ?", id,
                set)
        .has_value();
}

} // namespace gw::gene_tables
