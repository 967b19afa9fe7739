#include "core/io/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace gw {
namespace {

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
}

bool isControl(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == 0x7f;
}

template <class Number, class... Base>
std::optional<Number> parseWhole(std::string_view text, Base... base) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string_view unquoted(std::string_view field) {
    const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
    return quoted ? field.substr(1, field.size() - 2) : field;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

bool equalsIgnoringCase(std::string_view first, std::string_view second) {
    return std::ranges::equal(first, second, {}, lower, lower);
}

bool startsIgnoringCase(std::string_view text, std::string_view prefix) {
    return equalsIgnoringCase(text.substr(0, prefix.size()), prefix);
}

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::any_of(choices, [&](std::string_view choice) { return equalsIgnoringCase(text, choice); });
}

bool isComment(std::string_view line) {
    return line.empty() || line.starts_with('#') || line.starts_with("\"#") || startsIgnoringCase(line, "browser ") ||
           (isOneOf(takeWord(line), {"track"}) && (line.empty() || line.find('=') != line.npos));
}

std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return taken;
}

std::string_view takeWord(std::string_view& text) {
    const auto first = std::ranges::find_if_not(text, isBlank);
    const std::string_view word(first, std::find_if(first, text.end(), isBlank));
    text = {word.end(), text.end()};
    return word;
}

void splitFields(std::string_view line, std::size_t fewest, std::size_t most, std::vector<std::string_view>& fields) {
    line = trimmed(line);
    fields.clear();
    for (std::string_view rest = line; !rest.empty();)
        fields.push_back(unquoted(trimmed(takeUntil(rest, '\t'))));
    if (fields.size() >= fewest)
        return;
    fields.clear();
    while (!line.empty())
        fields.push_back(unquoted(fields.size() + 1 < most ? takeWord(line) : trimmed(std::exchange(line, {}))));
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    constexpr std::int64_t largest = 1'000'000'000'000'000;
    if (const auto plain = parseWhole<std::int64_t>(text))
        return *plain >= -largest && *plain <= largest ? plain : std::nullopt;
    // "1.000" is a thousand in much of the world.
    if (text.size() > 4 && text[text.size() - 4] == '.' && text.find_first_of("eE") == std::string_view::npos)
        return std::nullopt;
    const auto real = parseWhole<double>(text);
    if (!real || !(std::abs(*real) <= largest) || *real != std::floor(*real))
        return std::nullopt;
    return static_cast<std::int64_t>(*real);
}

std::optional<float> parseFloat(std::string_view text) {
    const auto value = parseWhole<double>(text.substr(text.starts_with('+') ? 1 : 0));
    return value && std::abs(*value) < 1e38 ? std::optional(static_cast<float>(*value)) : std::nullopt;
}

std::optional<Strand> parseStrand(std::string_view text) {
    if (text == "+" || text == "+1" || text == "1")
        return Strand::Plus;
    if (text == "-" || text == "-1" || text == "−" || text == "–")
        return Strand::Minus;
    return std::nullopt;
}

std::string oneLine(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(result, isControl, ' ');
    return result;
}

std::string oneWord(std::string_view text) {
    std::string result = oneLine(text);
    std::ranges::replace(result, ' ', '_');
    return result;
}

std::string tableCell(std::string_view text) {
    const std::string line = oneLine(text);
    return trimmed(line).find_first_of("=+-@\"") == 0 ? '\'' + line : line;
}

std::string withSingleQuotes(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); at += text.substr(at).starts_with("\"\"") ? 2 : 1)
        result += text[at];
    return result;
}

std::string excerpt(std::string_view text, std::size_t longest) {
    while (longest < text.size() && longest > 0 && (text[longest] & 0xc0) == 0x80) // Inside a UTF-8 character.
        --longest;
    return fmt::format("\"{}{}\"", oneLine(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

std::string percentEncoded(std::string_view text, std::string_view reserved) {
    std::array<bool, 256> isReserved{};
    isReserved['%'] = true;
    for (const char letter : reserved)
        isReserved[static_cast<unsigned char>(letter)] = true;
    const auto needsEscape = [&](char letter) {
        return isControl(letter) || isReserved[static_cast<unsigned char>(letter)];
    };
    std::string result(text.begin(), std::ranges::find_if(text, needsEscape));
    for (const char letter : text.substr(result.size())) {
        if (needsEscape(letter))
            result += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
        else
            result += letter;
    }
    return result;
}

std::string percentDecoded(std::string_view text) {
    if (text.find('%') == std::string_view::npos)
        return std::string(text);
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool escape = text[at] == '%' && at + 2 < text.size();
        const auto code = escape ? parseWhole<unsigned char>(text.substr(at + 1, 2), 16) : std::nullopt;
        result += code ? static_cast<char>(*code) : text[at];
        at += code ? 2 : 0;
    }
    return result;
}

} // namespace gw
