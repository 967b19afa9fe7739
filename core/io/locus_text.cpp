#include "core/io/locus_text.h"

#include "core/base/error.h"
#include "core/io/sequence_aliases.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace gw {
namespace {

void replaceAll(std::string& text, std::initializer_list<std::string_view> choices, std::string_view with) {
    for (const std::string_view choice : choices)
        for (std::size_t at = 0; (at = text.find(choice, at)) != std::string::npos; at += with.size())
            text.replace(at, choice.size(), with);
}

struct Quantity {
    double number = 0;
    std::optional<double> unit;
};

std::optional<Quantity> takeQuantity(std::string_view& text) {
    Quantity quantity;
    text = trimmed(text);
    const auto [end, error] = std::from_chars(text.begin(), text.end(), quantity.number, std::chars_format::fixed);
    if (error != std::errc() || !isDigit(text.front()))
        return std::nullopt;
    text = trimmed({end, text.end()});
    const std::string_view unit = text.substr(0, text.find_first_not_of("kmgbp"));
    if (isOneOf(unit, {"k", "kb", "kbp", "m", "mb", "mbp", "g", "gb", "gbp", "b", "bp"})) {
        quantity.unit = std::pow(1000, std::string_view("bkmg").find(unit.front()));
        text = trimmed(text.substr(unit.size()));
    }
    return quantity;
}

/// The first and last base, counted from 1, or nothing if the text is not one or two positions.
std::optional<std::pair<Position, Position>> parsePositions(std::string_view typed) {
    std::string plain = lowerCase(typed);
    replaceAll(plain, {"–", "—", "−", "..", " to "}, "-");
    replaceAll(plain, {",", "'", "_", "(+)", "(-)"}, "");
    std::string_view text = plain;
    auto first = takeQuantity(text), last = first;
    if (first && !text.empty()) {
        text.remove_prefix(text.front() == '-' || text.front() == ':' ? 1 : 0);
        last = takeQuantity(text);
    }
    if (!first || !last || !text.empty())
        return std::nullopt;
    if (!first->unit && first->number != 1 && first->number <= last->number) // As in "1.5-2Mb", but not "1-2Mb".
        first->unit = last->unit;
    for (const Quantity& quantity : {*first, *last})
        if (!quantity.unit && quantity.number != std::floor(quantity.number))
            return std::nullopt;
    const auto bases = [](Quantity quantity) {
        return std::llround(std::min(quantity.number * quantity.unit.value_or(1), 1e15));
    };
    const Position from = bases(*first), to = bases(*last);
    return std::pair(std::min(from, to), std::max(from, to));
}

Locus within(const Genome& genome, SequenceId sequence, std::pair<Position, Position> positions) {
    const SequenceInfo& info = genome.info(sequence);
    if (positions.first > info.length)
        throw InputError(fmt::format("{} has only {} bases", info.name, formatCount(info.length)));
    return {sequence,
            Interval{positions.first - 1, std::max<Position>(positions.second, 1)}.clippedTo({0, info.length})};
}

} // namespace

Locus parseLocus(std::string_view typed, const Genome& genome, std::optional<SequenceId> current,
                 const NameLookup& lookup) {
    std::string plain = oneLine(typed);
    replaceAll(plain, {"\u00a0"}, " ");
    const std::string_view text = trimmed(plain);
    if (const auto sequence = genome.find(text))
        return genome.whole(*sequence);

    // A name may itself hold colons, so each is tried as the separator, the last first.
    std::vector<std::pair<std::string_view, std::pair<Position, Position>>> readings;
    for (std::size_t at = text.size(); at-- > 1;)
        if (text[at] == ':' || text[at] == ' ')
            if (const auto positions = parsePositions(text.substr(at + 1)))
                readings.emplace_back(trimmed(text.substr(0, at)), *positions);
    for (const auto& [name, positions] : readings)
        if (const auto sequence = genome.find(name))
            return within(genome, *sequence, positions);
    if (const auto named = lookup && !text.empty() ? lookup(text) : std::nullopt)
        return *named;
    if (const auto positions = parsePositions(text); positions && current)
        return within(genome, *current, *positions);

    SequenceAliases aliases(genome);
    if (const auto sequence = aliases.find(text))
        return genome.whole(*sequence);
    for (const auto& [name, positions] : readings)
        if (const auto sequence = aliases.find(name))
            return within(genome, *sequence, positions);
    if (!readings.empty())
        throw InputError(fmt::format("There is no sequence named {}", excerpt(readings.back().first)));
    throw InputError(fmt::format("{} is not a sequence{}, or a place such as {}:1,000-2,000", excerpt(text),
                                 lookup ? ", a gene" : "", genome.sequences().empty() ? "chr1" : genome.info(0).name));
}

std::string formatLocus(const Genome& genome, Locus locus) {
    return fmt::format("{}:{}-{}", genome.info(locus.sequence).name, formatCount(locus.range.start + 1),
                       formatCount(locus.range.end));
}

std::string formatCount(std::int64_t count) {
    std::string digits = std::to_string(count);
    for (auto at = std::ssize(digits) - 3; at > (count < 0 ? 1 : 0); at -= 3)
        digits.insert(static_cast<std::size_t>(at), 1, ',');
    return digits;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

} // namespace gw
