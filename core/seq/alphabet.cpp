#include "core/seq/alphabet.h"

#include <algorithm>
#include <array>

namespace gw {
namespace {

/// The letter for each set of bases.
constexpr std::string_view iupac = "-ACMGRSVTWYHKDBN";
constexpr char caseBit = 0x20;

struct Letter {
    std::uint8_t bases = 0;
    Base base = unknownBase;
    char complement = 'N';
};

constexpr std::array<Letter, 256> letterTable = [] {
    std::array<Letter, 256> table{};
    for (std::uint8_t set = 1; set < 16; ++set) {
        const char opposite = iupac[(set & 1) << 3 | (set & 2) << 1 | (set & 4) >> 1 | set >> 3];
        const auto base = static_cast<Base>(std::min<std::size_t>(std::string_view("ACGT").find(iupac[set]), 4));
        table[iupac[set]] = {set, base, opposite};
        table[iupac[set] | caseBit] = {set, base, static_cast<char>(opposite | caseBit)};
    }
    table['U'] = table['T'];
    table['u'] = table['t'];
    return table;
}();

const Letter& lookUp(char letter) {
    return letterTable[static_cast<unsigned char>(letter)];
}

} // namespace

Base baseOf(char letter) {
    return lookUp(letter).base;
}

unsigned possibleBases(char letter) {
    return lookUp(letter).bases;
}

std::string unmasked(std::string letters) {
    for (char& letter : letters)
        letter = static_cast<char>(isMasked(letter) ? letter & ~caseBit : letter);
    return letters;
}

char complement(char letter) {
    return lookUp(letter).complement;
}

std::string reverseComplement(std::string_view letters) {
    std::string result(letters.size(), '\0');
    std::transform(letters.rbegin(), letters.rend(), result.begin(), complement);
    return result;
}

} // namespace gw
