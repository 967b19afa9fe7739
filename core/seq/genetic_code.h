#pragma once

#include "core/seq/alphabet.h"

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace gw {

/// One of NCBI's translation tables.
class GeneticCode {
public:
    /// Throws InputError for a number that NCBI does not define.
    static const GeneticCode& byId(int id);
    static const GeneticCode& standard() { return byId(1); }
    static std::span<const GeneticCode> all();

    [[nodiscard]] int id() const { return m_id; }
    [[nodiscard]] std::string_view name() const { return m_name; }

    /// False where any base is unknown.
    [[nodiscard]] bool isStop(Base first, Base second, Base third) const {
        return (first | second | third) < unknownBase && m_aminoAcids[first * 16 + second * 4 + third] == '*';
    }
    /// Three IUPAC letters of either case. Gives '*' for a stop, and 'X' where the possible codons disagree.
    [[nodiscard]] char aminoAcid(std::string_view codon) const;
    /// Whether the table allows a protein to begin with this codon. Most allow rare ones besides ATG.
    [[nodiscard]] bool canStart(std::string_view codon) const;
    /// A stop; or, in the few tables that have them, a codon that is a stop only at the end of a message.
    [[nodiscard]] bool canEnd(std::string_view codon) const;
    /// Every whole codon.
    [[nodiscard]] std::string translate(std::string_view letters) const;

private:
    struct Definition;
    explicit GeneticCode(const Definition& definition);

    int m_id = 1;
    std::string_view m_name;
    std::array<char, 64> m_aminoAcids{};
    std::uint64_t m_starts = 0; ///< A bit for each codon.
    std::uint64_t m_ends = 0;
};

} // namespace gw
