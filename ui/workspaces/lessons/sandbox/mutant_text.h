#pragma once

#include "core/workflows/teaching/sandbox.h"
#include "ui/panels/row_view.h"
#include "ui/workspaces/lessons/gene_rows.h"

// What a mutation did, as the sandbox's table and gene rows put it.

namespace gw::ui {

/// Such as "donor c.92".
QString nameOf(const Sandbox& sandbox, SiteLocation site);
/// The columns are the site, its bits, its posterior and its fate.
Cell cellOf(const Sandbox& sandbox, const SiteChange& change, int column);

/// Its exons, where they lie in the unchanged genome.
Transcript inReference(const Mutant& mutant, const Transcript& changed);
/// The gene as annotated, as predicted, and as predicted with the change.
std::vector<GeneRows::Row> rowsOf(const Sandbox& sandbox, const Mutant& mutant);

} // namespace gw::ui
