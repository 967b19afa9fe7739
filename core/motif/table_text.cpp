#include "core/motif/table_text.h"

#include "core/base/error.h"
#include "core/io/text.h"

#include <fmt/core.h>

namespace gw::motif {
namespace {

constexpr std::size_t mostBytes = 64 << 20;

std::vector<std::string> wordsOf(std::string text) {
    // Among blanks or semicolons, a comma inside a number is a decimal mark, and stays to be refused.
    const bool commasPart = text.find_first_of(" \t;") == std::string::npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool inNumber = at > 0 && isDigit(text[at - 1]) && isDigit(text[at + 1]);
        if (text[at] == ';' || (text[at] == ',' && (commasPart || !inNumber)))
            text[at] = ' ';
    }
    std::vector<std::string> words;
    for (std::string_view rest = trimmed(text); !rest.empty();)
        words.emplace_back(takeWord(rest));
    return words;
}

} // namespace

std::vector<TextLine> readTextLines(InputFile& file) {
    if (file.head().find('\0') != std::string_view::npos)
        throw InputError(file.name(), "this is not plain text; save it as UTF-8");
    std::vector<TextLine> lines;
    std::size_t bytes = 0;
    while (const auto line = file.nextLine()) {
        if ((bytes += line->size() + 1) > mostBytes)
            file.fail(fmt::format("the file is larger than the limit of {} MB", mostBytes >> 20));
        std::string text(*line);
        std::erase(text, '"');
        for (std::size_t at = 0; (at = text.find("\u00a0", at)) != std::string::npos;) // The space of web pages.
            text.replace(at, 2, "  ");
        text = trimmed(text);
        if (text.starts_with('#') || text.starts_with(';'))
            continue;
        if (auto words = wordsOf(text); !words.empty())
            lines.push_back({file.lineNumber(), std::move(text), std::move(words)});
    }
    return lines;
}

double parseAmount(std::string_view word, std::string_view what, const TextLine& line, const ReadLog& log) {
    const auto value = parseFloat(word);
    if (!value)
        log.fail(line.number, fmt::format("{} is not a {}{}", excerpt(word), what,
                                          word.find(',') != word.npos ? "; write numbers like 1234.5" : ""));
    if (*value < 0)
        log.fail(line.number, fmt::format("the {} {} is negative; weights and logarithms cannot be read", what, word));
    if (*value > 1e15)
        log.fail(line.number, fmt::format("the {} {} is larger than the limit of 1e15", what, word));
    return *value;
}

} // namespace gw::motif
