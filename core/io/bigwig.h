#pragma once

#include "core/io/annotation.h"
#include "core/io/read_context.h"

namespace gw {

constexpr std::uint32_t bigWigMagic = 0x888FFC26;

/// Kent et al. 2010, doi:10.1093/bioinformatics/btq351. Read here because libBigWig would link a network client into
/// every command, and trusts the offsets in a damaged file.
Annotation readBigWig(std::string_view bytes, ReadContext& context);

} // namespace gw
