#pragma once

#include "core/io/annotation.h"
#include "core/io/input_file.h"
#include "core/io/read_context.h"

namespace gw {

/// The genome's own species is that of the first row to name one of its sequences, with the right length. Of a species
/// that is in a block twice, the first row counts.
Annotation readMaf(InputFile& file, ReadContext& context);

} // namespace gw
