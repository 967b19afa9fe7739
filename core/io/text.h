#pragma once

#include "core/seq/interval.h"

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gw {

constexpr bool isBlank(char letter) {
    return letter == ' ' || letter == '\t';
}

constexpr bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::string_view trimmed(std::string_view text);
/// ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);
bool equalsIgnoringCase(std::string_view first, std::string_view second);
bool startsIgnoringCase(std::string_view text, std::string_view prefix);
/// In either case.
bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices);

/// Whether a trimmed line of a table holds no data: empty, a # comment, or UCSC's track and browser lines.
bool isComment(std::string_view line);

/// Removes and returns the text up to `separator`, which is dropped; or all of it.
std::string_view takeUntil(std::string_view& text, char separator);
/// Removes and returns the next run of characters that are not blank.
std::string_view takeWord(std::string_view& text);

/// Fills `fields` with a table row's: split at tabs if that gives at least `fewest`, otherwise at blanks into at most
/// `most`. Blanks and a spreadsheet's quotes around a field are dropped, and so are empty fields at the end.
void splitFields(std::string_view line, std::size_t fewest, std::size_t most, std::vector<std::string_view>& fields);

/// Also as R and spreadsheets write them: "1e+05", "120.0". Nothing larger than 10^15 is a number.
std::optional<std::int64_t> parseInteger(std::string_view text);
/// Finite.
std::optional<float> parseFloat(std::string_view text);
/// Nothing for "." and "?".
std::optional<Strand> parseStrand(std::string_view text);

constexpr char strandSign(Strand strand) {
    return strand == Strand::Plus ? '+' : '-';
}

/// With a space for each control character.
std::string oneLine(std::string_view text);
/// With an underscore for each blank and control character.
std::string oneWord(std::string_view text);
/// On one line, and with an apostrophe before text that a spreadsheet would run as a formula.
std::string tableCell(std::string_view text);
/// With one quotation mark for each doubled one, as spreadsheets and GenBank escape them.
std::string withSingleQuotes(std::string_view text);
/// Enough of a user's text to find it by, in quotes, safe to show in a message.
std::string excerpt(std::string_view text, std::size_t longest = 60);

/// %XX for each control character, percent sign and character of `reserved`.
std::string percentEncoded(std::string_view text, std::string_view reserved);
/// A percent sign that starts no escape stays.
std::string percentDecoded(std::string_view text);

} // namespace gw
