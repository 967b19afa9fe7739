#pragma once

#include "core/project/connection.h"
#include "core/project/records.h"

#include <span>

// The SQL for gene sets and their genes. Project documents each operation, and opens the transaction.

namespace gw::gene_tables {

std::vector<GeneSetInfo> sets(Connection& connection);
/// Throws if the set is gone.
GeneSetRole roleOf(Connection& connection, GeneSetId set);
GeneSetId addSet(Connection& connection, const std::string& name, GeneSetRole role, const Provenance& provenance);
void setProvenance(Connection& connection, GeneSetId set, const Provenance& provenance);
void removeSet(Connection& connection, GeneSetId set);

/// Under `key` if there is one, otherwise under a new one, which it returns.
GeneKey insert(Connection& connection, GeneSetId set, const Gene& gene, std::optional<GeneKey> key = {});
void insertAll(Connection& connection, GeneSetId set, std::span<const Gene> genes);
void remove(Connection& connection, const StoredGene& stored);

std::optional<StoredGene> gene(Connection& connection, GeneKey key);
std::vector<StoredGene> genes(Connection& connection, GeneSetId set, std::optional<Locus> locus);
std::vector<GeneSummary> summaries(Connection& connection, GeneSetId set, std::optional<Locus> locus);
std::vector<NameMatch> findNames(Connection& connection, std::string_view text, std::size_t limit);
bool idTaken(Connection& connection, GeneSetId set, std::string_view id);

} // namespace gw::gene_tables
