#pragma once

#include "core/io/report.h"
#include "core/io/sequence_aliases.h"

namespace gw {

/// Where a reader of one file puts its warnings and errors.
class ReadLog {
public:
    ReadLog(std::string file, Report& report) : m_file(std::move(file)), m_report(report) {}

    [[nodiscard]] const std::string& file() const { return m_file; }
    /// Line 0 stands for the whole file.
    void warn(std::int64_t line, std::string_view topic, std::string message, std::optional<Locus> locus = {});
    /// For a line before the first record.
    void warnOfTitle(std::int64_t line, std::string_view text);
    void append(Report problems);
    [[noreturn]] void fail(std::int64_t line, std::string_view cause) const;

private:
    std::string m_file;
    Report& m_report;
};

/// What a file's coordinates refer to: a genome, or else a list of names that grows as they are met.
class ReadContext : public ReadLog {
public:
    ReadContext(ReadLog log, const Genome& genome);
    ReadContext(ReadLog log, std::vector<std::string>& sequenceNames);

    /// Null when there is none.
    [[nodiscard]] const Genome* genome() const { return m_genome; }

    /// Nothing when the genome lacks it, and the record must be skipped. Warns once for each name that is lacking or
    /// is found under an alias.
    std::optional<SequenceId> sequence(std::string_view name, std::int64_t line);
    /// Likewise, without counting the name as used.
    std::optional<SequenceId> peekSequence(std::string_view name);
    /// Throws if names were looked up and none was found.
    void requireSomeSequence() const;

    [[nodiscard]] bool fits(Locus locus) const;
    /// Throws if `what` does not lie inside its sequence.
    void requireFit(Locus locus, std::string_view what, std::int64_t line) const;
    /// For evidence, which may overhang a sequence that was cut from a longer one: false, with a warning, if it does.
    /// Throws if it lies wholly outside.
    bool admits(Locus locus, std::string_view what, std::int64_t line);
    /// Throws if the file gives a sequence another length than the genome does.
    void requireLength(SequenceId sequence, Position length, std::int64_t line) const;

private:
    const Genome* m_genome = nullptr;
    std::vector<std::string>* m_names = nullptr;
    std::optional<SequenceAliases> m_aliases;
    std::unordered_map<std::string, std::optional<SequenceId>> m_known;
    const std::pair<const std::string, std::optional<SequenceId>>* m_latest = nullptr;
    std::string m_firstName;
    bool m_matched = false;
};

} // namespace gw
