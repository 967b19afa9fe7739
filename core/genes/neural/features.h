#pragma once

#include "core/genes/scorer.h"

namespace gw {

// The network's input has these columns for each base:
//   0-3 the base; 4-7 an embedding of the hexamer around it; 8-10 how far the previous and the next stop in its frame
//   are, and their sum; 11 the repeat flag; 12-14 as 8-10, on the other strand; 15 always 1.
constexpr std::ptrdiff_t featureWidth = 16;
constexpr std::ptrdiff_t hexamerColumn = 4;
constexpr std::ptrdiff_t hexamerWidth = 4;
/// The last stands for any hexamer with an unknown base.
constexpr std::ptrdiff_t hexamerCount = 4097;
/// Distances to stops count up to this many codons.
constexpr int farthestStop = 300;

ByStrand<std::vector<Base>> basesOf(std::string_view letters);

/// Fills a row for each base of each strand but for the embedding, and gives the index of each row's hexamer.
/// Rows past the letters, which end the plus strand and so begin the minus strand, are zeros.
std::vector<std::uint16_t> writeFeatures(std::string_view letters, const ByStrand<std::vector<Base>>& bases,
                                         const GeneticCode& code, const Tensor& input);

} // namespace gw
