#include "core/seq/genetic_code.h"

#include "core/base/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <vector>

namespace gw {
namespace {

/// For AAA, AAC, AAG, AAT, ACA, ...
constexpr std::string_view standardCode = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";

/// A bit for each codon that three IUPAC letters can be.
std::uint64_t possibleCodons(std::string_view codon) {
    if (codon.size() < 3)
        return 0;
    std::uint64_t codons = 0;
    for (unsigned first = possibleBases(codon[0]); first != 0; first &= first - 1)
        for (unsigned second = possibleBases(codon[1]); second != 0; second &= second - 1)
            codons |= std::uint64_t{possibleBases(codon[2])}
                      << (16 * std::countr_zero(first) + 4 * std::countr_zero(second));
    return codons;
}

std::uint64_t codonList(std::string_view list) {
    std::uint64_t codons = 0;
    for (std::size_t at = 0; at < list.size(); at += 4)
        codons |= possibleCodons(list.substr(at));
    return codons;
}

bool allWithin(std::uint64_t codons, std::uint64_t allowed) {
    return codons != 0 && (codons & ~allowed) == 0;
}

} // namespace

struct GeneticCode::Definition {
    int id;
    std::string_view name;
    std::string_view changes; ///< From the standard code, each as CODON=A.
    std::string_view starts;
    std::string_view contextStops;
};

GeneticCode::GeneticCode(const Definition& definition)
    : m_id(definition.id), m_name(definition.name), m_starts(codonList(definition.starts)),
      m_ends(codonList(definition.contextStops)) {
    std::ranges::copy(standardCode, m_aminoAcids.begin());
    for (std::size_t at = 0; at < definition.changes.size(); at += 6)
        for (auto codons = possibleCodons(definition.changes.substr(at)); codons != 0; codons &= codons - 1)
            m_aminoAcids[std::countr_zero(codons)] = definition.changes[at + 4];
    for (std::size_t codon = 0; codon < m_aminoAcids.size(); ++codon)
        m_ends |= std::uint64_t{m_aminoAcids[codon] == '*'} << codon;
}

std::span<const GeneticCode> GeneticCode::all() {
    static constexpr Definition definitions[] = {
        {1, "Standard", "", "HTG"},
        {2, "Vertebrate mitochondrial", "AGR=* ATA=M TGA=W", "ATN GTG"},
        {3, "Yeast mitochondrial", "ATA=M CTN=T TGA=W", "ATR GTG"},
        {4, "Mold, protozoan and coelenterate mitochondrial; Mycoplasma", "TGA=W", "ATN NTG TTA"},
        {5, "Invertebrate mitochondrial", "AGR=S ATA=M TGA=W", "ATN KTG"},
        {6, "Ciliate, dasycladacean and Hexamita nuclear", "TAR=Q", "ATG"},
        {9, "Echinoderm and flatworm mitochondrial", "AAA=N AGR=S TGA=W", "RTG"},
        {10, "Euplotid nuclear", "TGA=C", "ATG"},
        {11, "Bacterial, archaeal and plant plastid", "", "ATN NTG"},
        {12, "Alternative yeast nuclear", "CTG=S", "MTG"},
        {13, "Ascidian mitochondrial", "AGR=G ATA=M TGA=W", "ATA DTG"},
        {14, "Alternative flatworm mitochondrial", "AAA=N AGR=S TAA=Y TGA=W", "ATG"},
        {15, "Blepharisma nuclear", "TAG=Q", "ATG"},
        {16, "Chlorophycean mitochondrial", "TAG=L", "ATG"},
        {21, "Trematode mitochondrial", "AAA=N AGR=S ATA=M TGA=W", "RTG"},
        {22, "Scenedesmus obliquus mitochondrial", "TCA=* TAG=L", "ATG"},
        {23, "Thraustochytrium mitochondrial", "TTA=*", "ATT RTG"},
        {24, "Rhabdopleuridae mitochondrial", "AGA=S AGG=K TGA=W", "NTG"},
        {25, "Candidate division SR1 and Gracilibacteria", "TGA=G", "DTG"},
        {26, "Pachysolen tannophilus nuclear", "CTG=A", "MTG"},
        {27, "Karyorelict nuclear", "TAR=Q TGA=W", "ATG", "TGA"},
        {28, "Condylostoma nuclear", "TAR=Q TGA=W", "ATG", "TAR TGA"},
        {29, "Mesodinium nuclear", "TAR=Y", "ATG"},
        {30, "Peritrich nuclear", "TAR=E", "ATG"},
        {31, "Blastocrithidia nuclear", "TAR=E TGA=W", "ATG", "TAR"},
        {32, "Balanophoraceae plastid", "TAG=W", "ATN NTG"},
        {33, "Cephalodiscidae mitochondrial", "AGA=S AGG=K TAA=Y TGA=W", "NTG"},
    };
    static const std::vector<GeneticCode> codes = [] {
        std::vector<GeneticCode> result;
        for (const Definition& definition : definitions)
            result.push_back(GeneticCode(definition));
        return result;
    }();
    return codes;
}

const GeneticCode& GeneticCode::byId(int id) {
    const auto found = std::ranges::find(all(), id, &GeneticCode::id);
    if (found == all().end())
        throw InputError(fmt::format("NCBI defines no genetic code {}", id));
    return *found;
}

char GeneticCode::aminoAcid(std::string_view codon) const {
    std::uint64_t codons = possibleCodons(codon);
    const char first = codons == 0 ? 'X' : m_aminoAcids[std::countr_zero(codons)];
    for (; codons != 0; codons &= codons - 1)
        if (m_aminoAcids[std::countr_zero(codons)] != first)
            return 'X';
    return first;
}

bool GeneticCode::canStart(std::string_view codon) const {
    return allWithin(possibleCodons(codon), m_starts);
}

bool GeneticCode::canEnd(std::string_view codon) const {
    return allWithin(possibleCodons(codon), m_ends);
}

std::string GeneticCode::translate(std::string_view letters) const {
    std::string protein(letters.size() / 3, '\0');
    for (std::size_t index = 0; index < protein.size(); ++index) {
        const char* codon = letters.data() + 3 * index;
        const Base first = baseOf(codon[0]), second = baseOf(codon[1]), third = baseOf(codon[2]);
        const bool known = (first | second | third) < unknownBase;
        protein[index] = known ? m_aminoAcids[first * 16 + second * 4 + third] : aminoAcid({codon, 3});
    }
    return protein;
}

} // namespace gw
