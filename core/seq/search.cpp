#include "core/seq/search.h"

#include "core/base/error.h"
#include "core/seq/alphabet.h"

#include <array>
#include <cctype>

namespace gw {
namespace {

std::string withoutBlanks(std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](unsigned char letter) { return std::isspace(letter) != 0; });
    return letters;
}

bool allows(char pattern, char letter) {
    return (possibleBases(letter) & ~possibleBases(pattern)) == 0;
}

/// Shift-and over the pattern's first 64 letters; the rest is compared where those match.
class Matcher {
public:
    explicit Matcher(std::string pattern) : m_pattern(std::move(pattern)) {
        for (std::size_t letter = 0; letter < m_allowed.size(); ++letter)
            for (std::size_t at = 0; at < m_head; ++at)
                m_allowed[letter] |= std::uint64_t{allows(m_pattern[at], static_cast<char>(letter))} << at;
    }

    [[nodiscard]] std::vector<Position> starts(std::string_view letters) const {
        std::vector<Position> found;
        const std::uint64_t complete = std::uint64_t{1} << (m_head - 1);
        std::uint64_t state = 0;
        for (std::size_t at = 0; at + m_pattern.size() - m_head < letters.size(); ++at) {
            state = (state << 1 | 1) & m_allowed[static_cast<unsigned char>(letters[at])];
            if ((state & complete) != 0 &&
                std::equal(m_pattern.begin() + m_head, m_pattern.end(), letters.begin() + at + 1, allows))
                found.push_back(static_cast<Position>(at + 1 - m_head));
        }
        return found;
    }

private:
    std::string m_pattern;
    std::size_t m_head = std::min<std::size_t>(m_pattern.size(), 64);
    std::array<std::uint64_t, 256> m_allowed{};
};

} // namespace

bool isSequencePattern(std::string_view text) {
    const std::string letters = withoutBlanks(text);
    return !letters.empty() && std::ranges::all_of(letters, possibleBases);
}

std::vector<SequenceMatch> findSequence(const Genome& genome, std::string_view pattern, std::size_t limit,
                                        const Progress& progress) {
    if (!isSequencePattern(pattern))
        throw InputError("A sequence to search for may hold only A, C, G, T and IUPAC codes such as N, R and Y");
    const std::string forward = withoutBlanks(pattern), reverse = reverseComplement(forward);
    std::vector<std::pair<Strand, Matcher>> matchers{{Strand::Plus, Matcher(forward)}};
    if (!std::ranges::equal(forward, reverse, {}, possibleBases, possibleBases))
        matchers.emplace_back(Strand::Minus, Matcher(reverse));

    constexpr Position step = 1 << 20;
    const Position width = std::ssize(forward);
    const auto total = static_cast<double>(genome.totalLength());
    Position done = 0;
    std::vector<SequenceMatch> matches;
    for (SequenceId sequence = 0; sequence < std::ssize(genome.sequences()); ++sequence) {
        const Interval whole = genome.whole(sequence).range;
        for (Position from = 0; from < whole.end && matches.size() < limit; from += step) {
            progress.report("Searching", static_cast<double>(done + from) / total);
            const Interval window = Interval{from, from + step + width - 1}.clippedTo(whole);
            const std::string letters = genome.letters({sequence, window});
            for (const auto& [strand, matcher] : matchers)
                for (const Position start : matcher.starts(letters))
                    matches.push_back({{sequence, Interval{start, start + width}.shifted(from)}, strand});
        }
        done += whole.end;
    }
    std::ranges::sort(matches);
    matches.resize(std::min(matches.size(), limit));
    return matches;
}

} // namespace gw
