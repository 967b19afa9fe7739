#include "core/io/gff/table.h"

#include "core/io/gff/attributes.h"
#include "core/io/model_attributes.h"
#include "core/io/text.h"

#include <fmt/core.h>

namespace gw::gff {
namespace {

Kind kindOf(std::string_view type) {
    const std::string lower = lowerCase(type);
    const auto is = [&](std::initializer_list<std::string_view> names) { return std::ranges::count(names, lower) > 0; };
    if (is({"cds", "so:0000316", "coding_exon", "einit", "eterm", "esngl", "first", "initial", "internal", "terminal",
            "single"}))
        return Kind::Cds;
    if (is({"exon", "so:0000147", "pseudogenic_exon", "noncoding_exon"}))
        return Kind::Exon;
    if (is({"gene", "so:0000704", "pseudogene"}) || lower.ends_with("_gene"))
        return Kind::Gene;
    if (is({"so:0000234", "so:0000673"}) || lower.ends_with("rna") || lower.ends_with("transcript"))
        return Kind::Transcript;
    if (lower.ends_with("utr") || is({"utr5", "utr3", "utr_5", "utr_3"}))
        return Kind::Utr;
    if (is({"start_codon"}))
        return Kind::StartCodon;
    if (is({"stop_codon"}))
        return Kind::StopCodon;
    return is({"intron"}) ? Kind::Intron : Kind::Other;
}

/// Finds the attributes that tie the row to others.
void identify(Row& row, Table& table) {
    std::string_view column = row.attributes, transcriptId, group;
    while (const auto raw = takeRawAttribute(column, row.syntax)) {
        if (equalsIgnoringCase(raw->key, "ID"))
            row.id = raw->value;
        else if (equalsIgnoringCase(raw->key, "Parent"))
            row.parents = raw->value;
        else if (equalsIgnoringCase(raw->key, "gene_id"))
            row.geneId = raw->value;
        else if (equalsIgnoringCase(raw->key, "transcript_id"))
            transcriptId = raw->value;
        else if (group.empty() && isOneOf(raw->key, {"name", "transcript", "mRNA", "sequence", "CDS", "group", "gene",
                                                     "GenePrediction", "genemark"}))
            group = raw->value;
    }
    const bool gff3 = row.syntax == Syntax::Gff3;
    if (gff3 || table.writtenByUs)
        for (std::string_view* text : {&row.id, &row.geneId, &transcriptId})
            *text = table.decoded(*text);
    if (!row.parents.empty() || (gff3 && !row.id.empty())) {
        row.geneId = {};
        return;
    }

    if (row.syntax == Syntax::Bare && row.attributes != ".")
        group = row.attributes.substr(0, row.attributes.find(';'));
    const std::string_view name = !transcriptId.empty() ? transcriptId : !row.geneId.empty() ? row.geneId : group;
    if (row.kind == Kind::Gene)
        row.id = !row.geneId.empty() ? row.geneId : !row.id.empty() ? row.id : group;
    else if (row.kind == Kind::Transcript)
        row.id = transcriptId.empty() && !row.id.empty() ? row.id : name;
    else
        row.parents = name;
}

Interval parseRange(const std::vector<std::string_view>& fields, InputFile& file, ReadLog& log) {
    const auto start = parseInteger(fields[3]), end = parseInteger(fields[4]);
    if (!start || !end)
        file.fail(fmt::format("{} is not a whole number", excerpt(fields[start ? 4 : 3])));
    if (std::min(*start, *end) < 1)
        file.fail(fmt::format("position {} is before the sequence; GFF counts from 1", std::min(*start, *end)));
    if (*start <= *end)
        return {*start - 1, *end};
    if (parseStrand(fields[6]) != Strand::Minus)
        file.fail(fmt::format("the start, {}, is after the end, {}", *start, *end));
    log.warn(file.lineNumber(), "reversed row", "the start was after the end, so the two were swapped");
    return {*end - 1, *start};
}

Row parseRow(const std::vector<std::string_view>& fields, Table& table, InputFile& file, ReadLog& log) {
    Row row{.sequenceName = table.decoded(fields[0]),
            .source = table.decoded(fields[1]),
            .type = table.decoded(fields[2]),
            .range = parseRange(fields, file, log),
            .line = file.lineNumber()};
    row.score = fields[5] == "." ? std::nullopt : parseFloat(fields[5]);
    row.strand = parseStrand(fields[6]);
    if (!row.strand && !isOneOf(fields[6], {".", "?", "0", "*", "", "NA"}))
        file.fail(fmt::format("{} is not a strand; use +, - or a dot", excerpt(fields[6])));
    if (fields[7].size() == 1 && fields[7][0] >= '0' && fields[7][0] <= '2')
        row.phase = static_cast<std::uint8_t>(fields[7][0] - '0');
    if (fields.size() > 8) {
        row.attributes = fields[8];
        if (row.attributes.data()[-1] == '"')
            row.attributes = table.keep(withSingleQuotes(row.attributes));
        else if (fields.size() > 9 && fields.back().data()[-1] != '"')
            row.attributes = {fields[8].data(), fields.back().data() + fields.back().size()};
    }
    row.syntax = syntaxOf(row.attributes);
    row.kind = !table.rows.empty() && table.rows.back().type == row.type ? table.rows.back().kind : kindOf(row.type);
    identify(row, table);
    return row;
}

/// Where a file has Einit and Eterm rows, it is SNAP's, and Exon means a coding exon between them.
void readSnapExons(std::deque<Row>& rows) {
    const auto isSnap = [](const Row& row) {
        return isOneOf(row.type, {"Einit", "Eterm", "Esngl"}) || row.source == "SNAP";
    };
    const auto isBareExon = [](const Row& row) { return row.syntax == Syntax::Bare && row.type == "Exon"; };
    if (std::ranges::any_of(rows, isBareExon) && std::ranges::any_of(rows, isSnap))
        for (Row& row : rows)
            row.kind = isBareExon(row) ? Kind::Cds : row.kind;
}

} // namespace

Table::Table(InputFile& file, ReadLog log) {
    std::vector<std::string_view> fields;
    while (const auto next = file.nextLine()) {
        const std::string_view line = trimmed(*next);
        if (line.starts_with('>')) {
            file.putBack(line);
            fastaFollows = true;
            break;
        }
        if (isComment(line)) {
            writtenByUs |= line.find(gw::writtenByUs) != line.npos;
            continue;
        }
        splitFields(keep(line), 8, 9, fields);
        if (rows.empty() && (fields.size() < 5 || !(parseInteger(fields[3]) || parseInteger(fields[4])))) {
            log.warnOfTitle(file.lineNumber(), line);
            continue;
        }
        if (fields.size() < (file.lineEnded() || rows.empty() || rows.back().attributes.empty() ? 8 : 9))
            file.fail(fmt::format("the row has too few columns, {} of 9{}", fields.size(),
                                  file.lineEnded() ? "" : "; the file is truncated"));
        rows.push_back(parseRow(fields, *this, file, log));
    }
    readSnapExons(rows);
}

std::string_view Table::keep(std::string_view text) {
    char* copy = static_cast<char*>(m_text.allocate(text.size() + 1, 1));
    return {copy, std::ranges::copy(text, copy).out};
}

std::string_view Table::decoded(std::string_view text) {
    return text.find('%') == text.npos ? text : keep(percentDecoded(text));
}

} // namespace gw::gff
