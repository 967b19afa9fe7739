#include "core/lattice/site.h"

namespace gw {

std::vector<KindSet> candidateSites(std::span<const Base> bases, const GeneticCode& code) {
    // By three bases of three bits each: the kinds at the cut before them, and at the cut after them.
    std::array<KindSet, 512> before{}, after{};
    for (int word = 0; word < 512; ++word) {
        const auto first = static_cast<Base>(word >> 6), second = static_cast<Base>(word >> 3 & 7),
                   third = static_cast<Base>(word & 7);
        if (first == baseA && second == baseT && third == baseG)
            before[word] = kindBit(SiteKind::Start);
        if (first == baseG && (second == baseT || second == baseC))
            before[word] = kindBit(SiteKind::Donor);
        if (code.isStop(first, second, third))
            after[word] = kindBit(SiteKind::Stop);
        if (second == baseA && third == baseG)
            after[word] |= kindBit(SiteKind::Acceptor);
    }

    std::vector<KindSet> kinds(bases.size() + 1);
    int word = unknownBase << 3 | unknownBase;
    for (std::size_t end = 1; end <= bases.size() + 2; ++end) {
        word = (word << 3 | (end <= bases.size() ? bases[end - 1] : unknownBase)) & 511;
        if (end <= bases.size())
            kinds[end] = after[word];
        if (end >= 3)
            kinds[end - 3] |= before[word];
    }
    return kinds;
}

} // namespace gw
