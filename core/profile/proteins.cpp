#include "core/profile/proteins.h"

#include "core/io/input_file.h"
#include "core/io/read_context.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace gw::profile {
namespace {

/// The lines of one FASTA record, as they come.
class Record {
public:
    Record(ProteinSet& proteins, ReadLog& log) : m_proteins(proteins), m_log(log) {}

    [[nodiscard]] bool begun() const { return m_line > 0; }

    void begin(std::string_view header, std::int64_t line) {
        end();
        m_name = takeWord(header);
        m_line = line;
        if (m_name.empty())
            m_log.fail(line, "the header has no name");
    }

    void append(std::string_view text, std::int64_t line) {
        const std::size_t had = m_residues.size();
        m_residues.resize(had + text.size());
        Residue* next = m_residues.data() + had;
        Residue seen = 0;
#pragma GCC unroll 8
        for (const char letter : text)
            seen |= * next++ = residueOf(letter);
        m_endsInStop = text.ends_with('*');
        if (seen == notResidue) {
            m_residues.resize(had);
            if (const std::size_t joint = text.find('>'); joint != text.npos) {
                // Files were joined, and the first had no last line end.
                append(trimmed(text.substr(0, joint)), line);
                return begin(text.substr(joint + 1), line);
            }
            appendMixed(text, line);
        }
        if (m_residues.size() > longestProtein + 1)
            m_log.fail(line, looksLikeDna(m_residues) ? dnaCause
                                                      : fmt::format("{} is longer than the limit of {} residues",
                                                                    excerpt(m_name), longestProtein));
    }

    void end() {
        // A dot is a gap in a row of an alignment, and a stop as gffread writes it.
        if (m_aligned)
            std::erase(m_residues, dot);
        if (m_dotted)
            std::ranges::replace(m_residues, dot, unknownResidue);
        if (m_endsInStop && !m_aligned)
            m_residues.pop_back();
        if (!m_residues.empty())
            m_proteins.add(std::move(m_name), m_residues);
        else if (begun())
            m_log.warn(m_line, "empty record", fmt::format("{} has no residues, and was skipped", excerpt(m_name)));
        m_residues.clear();
        m_aligned = m_dotted = m_endsInStop = false;
    }

    static constexpr const char* dnaCause = "these sequences are DNA or RNA, not protein; translate them first";

private:
    static constexpr Residue dot = 0x80;

    void appendMixed(std::string_view text, std::int64_t line) {
        m_aligned |= text.find('-') != text.npos || text.find("..") != text.npos;
        m_dotted |= text.find('.') != text.npos;
        m_endsInStop |= text.ends_with('.');
        for (std::size_t at = 0; at < text.size(); ++at) {
            const char letter = text[at];
            if (letter == '.')
                m_residues.push_back(dot);
            else if (residueOf(letter) != notResidue)
                m_residues.push_back(residueOf(letter));

            else if (letter != '-' && !isBlank(letter) && !isDigit(letter))
                m_log.fail(line, fmt::format("{} does not begin with an amino acid", excerpt(text.substr(at), 10)));
        }
    }

    ProteinSet& m_proteins;
    ReadLog& m_log;
    std::string m_name;
    std::int64_t m_line = 0;
    std::vector<Residue> m_residues;
    bool m_aligned = false;
    bool m_dotted = false;
    bool m_endsInStop = false;
};

} // namespace

void ProteinSet::add(std::string name, std::string_view letters) {
    std::vector<Residue> residues;
    for (const char letter : letters)
        residues.push_back(std::min(residueOf(letter), unknownResidue));
    add(std::move(name), residues);
}

void ProteinSet::add(std::string name, Residues residues) {
    m_names.push_back(std::move(name));
    m_residues.insert(m_residues.end(), residues.begin(), residues.end());
    m_starts.push_back(m_residues.size());
}

std::vector<Residues> ProteinSet::views() const {
    std::vector<Residues> views(size());
    for (std::size_t protein = 0; protein < size(); ++protein)
        views[protein] = (*this)[protein];
    return views;
}

ProteinSet readProteins(const std::filesystem::path& path, Report& report, const Progress& progress) {
    InputFile file(path, progress);
    ReadLog log(file.name(), report);
    if (!file.head().empty() && file.head().find('>') == std::string_view::npos)
        log.fail(0, "this is not a FASTA file of proteins: no line begins with \">\"");

    ProteinSet proteins;
    std::error_code notRegular;
    if (const auto bytes = std::filesystem::file_size(path, notRegular); !notRegular)
        proteins.reserve(std::min<std::size_t>(2 * bytes, 1 << 28));
    Record record(proteins, log);
    while (const auto line = file.nextLine()) {
        const std::string_view text = trimmed(*line);
        if (text.empty() || text.front() == ';' || text.front() == '#')
            continue;
        if (text.front() == '>')
            record.begin(text.substr(1), file.lineNumber());
        else if (record.begun())
            record.append(text, file.lineNumber());
        else
            log.warnOfTitle(file.lineNumber(), text);
    }
    record.end();
    if (proteins.size() == 0)
        log.fail(0, "there are no proteins in the file");
    if (looksLikeDna(proteins.all()))
        log.fail(0, Record::dnaCause);
    return proteins;
}

} // namespace gw::profile
