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
    /// Every whole codon.
    [[nodiscard]] std::string translate(std::string_view letters) const;

private:
    int m_id = 1;
    std::string_view m_name;
    std::array<char, 64> m_aminoAcids{};
};

} // namespace gw
