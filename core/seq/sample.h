#pragma once

#include "core/seq/genome.h"

#include <span>
#include <vector>

namespace gw {

std::vector<Locus> wholeSequences(const Genome& genome);

Position totalLength(std::span<const Locus> loci);

/// Each locus cut, from its start, into pieces of up to `length` bases.
std::vector<Locus> cutUp(std::span<const Locus> loci, Position length);

/// Pieces of up to `length` bases, evenly spread and in order, that add up to about `count` times that; or else the
/// whole genome, if it is no larger.
std::vector<Locus> sampleOf(const Genome& genome, Position count, Position length);

} // namespace gw
