#pragma once

#include "core/annotation/gene.h"

#include <functional>

namespace gw {

/// Finds a gene or transcript by name.
using NameLookup = std::function<std::optional<Locus>(std::string_view name)>;

/// Reads a place as people type it, 1-based and inclusive: `chr1`, `chr1:1,000-2,000`, `chr1:1000..2000`,
/// `chr1:1.5Mb-2Mb`, `chr1 1000 2000`, `chr1:1500` (one base), or a name that `lookup` knows. Positions alone are on
/// `current`. An end past the sequence is cut to it. Throws InputError, with a message for the person.
Locus parseLocus(std::string_view text, const Genome& genome, std::optional<SequenceId> current = {},
                 const NameLookup& lookup = {});

/// Such as "chr1:1,000-2,000".
std::string formatLocus(const Genome& genome, Locus locus);
/// With commas between thousands.
std::string formatCount(std::int64_t count);
/// Such as "1 gene" and "4,258 genes".
std::string counted(std::int64_t count, std::string_view noun);

} // namespace gw
