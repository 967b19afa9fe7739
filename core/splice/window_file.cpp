#include "core/splice/window_file.h"

#include "core/base/error.h"
#include "core/io/input_file.h"
#include "core/io/read_context.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace gw::splice {
namespace {

constexpr int widestWindow = 2 * widestFlank;
constexpr std::size_t mostWindows = 2'000'000;
constexpr double leastShare = 0.7;

/// Appends the letters of `text`, and returns the rest of it from the first character that has no place in a sequence.
std::string_view takeLetters(std::string_view text, std::string& letters) {
    while (!text.empty()) {
        const std::size_t run = std::ranges::find(text, 0u, possibleBases) - text.begin();
        letters += text.substr(0, run);
        text.remove_prefix(run);
        if (text.starts_with("\u00a0"))
            text.remove_prefix(2);
        else if (!text.empty() && (isBlank(text.front()) || isDigit(text.front()) || text.front() == '"'))
            text.remove_prefix(1);
        else
            break;
    }
    return text;
}

/// How many of the letters that it begins with are A, C, G, T or U.
std::ptrdiff_t plainBases(std::string_view text) {
    std::string letters;
    takeLetters(text, letters);
    return std::ranges::count_if(letters, [](char letter) { return baseOf(letter) != unknownBase; });
}

class SequenceParser {
public:
    explicit SequenceParser(ReadLog log) : m_log(std::move(log)) {}

    void add(std::string_view text, std::int64_t line) {
        if (m_sequences.size() > mostWindows)
            m_log.fail(line,
                       fmt::format("there are more than {} windows, which is the limit; give a sample", mostWindows));
        text = trimmed(text);
        if (text.empty() || text.front() == '#' || text.front() == ';' || text.starts_with("```"))
            return;
        if (text.front() == '>')
            return begin(text.substr(1), line);
        if (!m_fasta)
            return addRow(text, line);
        const std::string_view rest = takeLetters(text, m_sequences.back().letters);
        if (rest.starts_with('>'))
            begin(rest.substr(1), line);
        else if (!rest.empty())
            refuse(rest, line);
    }

    std::vector<NamedSequence> finish() {
        if (m_sequences.empty())
            m_log.fail(0, "there are no DNA sequences here; give FASTA, or one sequence on each line");
        return std::move(m_sequences);
    }

private:
    void begin(std::string_view header, std::int64_t line) {
        if (!std::exchange(m_fasta, true)) {
            // A title may consist of letters that stand for bases.
            for (const NamedSequence& title : m_sequences)
                m_log.warnOfTitle(title.line, title.letters);
            m_sequences.clear();
        }
        m_sequences.push_back({std::string(takeWord(header)), {}, line});
    }

    /// A sequence alone, or a table's row: the field with the most bases is the sequence, and the first other its name.
    void addRow(std::string_view text, std::int64_t line) {
        NamedSequence row{{}, {}, line};
        std::string_view rest = takeLetters(text, row.letters);
        const std::size_t gap = text.find_first_of("\t,;");
        if (gap != std::string_view::npos || !rest.empty()) {
            std::vector<std::string_view> fields;
            for (std::string_view left = text; !left.empty();)
                fields.push_back(gap == std::string_view::npos ? takeWord(left) : takeUntil(left, text[gap]));
            const auto sequence = std::ranges::max_element(fields, {}, plainBases);
            row.letters.clear();
            rest = takeLetters(*sequence, row.letters);
            fields.erase(sequence);
            row.name = fields.empty() ? "" : oneWord(trimmed(fields.front()));
            std::erase(row.name, '"');
        }
        if (row.name.empty())
            row.name = fmt::format("line{}", line);
        const std::ptrdiff_t plain = plainBases(row.letters);
        if (m_sequences.empty() && (!rest.empty() || 2 * plain <= std::ssize(row.letters)) && plain < 20)
            m_log.warnOfTitle(line, text);
        else if (!rest.empty())
            refuse(rest, line);
        else if (!row.letters.empty())
            m_sequences.push_back(std::move(row));
    }

    [[noreturn]] void refuse(std::string_view rest, std::int64_t line) const {
        m_log.fail(line, fmt::format("there is a character that is not a base, at {}", excerpt(rest, 10)));
    }

    ReadLog m_log;
    std::vector<NamedSequence> m_sequences;
    bool m_fasta = false;
};

std::vector<NamedSequence> readShortSequences(const std::filesystem::path& path, Report& report,
                                              const Progress& progress) {
    InputFile file(path, progress);
    SequenceParser parser({file.name(), report});
    std::size_t sinceHeader = 0;
    bool fasta = false;
    while (const auto line = file.nextLine()) {
        const bool header = line->find('>') != std::string_view::npos;
        fasta |= header;
        sinceHeader = (fasta && !header ? sinceHeader : 0) + line->size();
        if (sinceHeader > 50 * widestWindow)
            file.fail(
                fmt::format("this sequence is far longer than a site's window, of at most {} bases", widestWindow));
        parser.add(*line, file.lineNumber());
    }
    return parser.finish();
}

int commonestLength(const std::vector<NamedSequence>& sequences) {
    std::map<std::size_t, std::size_t> counts;
    for (const NamedSequence& sequence : sequences)
        ++counts[sequence.letters.size()];
    return static_cast<int>(std::ranges::max_element(counts, {}, [](auto entry) { return entry.second; })->first);
}

struct Candidate {
    SpliceKind kind;
    int column; ///< Of the G of GT, or the A of AG.
    double share;
};

double shareWith(const WindowList& windows, SpliceKind kind, int column) {
    const std::array<Base, 2> wanted = consensusOf(kind).bases;
    double count = 0;
    for (std::size_t at = column; at < windows.bases.size(); at += windows.width)
        count += windows.bases[at] == wanted[0] && windows.bases[at + 1] == wanted[1];
    return count / static_cast<double>(windows.names.size());
}

} // namespace

std::vector<NamedSequence> parsePasted(std::string_view text, Report& report) {
    SequenceParser parser({"the text", report});
    if (text.find('>') == std::string_view::npos)
        parser.add(">sequence", 0);
    for (std::int64_t line = 1; !text.empty(); ++line) {
        std::string_view row = takeUntil(text, '\n');
        parser.add(takeUntil(row, '\r'), line);
    }
    return parser.finish();
}

WindowList readWindows(std::span<const std::filesystem::path> files, Report& report, const Progress& progress) {
    WindowList list;
    for (const std::filesystem::path& path : files) {
        std::vector<NamedSequence> sequences = readShortSequences(path, report, progress);
        if (list.file.empty())
            list = {commonestLength(sequences), path.string()};
        if (list.width < 3 || list.width > widestWindow)
            throw InputError(list.file, fmt::format("these sequences have {} bases, and a site's window has 3 to {}",
                                                    list.width, widestWindow));
        for (NamedSequence& sequence : sequences) {
            if (std::ssize(sequence.letters) != list.width)
                throw InputError(path.string(), sequence.line,
                                 fmt::format("{} has {} bases where the other windows have {}; all must have the same "
                                             "length, with the site in the same place",
                                             excerpt(sequence.name), sequence.letters.size(), list.width));
            appendBases(sequence.letters, list.bases);
            list.names.push_back(std::move(sequence.name));
        }
    }
    return list;
}

WindowLayout findSite(const WindowList& trueWindows, SiteHint hint) {
    if (hint.position && (*hint.position < 1 || *hint.position >= trueWindows.width))
        throw InputError(trueWindows.file, fmt::format("position {} leaves no room for a GT or AG in {} bases",
                                                       *hint.position, trueWindows.width));
    std::vector<Candidate> candidates;
    for (const SpliceKind kind : spliceKinds)
        for (int column = 0; column + 1 < trueWindows.width; ++column)
            if (kind == hint.kind.value_or(kind) && column + 1 == hint.position.value_or(column + 1))
                candidates.push_back({kind, column, shareWith(trueWindows, kind, column)});
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::share);

    const Candidate best = candidates.front();
    const auto describe = [](const Candidate& candidate) {
        return fmt::format("{:.0f}% have {} at position {}", 100 * candidate.share, consensusOf(candidate.kind).letters,
                           candidate.column + 1);
    };
    if (best.share < leastShare && !(hint.kind && hint.position))
        throw InputError(trueWindows.file,
                         fmt::format("these windows share no splice site: at best {}. Are they the true sites, lined "
                                     "up? If so, give the kind of site and its position",
                                     describe(best)));
    if (candidates.size() > 1 && candidates[1].share > best.share - 0.05)
        throw InputError(trueWindows.file,
                         fmt::format("the site's place in these {} windows is ambiguous: {}, and {}. Give more "
                                     "sites, or the kind of site and its position",
                                     trueWindows.names.size(), describe(best), describe(candidates[1])));
    const int before = best.column - consensusOf(best.kind).offset;
    return {best.kind, {before, trueWindows.width - before}};
}

SiteWindows joinWindows(const WindowList& trueWindows, const WindowList& falseWindows, WindowLayout layout) {
    if (falseWindows.width != trueWindows.width)
        throw InputError(
            falseWindows.file,
            fmt::format("these windows have {} bases, but those of {} have {}; all must have the same length",
                        falseWindows.width, trueWindows.file, trueWindows.width));
    SiteWindows sites{layout.kind, layout.flanks};
    for (const WindowList* list : {&trueWindows, &falseWindows}) {
        sites.bases.insert(sites.bases.end(), list->bases.begin(), list->bases.end());
        sites.names.insert(sites.names.end(), list->names.begin(), list->names.end());
        sites.truth.resize(sites.names.size(), sites.truth.empty());
    }
    return sites;
}

} // namespace gw::splice
