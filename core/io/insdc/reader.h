#pragma once

#include "core/io/annotation.h"
#include "core/io/insdc/flat_file.h"

namespace gw::insdc {

/// Each CDS goes with the mRNA whose exons it fits, and both with the gene of the same locus_tag or name. Other
/// features make a track. A /translation that differs from ours is reported.
Annotation readAnnotation(std::vector<FlatRecord> records, ReadContext& context);

} // namespace gw::insdc
