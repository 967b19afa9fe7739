#include "core/workflows/teaching/lesson_text.h"

#include "core/base/error.h"
#include "core/io/locus_text.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace gw {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr int deepestNesting = 16;

std::string valueOf(std::string_view fact, const FactSource& facts) {
    std::vector<std::string> words;
    for (fact = trimmed(fact); !fact.empty(); fact = trimmed(fact)) {
        const std::string_view word = fact.substr(0, findOutsideFacts(fact, " "));
        words.push_back(withFacts(word, facts));
        fact.remove_prefix(word.size());
    }
    if (words.empty())
        throw InputError("these braces name no fact");
    return facts(words.front(), std::span(words).subspan(1));
}

bool compares(std::string_view comparison, const FactSource& facts) {
    for (const std::string_view sign : {" = ", " != ", " <= ", " >= ", " < ", " > ", " has "}) {
        const std::size_t at = findOutsideFacts(comparison, sign);
        if (at == npos)
            continue;
        const std::string left = lowerCase(trimmed(withFacts(comparison.substr(0, at), facts)));
        const std::string right = lowerCase(trimmed(withFacts(comparison.substr(at + sign.size()), facts)));
        const std::optional<double> a = readNumber(left), b = readNumber(right);
        if (sign == " has ")
            return left.find(right) != npos;
        if (sign == " = " || sign == " != ")
            return (a && b ? a == b : left == right) == (sign == " = ");
        return a && b && (a == b ? sign[2] == '=' : (a < b) == (sign[1] == '<'));
    }
    throw InputError(fmt::format("{} compares nothing; put =, !=, <, <=, >, >= or has between two values, with a space "
                                 "on each side",
                                 excerpt(comparison)));
}

} // namespace

std::size_t findOutsideFacts(std::string_view text, std::string_view needle) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (depth == 0 && text.substr(at).starts_with(needle))
            return at;
        depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
        if (depth < 0)
            throw InputError("a } closes no {");
        if (depth > deepestNesting)
            throw InputError(fmt::format("facts lie more than {} deep", deepestNesting));
    }
    if (depth > 0)
        throw InputError("a { is never closed");
    return npos;
}

std::string withFacts(std::string_view text, const FactSource& facts) {
    constexpr std::size_t longestText = 1 << 20;
    std::string result;
    for (std::size_t open = 0; (open = findOutsideFacts(text, "{")) != npos;) {
        result += text.substr(0, open);
        text.remove_prefix(open + 1);
        const std::size_t close = findOutsideFacts(text, "}");
        if (close == npos)
            throw InputError("a { is never closed");
        result += valueOf(text.substr(0, close), facts);
        text.remove_prefix(close + 1);
        if (result.size() > longestText)
            throw InputError("its facts make this line far too long");
    }
    return result += text;
}

bool holds(std::string_view condition, const FactSource& facts, bool thorough) {
    constexpr std::string_view joint = " and ";
    bool all = true;
    for (std::size_t end = 0; end != npos && (all || thorough);) {
        end = findOutsideFacts(condition, joint);
        all = compares(condition.substr(0, end), facts) && all;
        condition.remove_prefix(end == npos ? 0 : end + joint.size());
    }
    return all;
}

std::optional<double> readNumber(std::string_view text) {
    text = trimmed(text);
    text = trimmed(text.substr(0, text.size() - text.ends_with('%')));
    std::string plain;
    for (const std::string_view sign : {"−", "–", "-", "+"}) {
        if (text.starts_with(sign)) {
            plain = sign == "+" ? "" : "-";
            text.remove_prefix(sign.size());
            break;
        }
    }
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool groups = !text.starts_with('0') && std::min(text.find_first_of(",.", at + 1), text.size()) == at + 4;
        if (text[at] != ',' || !groups)
            plain += text[at] == ',' ? '.' : text[at];
    }
    double value = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (error != std::errc() || end != plain.data() + plain.size() || !(std::abs(value) < 1e15))
        return {};
    return value;
}

std::string numberText(double value, int decimals) {
    if (!(std::abs(value) < 1e15))
        return std::string(noValue);
    const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
    const bool negative = value < 0 && digits.find_first_of("123456789") != npos;
    return (negative ? "−" : "") + formatCount(std::stoll(digits)) +
           (decimals > 0 ? digits.substr(digits.find('.')) : "");
}

} // namespace gw
