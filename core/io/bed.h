#pragma once

#include "core/io/annotation.h"
#include "core/io/input_file.h"
#include "core/io/read_context.h"

namespace gw {

/// BED12 holds transcripts, and narrower BED features. Either holds junctions instead when it is laid out as TopHat
/// and regtools do it, or when its rows are introns of the genome.
Annotation readBed(InputFile& file, ReadContext& context);

/// STAR's SJ.out.tab. Reads that map to several places count too.
Annotation readStarJunctions(InputFile& file, ReadContext& context);

} // namespace gw
