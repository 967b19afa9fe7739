#pragma once

#include "core/io/annotation.h"
#include "core/io/input_file.h"
#include "core/io/read_context.h"

namespace gw {

Annotation readBedGraph(InputFile& file, ReadContext& context);
/// fixedStep and variableStep.
Annotation readWig(InputFile& file, ReadContext& context);

/// For every format of signal. A last bin may run past the end of its sequence, and is cut to it.
void addSignal(Annotation& annotation, Locus locus, float value, const ReadContext& context, std::int64_t line);

} // namespace gw
