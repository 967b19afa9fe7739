#pragma once

#include "core/io/draft.h"
#include "core/io/gff/hierarchy.h"

namespace gw::gff {

/// Turns the columns and attributes of a gene's rows into its fields.
DraftGene draftGene(const GeneRows& rows, bool writtenByUs, ReadLog& log);

} // namespace gw::gff
