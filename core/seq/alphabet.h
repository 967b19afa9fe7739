#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gw {

/// A base as a number: A, C, G, T are 0 to 3, so the complement of b is 3 - b. Any other letter is `unknownBase`.
using Base = std::uint8_t;
constexpr Base baseA = 0, baseC = 1, baseG = 2, baseT = 3, unknownBase = 4;

/// Either case.
Base baseOf(char letter);

/// The bases that an IUPAC letter of either case stands for, as bits `1 << base`. U is T. 0 for any other character.
unsigned possibleBases(char letter);

/// Soft-masked, as a repeat.
constexpr bool isMasked(char letter) {
    return letter >= 'a';
}

/// In upper case.
std::string unmasked(std::string letters);

/// Of any IUPAC letter; keeps the case.
char complement(char letter);
std::string reverseComplement(std::string_view letters);

} // namespace gw
