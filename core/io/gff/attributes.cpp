#include "core/io/gff/attributes.h"

#include "core/io/text.h"

namespace gw::gff {
namespace {

/// Where the quote that opens `text` closes: at the first one that a separator or the end follows.
std::size_t closingQuote(std::string_view text, Syntax syntax) {
    const bool opens = text.starts_with('"') || (syntax == Syntax::Gtf && text.starts_with('\''));
    if (!opens)
        return text.npos;
    for (std::size_t at = 1; (at = text.find(text.front(), at)) != text.npos; ++at) {
        const std::string_view after = trimmed(text.substr(at + 1));
        if (text[at - 1] != '\\' && (after.empty() || after.front() == ';' || after.front() == '#'))
            return at;
    }
    return syntax == Syntax::Gtf ? text.find(text.front(), 1) : text.npos;
}

/// Up to the next semicolon that another key=value follows; others are the text's own, left unescaped.
std::string_view takeGff3Value(std::string_view& column) {
    std::size_t end = column.find(';');
    while (end != column.npos) {
        const std::size_t next = column.find_first_of(";=", end + 1);
        const bool isPair = next != column.npos && column[next] == '=';
        if (isPair || !column.substr(end + 1).starts_with(' ') ||
            trimmed(column.substr(end + 1, next - end - 1)).empty())
            break;
        end = next;
    }
    const std::string_view value = column.substr(0, end);
    column.remove_prefix(value.size());
    return value;
}

} // namespace

Syntax syntaxOf(std::string_view column) {
    std::string_view first = takeUntil(column, ';');
    if (first.find_first_of(" =") == first.npos)
        return column.find('=') == column.npos ? Syntax::Bare : Syntax::Gff3;
    const bool equals = takeWord(first).find('=') != first.npos || trimmed(first).starts_with('=');
    return equals ? Syntax::Gff3 : Syntax::Gtf;
}

std::optional<RawAttribute> takeRawAttribute(std::string_view& column, Syntax syntax) {
    while (!column.empty() && (isBlank(column.front()) || column.front() == ';'))
        column.remove_prefix(1);
    if (column.empty() || column.front() == '#' || syntax == Syntax::Bare)
        return std::nullopt;
    const auto endsKey = [&](char letter) {
        return letter == ';' || letter == '=' || (syntax == Syntax::Gtf && (isBlank(letter) || letter == '"'));
    };
    const std::string_view key(column.begin(), std::ranges::find_if(column, endsKey));
    column.remove_prefix(key.size());
    column = trimmed(column.substr(column.starts_with('=') ? 1 : 0));

    if (const std::size_t quote = closingQuote(column, syntax); quote != column.npos) {
        const std::string_view value = column.substr(1, quote - 1);
        column.remove_prefix(quote + 1);
        return RawAttribute{trimmed(key), value, true};
    }
    return RawAttribute{trimmed(key), trimmed(syntax == Syntax::Gtf ? takeUntil(column, ';') : takeGff3Value(column))};
}

std::string_view rawValue(const Row& row, std::string_view key) {
    std::string_view column = row.attributes;
    while (const auto raw = takeRawAttribute(column, row.syntax))
        if (raw->key == key)
            return raw->value;
    return {};
}

Attributes parseAttributes(const Row& row, bool escapedGtf) {
    Attributes attributes;
    const bool gff3 = row.syntax == Syntax::Gff3;
    const auto plain = [&](std::string_view text) {
        return gff3 || escapedGtf ? percentDecoded(text) : std::string(text);
    };
    std::string_view column = row.attributes;
    while (auto raw = takeRawAttribute(column, row.syntax)) {
        if (gff3 ? equalsIgnoringCase(raw->key, "Parent") : isOneOf(raw->key, {"gene_id", "transcript_id"}))
            continue;
        const bool isId = gff3 && equalsIgnoringCase(raw->key, "ID");
        const bool isList = gff3 && !raw->quoted && !isId;
        while (!raw->key.empty() && !raw->value.empty())
            if (const auto value = isList ? takeUntil(raw->value, ',') : std::exchange(raw->value, {}); !value.empty())
                attributes.emplace_back(isId ? "ID" : plain(raw->key), plain(value));
    }
    return attributes;
}

} // namespace gw::gff
