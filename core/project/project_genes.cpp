#include "core/annotation/identity.h"
#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/project/gene_tables.h"
#include "core/project/history.h"
#include "core/project/project_state.h"

#include <fmt/core.h>

namespace gw {
namespace {

/// Everything that reads a project relies on this.
void requireSound(const Genome& genome, const Gene& gene) {
    const auto isSound = [&](const Transcript& transcript) {
        return !transcript.exons.empty() && std::ranges::none_of(transcript.exons, &Interval::empty) &&
               std::ranges::is_sorted(transcript.exons) && gene.span.contains(transcript.span()) &&
               (transcript.cds.empty() || transcript.span().contains(spanOf(transcript.cds)));
    };
    if (gene.sequence < 0 || gene.sequence >= std::ssize(genome.sequences()) ||
        !genome.whole(gene.sequence).range.contains(gene.span) || gene.transcripts.empty() ||
        !std::ranges::all_of(gene.transcripts, isSound))
        throw InputError(fmt::format("{} cannot be stored: its exons are out of order or out of bounds", gene.label()));
}

void requireSound(const Genome& genome, std::span<const Gene> genes) {
    for (const Gene& gene : genes)
        requireSound(genome, gene);
}

} // namespace

std::vector<GeneSetInfo> Project::geneSets() const {
    return m_state->database->read(gene_tables::sets);
}

GeneSetId Project::addGeneSet(const std::string& name, GeneSetRole role, const Provenance& provenance,
                              std::span<const Gene> genes) {
    requireSound(*genome(), genes);
    GeneSetId set = 0;
    m_state->database->write([&](Connection& connection) {
        set = gene_tables::addSet(connection, name, role, provenance);
        gene_tables::insertAll(connection, set, genes);
    });
    return set;
}

void Project::replaceGenes(GeneSetId set, std::optional<Locus> region, std::span<const Gene> genes,
                           const Provenance& provenance) {
    requireSound(*genome(), genes);
    m_state->database->write([&](Connection& connection) {
        if (gene_tables::roleOf(connection, set) == GeneSetRole::Curated)
            connection.fail("a curated gene set changes only through edits");
        for (const GeneSummary& old : gene_tables::summaries(connection, set, region))
            gene_tables::remove(connection, gene_tables::gene(connection, old.key).value());
        IdPool ids([&](const std::string& id) { return gene_tables::idTaken(connection, set, id); });
        for (Gene gene : genes) {
            ids.claimRenumbering(gene);
            gene_tables::insert(connection, set, gene);
        }
        gene_tables::setProvenance(connection, set, provenance);
    });
}

void Project::renameGeneSet(GeneSetId set, const std::string& name) {
    m_state->database->write([&](Connection& connection) {
        if (connection.scalar("SELECT id FROM gene_set WHERE name = ?", name).value_or(set) != set)
            throw InputError(fmt::format("There is already a gene set named {}", name));
        connection.run("UPDATE gene_set SET name = ? WHERE id = ?", name, set);
    });
}

void Project::removeGeneSet(GeneSetId set) {
    m_state->database->write([&](Connection& connection) { gene_tables::removeSet(connection, set); });
}

std::vector<StoredGene> Project::genes(GeneSetId set, std::optional<Locus> locus) const {
    return m_state->database->read([&](Connection& connection) { return gene_tables::genes(connection, set, locus); });
}

std::vector<GeneSummary> Project::summaries(GeneSetId set, std::optional<Locus> locus) const {
    return m_state->database->read(
        [&](Connection& connection) { return gene_tables::summaries(connection, set, locus); });
}

std::optional<StoredGene> Project::gene(GeneKey key) const {
    return m_state->database->read([&](Connection& connection) { return gene_tables::gene(connection, key); });
}

std::vector<NameMatch> Project::findNames(std::string_view text, std::size_t limit) const {
    return m_state->database->read(
        [&](Connection& connection) { return gene_tables::findNames(connection, text, limit); });
}

bool Project::idTaken(GeneSetId set, std::string_view id) const {
    return m_state->database->read([&](Connection& connection) { return gene_tables::idTaken(connection, set, id); });
}

Edit Project::apply(Edit edit) {
    for (const GeneChange& change : edit.changes)
        if (change.after)
            requireSound(*genome(), *change.after);
    m_state->database->write([&](Connection& connection) { history::apply(connection, edit); });
    return edit;
}

std::optional<Edit> Project::undo() {
    std::optional<Edit> edit;
    m_state->database->write([&](Connection& connection) { edit = history::undo(connection); });
    return edit;
}

std::optional<Edit> Project::redo() {
    std::optional<Edit> edit;
    m_state->database->write([&](Connection& connection) { edit = history::redo(connection); });
    return edit;
}

History Project::history() const {
    return m_state->database->read(history::list);
}

} // namespace gw
