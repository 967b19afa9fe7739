#pragma once

#include "core/annotation/gene.h"

namespace gw {

/// The types of the parts that follow from a transcript's exons and CDS.
namespace part {
constexpr std::string_view exon = "exon", cds = "CDS", utr5 = "five_prime_UTR", utr3 = "three_prime_UTR",
                           startCodon = "start_codon", stopCodon = "stop_codon", intron = "intron";
/// Of either end; used only until `refitParts`.
constexpr std::string_view utr = "UTR";
} // namespace part

/// Every part that the structure implies, type by type and ascending, each with the attributes of the stored part
/// that overlaps it; then the stored parts of other types. CDS parts do not repeat `cdsAttributes`.
std::vector<Part> allParts(const Transcript& transcript, Strand strand);

/// Brings `parts`, `cdsAttributes` and `recodings` into line with the structure, and into the one form that every
/// reader gives.
void refitParts(Transcript& transcript, Strand strand);

/// Moves what all the CDS parts have to `cdsAttributes`, if there are `count` of them.
void hoistCdsAttributes(Transcript& transcript, std::size_t count);

/// Removes the attributes that all the lists have, and returns them.
Attributes takeCommonAttributes(const std::vector<Attributes*>& lists);

} // namespace gw
