#include "core/io/insdc/flat_file.h"

#include "core/io/model_attributes.h"
#include "core/io/sequence_builder.h"
#include "core/io/text.h"

#include <fmt/core.h>

namespace gw::insdc {
namespace {

std::size_t indentOf(std::string_view line) {
    std::size_t columns = 0;
    for (std::size_t at = 0; at < line.size() && isBlank(line[at]); ++at)
        columns += line[at] == '\t' ? 8 : 1;
    return columns;
}

class FeatureTableParser {
public:
    explicit FeatureTableParser(std::vector<FlatFeature>& features) : m_features(features) {}

    void addLine(std::string_view line, const InputFile& file) {
        constexpr std::size_t deepestKey = 12;
        std::string_view text = trimmed(line);
        const bool isQualifier = text.starts_with('/') && !m_quoted;
        if (indentOf(line) <= deepestKey && !isQualifier && (!m_quoted || indentOf(line) == 5)) {
            finishQualifier();
            const std::string_view key = takeWord(text);
            m_features.push_back({std::string(key), std::string(trimmed(text)), {}, file.lineNumber()});
            return;
        }
        if (m_features.empty())
            file.fail("a qualifier or location comes before any feature");
        if (isQualifier)
            finishQualifier();
        if (isQualifier || !m_qualifier.empty()) {
            m_qualifier.append(isQualifier || m_qualifier.starts_with("/translation") ? "" : " ").append(text);
            m_quoted ^= std::ranges::count(text, '"') % 2 != 0;
        } else {
            m_features.back().location += text;
        }
    }

    void finishQualifier() {
        if (m_qualifier.empty())
            return;
        std::string_view text = std::string_view(m_qualifier).substr(1);
        const bool hasValue = text.find('=') != text.npos;
        const std::string key(trimmed(takeUntil(text, '=')));
        if (text.starts_with('"'))
            text = text.substr(1, text.size() - 1 - text.substr(1).ends_with('"'));
        if (!key.empty() && (!hasValue || !text.empty()))
            m_features.back().qualifiers.emplace_back(key, hasValue ? withSingleQuotes(text) : "true");
        m_qualifier.clear();
        m_quoted = false;
    }

private:
    std::vector<FlatFeature>& m_features;
    std::string m_qualifier;
    bool m_quoted = false;
};

class RecordParser {
public:
    RecordParser(InputFile& file, SequenceBuilder& builder, ReadLog& log)
        : m_file(file), m_builder(builder), m_log(log) {}

    FlatRecord parse(std::string_view firstLine) {
        readFirstLine(firstLine);
        bool closed = false;
        while (const auto line = m_file.nextLine()) {
            std::string_view rest = *line;
            const std::string_view keyword = indentOf(rest) == 0 ? takeWord(rest) : "";
            if ((closed = keyword == "//"))
                break;
            if (keyword == "LOCUS" || keyword == "ID")
                m_file.fail(fmt::format("the record {} is cut short: it has no closing //", m_record.name));
            if (!trimmed(*line).empty())
                readLine(keyword, rest, *line);
        }
        m_table.finishQualifier();
        const Position bases = m_builder.length();
        if (!closed && (bases == 0 || bases < m_record.length))
            m_file.fail(fmt::format("the file is truncated inside the record {}", m_record.name));
        if (bases > 0 && m_record.length > 0 && bases != m_record.length)
            m_log.warn(m_record.line, "wrong length",
                       fmt::format("{} declares {} bases and has {}", m_record.name, m_record.length, bases));
        m_record.hasSequence = bases > 0;
        m_builder.end();
        return std::move(m_record);
    }

private:
    void readFirstLine(std::string_view line) {
        std::string plain(line);
        std::ranges::replace(plain, ';', ' ');
        std::vector<std::string_view> words;
        for (std::string_view rest = trimmed(plain); !rest.empty();)
            words.push_back(takeWord(rest));
        if (words.size() < 2)
            m_file.fail("the record has no name");
        m_record.name = words[1];
        m_record.line = m_file.lineNumber();
        for (std::size_t index = 2; index < words.size(); ++index) {
            const auto number = parseInteger(words[index - 1]);
            if (number && isOneOf(words[index], {"aa", "aa."}))
                m_file.fail(fmt::format("{} holds protein, not DNA", m_record.name));
            if (number && isOneOf(words[index], {"bp", "bp."}))
                m_record.length = *number;
            if (words[index - 1] == "SV" && parseInteger(words[index]))
                m_record.name.append(".").append(words[index]);
        }
    }

    void readLine(std::string_view keyword, std::string_view rest, std::string_view line) {
        if (m_section == "ORIGIN" || m_section == "SQ") {
            if (m_builder.length() == 0)
                m_builder.begin(m_record.name, m_description, m_record.line);
            if (!m_builder.append(line, m_file.lineNumber()).empty())
                m_file.fail(fmt::format("the record {} is cut short: it has no closing //", m_record.name));
            return;
        }
        if (!keyword.empty())
            m_section = keyword;
        m_record.writtenByUs |= m_section == "COMMENT" && rest.find(writtenByUs) != rest.npos;
        if (keyword == "FT" && !trimmed(rest).empty()) {
            m_table.addLine("  " + std::string(rest), m_file);
        } else if (m_section == "FEATURES" && keyword.empty()) {
            m_table.addLine(rest, m_file);
        } else if (m_section == "DEFINITION" || m_section == "DE") {
            m_description.append(m_description.empty() ? "" : " ").append(trimmed(rest) == "." ? "" : trimmed(rest));
        } else if (keyword == "VERSION" || keyword == "SV") {
            const std::string_view version = takeWord(rest);
            if (version.size() > 2 && version.find('.', 1) != version.npos && isDigit(version.back()))
                m_record.name = version;
        }
    }

    InputFile& m_file;
    SequenceBuilder& m_builder;
    ReadLog& m_log;
    FlatRecord m_record;
    FeatureTableParser m_table{m_record.features};
    std::string m_section;
    std::string m_description;
};

} // namespace

std::vector<FlatRecord> readFlatFile(InputFile& file, MemoryGenome& sequences, ReadLog log) {
    SequenceBuilder builder(sequences, log);
    std::vector<FlatRecord> records;
    while (const auto line = file.nextLine()) {
        std::string_view rest = *line;
        const std::string_view keyword = takeWord(rest);
        if (keyword == "LOCUS" || keyword == "ID")
            records.push_back(RecordParser(file, builder, log).parse(*line));
        else if (!records.empty() && !isComment(trimmed(*line)))
            log.warn(file.lineNumber(), "outside a record",
                     fmt::format("{} is in no record, and was skipped", excerpt(*line)));
    }
    sequences.unmask();
    return records;
}

} // namespace gw::insdc
