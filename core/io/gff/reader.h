#pragma once

#include "core/io/annotation.h"
#include "core/io/gff/table.h"

namespace gw::gff {

/// The table's genes. Introns outside genes are junctions, AUGUSTUS's exonpart hints a signal, and all else features.
Annotation readAnnotation(Table& table, ReadContext& context);

} // namespace gw::gff
