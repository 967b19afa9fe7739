#pragma once

#include "core/io/draft.h"
#include "core/io/gff/hierarchy.h"

namespace gw::gff {

/// GTF's third column says only "gene" and "transcript", so other types travel under this key.
constexpr std::string_view gtfTypeKey = "feature_type";

/// Turns the columns and attributes of a gene's rows into its fields.
DraftGene draftGene(const GeneRows& rows, bool writtenByUs, ReadLog& log);

} // namespace gw::gff
