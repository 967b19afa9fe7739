#include "core/io/insdc/location.h"

#include "core/annotation/transcript.h"
#include "core/io/text.h"

#include <fmt/core.h>

namespace gw {
namespace {

constexpr std::pair<char, std::string_view> aminoAcidNames[] = {
    {'A', "Ala"}, {'B', "Asx"}, {'C', "Cys"}, {'D', "Asp"},   {'E', "Glu"}, {'F', "Phe"}, {'G', "Gly"},
    {'H', "His"}, {'I', "Ile"}, {'J', "Xle"}, {'K', "Lys"},   {'L', "Leu"}, {'M', "Met"}, {'N', "Asn"},
    {'O', "Pyl"}, {'P', "Pro"}, {'Q', "Gln"}, {'R', "Arg"},   {'S', "Ser"}, {'T', "Thr"}, {'U', "Sec"},
    {'V', "Val"}, {'W', "Trp"}, {'Y', "Tyr"}, {'X', "OTHER"}, {'X', "Xaa"}, {'Z', "Glx"}, {'*', "TERM"}};

class LocationParser {
public:
    LocationParser(std::string_view text, std::string_view ownName) : m_rest(text), m_ownName(ownName) {}

    std::optional<InsdcLocation> parse() {
        if (!list(0, Strand::Plus) || !m_rest.empty())
            return std::nullopt;
        if (m_onStrand[0] != m_onStrand[1])
            m_location.strand = m_onStrand[0] ? Strand::Plus : Strand::Minus;
        return m_location;
    }

private:
    bool take(std::string_view token) {
        const bool found = startsIgnoringCase(m_rest, token);
        m_rest.remove_prefix(found ? token.size() : 0);
        return found;
    }

    bool list(int depth, Strand strand) {
        constexpr int deepest = 8;
        do {
            if (depth > deepest || !element(depth, strand))
                return false;
        } while (take(","));
        return true;
    }

    bool element(int depth, Strand strand) {
        if (take("join(") || take("order(") || take("bond("))
            return list(depth + 1, strand) && take(")");
        if (!take("complement("))
            return range(strand);
        const auto before = std::ssize(m_location.pieces);
        const bool sound = list(depth + 1, opposite(strand)) && take(")");
        std::reverse(m_location.pieces.begin() + before, m_location.pieces.end());
        return sound;
    }

    bool range(Strand strand) {
        bool remote = false;
        if (const std::size_t end = m_rest.find_first_of(":,()"); end != m_rest.npos && m_rest[end] == ':') {
            remote = takeUntil(m_rest, ':') != m_ownName;
            m_location.remote |= remote;
        }
        const auto first = position();
        const bool between = take("^");
        const auto last = between || take("..") || take(".") ? position() : first;
        if (!first || !last || (*last < *first && !between))
            return false;
        if (!remote) {
            m_location.pieces.push_back({*first - 1, between ? *first : *last});
            m_onStrand[strand == Strand::Minus] = true;
        }
        return true;
    }

    /// Of an uncertain position, such as (102.110) or one-of(5,8), the first.
    std::optional<Position> position() {
        m_location.openLeft |= take("<");
        m_location.openRight |= take(">");
        const bool uncertain = take("(") || take("one-of(");
        const std::string_view digits(m_rest.begin(), std::ranges::find_if_not(m_rest, isDigit));
        m_rest.remove_prefix(digits.size());
        if (uncertain)
            takeUntil(m_rest, ')');
        m_location.openRight |= take(">");
        const auto value = parseInteger(digits);
        return value > 0 ? value : std::nullopt;
    }

    std::string_view m_rest;
    std::string_view m_ownName;
    InsdcLocation m_location;
    bool m_onStrand[2] = {};
};

std::string withoutBlanks(std::string_view text) {
    std::string result(text);
    std::erase_if(result, isBlank);
    return result;
}

} // namespace

std::optional<InsdcLocation> parseInsdcLocation(std::string_view text, std::string_view ownName) {
    return LocationParser(withoutBlanks(text), ownName).parse();
}

std::string formatInsdcLocation(std::span<const Interval> pieces, Strand strand, bool openLeft, bool openRight) {
    std::string text;
    for (const Interval& piece : pieces) {
        const bool first = &piece == &pieces.front(), last = &piece == &pieces.back();
        text += fmt::format("{}{}{}..{}{}", first ? "" : ",", first && openLeft ? "<" : "", piece.start + 1,
                            last && openRight ? ">" : "", piece.end);
    }
    if (pieces.size() > 1)
        text = "join(" + text + ')';
    return strand == Strand::Plus ? text : "complement(" + text + ')';
}

std::optional<std::vector<Recoding>> parseRecodings(std::string_view text) {
    const std::string plain = lowerCase(withoutBlanks(text));
    std::vector<Recoding> recodings;
    for (std::string_view rest = plain; !rest.empty(); rest.remove_prefix(rest.starts_with(',') ? 1 : 0)) {
        const std::size_t comma = rest.find(",aa:");
        if (!rest.starts_with("(pos:") || comma == rest.npos)
            return std::nullopt;
        const auto location = parseInsdcLocation(rest.substr(5, comma - 5));
        rest.remove_prefix(comma + 4);
        const std::string_view name = takeUntil(rest, ')');
        const auto* aminoAcid = std::ranges::find_if(
            aminoAcidNames, [&](const auto& entry) { return equalsIgnoringCase(entry.second, name); });
        if (!location || location->pieces.empty() || aminoAcid == std::end(aminoAcidNames))
            return std::nullopt;
        recodings.push_back({location->pieces.front().hull(location->pieces.back()), aminoAcid->first});
    }
    return recodings;
}

std::string formatRecoding(const Recoding& recoding, const Transcript& transcript, Strand strand) {
    const auto* entry =
        std::ranges::find(aminoAcidNames, recoding.aminoAcid, &std::pair<char, std::string_view>::first);
    return fmt::format("(pos:{},aa:{})", formatInsdcLocation(clipped(transcript.cds, recoding.codon), strand),
                       entry == std::end(aminoAcidNames) ? "OTHER" : entry->second);
}

} // namespace gw
