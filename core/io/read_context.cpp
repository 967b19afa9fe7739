#include "core/io/read_context.h"

#include "core/base/error.h"
#include "core/io/text.h"

#include <fmt/core.h>

namespace gw {

void ReadLog::warn(std::int64_t line, std::string_view topic, std::string message, std::optional<Locus> locus) {
    m_report.push_back({m_file, line, std::string(topic), std::move(message), locus});
}

void ReadLog::warnOfTitle(std::int64_t line, std::string_view text) {
    warn(line, "title row", fmt::format("{} was taken for a title, and skipped", excerpt(text)));
}

void ReadLog::append(Report problems) {
    std::ranges::move(problems, std::back_inserter(m_report));
}

void ReadLog::fail(std::int64_t line, std::string_view cause) const {
    throw line > 0 ? InputError(m_file, line, oneLine(cause)) : InputError(m_file, oneLine(cause));
}

ReadContext::ReadContext(ReadLog log, const Genome& genome)
    : ReadLog(std::move(log)), m_genome(&genome), m_aliases(genome) {}

ReadContext::ReadContext(ReadLog log, std::vector<std::string>& sequenceNames)
    : ReadLog(std::move(log)), m_names(&sequenceNames) {
    for (SequenceId id = 0; id < std::ssize(sequenceNames); ++id)
        m_known.emplace(sequenceNames[id], id);
}

std::optional<SequenceId> ReadContext::peekSequence(std::string_view name) {
    return m_aliases ? m_aliases->find(name) : sequence(name, 0);
}

std::optional<SequenceId> ReadContext::sequence(std::string_view name, std::int64_t line) {
    if (m_latest && m_latest->first == name)
        return m_latest->second;
    const auto [entry, isNew] = m_known.try_emplace(std::string(name));
    m_latest = &*entry;
    std::optional<SequenceId>& id = entry->second;
    if (isNew && m_names) {
        id = static_cast<SequenceId>(m_names->size());
        m_names->emplace_back(name);
    } else if (isNew) {
        id = m_aliases->find(name);
        if (!id)
            warn(line, "unknown sequence",
                 fmt::format("the genome has no sequence {}, so all that lies on it was skipped", excerpt(name)));
        else if (m_genome->info(*id).name != name)
            warn(line, "sequence alias",
                 fmt::format("the sequence name {} was matched to {}", excerpt(name), m_genome->info(*id).name));
    }
    if (m_firstName.empty())
        m_firstName = name;
    m_matched |= id.has_value();
    return id;
}

void ReadContext::requireSomeSequence() const {
    if (m_matched || m_firstName.empty())
        return;
    if (m_genome->sequences().empty())
        fail(0, "there are no sequences to put this on; import the genome first, or together with it");
    fail(0, fmt::format("no sequence name matches the genome: this file has {}, the genome has {}",
                        excerpt(m_firstName), excerpt(m_genome->info(0).name)));
}

bool ReadContext::fits(Locus locus) const {
    return !m_genome || m_genome->whole(locus.sequence).range.contains(locus.range);
}

void ReadContext::requireFit(Locus locus, std::string_view what, std::int64_t line) const {
    if (fits(locus))
        return;
    const SequenceInfo& info = m_genome->info(locus.sequence);
    fail(line, fmt::format("{} ends at {}, beyond the end of {} (length {}); is the file for another assembly?", what,
                           locus.range.end, info.name, info.length));
}

bool ReadContext::admits(Locus locus, std::string_view what, std::int64_t line) {
    if (fits(locus))
        return true;
    const SequenceInfo& info = m_genome->info(locus.sequence);
    if (locus.range.start >= info.length)
        requireFit(locus, what, line);
    warn(line, "past the end", fmt::format("{} runs past the end of {}, and was skipped", what, info.name));
    return false;
}

void ReadContext::requireLength(SequenceId sequence, Position length, std::int64_t line) const {
    if (m_genome && m_genome->info(sequence).length != length)
        fail(line, fmt::format("{} has {} bases here and {} in the genome; is the file for another assembly?",
                               m_genome->info(sequence).name, length, m_genome->info(sequence).length));
}

} // namespace gw
