#include "core/io/sequence_builder.h"

#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/seq/alphabet.h"

#include <fmt/core.h>

#include <cstring>

namespace gw {
namespace {

/// Whether the text is all A, C, G, T and N, as nearly every line is. False for short text.
bool isPlainDna(std::string_view text) {
    using Bytes = signed char __attribute__((vector_size(16)));
    if (text.size() < sizeof(Bytes))
        return false;
    Bytes plain = ~Bytes{};
    for (std::size_t at = 0; at < text.size(); at += sizeof(Bytes)) {
        Bytes letters;
        std::memcpy(&letters, &text[std::min(at, text.size() - sizeof letters)], sizeof letters);
        letters |= 0x20;
        plain &= (letters == 'a') | (letters == 'c') | (letters == 'g') | (letters == 't') | (letters == 'n');
    }
    std::uint64_t halves[2];
    std::memcpy(halves, &plain, sizeof plain);
    return ~(halves[0] & halves[1]) == 0;
}

} // namespace

void SequenceBuilder::begin(std::string_view name, std::string_view description, std::int64_t line) {
    end();
    if (name.empty())
        m_log.fail(line, "a sequence has no name");
    if (name.size() > limits::nameBytes)
        m_log.fail(line, fmt::format("a sequence name is longer than the limit of {} bytes", limits::nameBytes));
    if (m_genome.find(name))
        m_log.fail(line, fmt::format("duplicate sequence name {}; each needs a name of its own", excerpt(name)));
    if (m_genome.sequences().size() == limits::sequenceCount)
        m_log.fail(line, fmt::format("there are more sequences than the limit of {}", limits::sequenceCount));
    m_open = {std::string(name), std::string(description)};
    m_line = line;
}

std::string_view SequenceBuilder::append(std::string_view text, std::int64_t line) {
    if (isPlainDna(text)) {
        appendLetters(text);
        return {};
    }
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t from = at;
        while (at < text.size() && possibleBases(text[at]) != 0)
            ++at;
        appendLetters(text.substr(from, at - from));
        if (at == text.size() || isBlank(text[at]) || isDigit(text[at]))
            continue;
        if (text.substr(at).starts_with("\u00a0")) { // The space that web pages use.
            ++at;
            continue;
        }
        if (text[at] == '>')
            return text.substr(at);
        if (text[at] != 'X' && text[at] != 'x')
            refuseLetter(text, at, line);
        appendLetters(text[at] == 'X' ? "N" : "n");
        if (!std::exchange(m_warnedOfX, true))
            m_log.warn(line, "masked with X", "the letter X was read as N, here and below");
    }
    return {};
}

void SequenceBuilder::refuseLetter(std::string_view text, std::size_t at, std::int64_t line) const {
    const std::string_view start = text.substr(0, 200);
    const auto aminoAcids = std::ranges::count_if(
        lowerCase(start), [](char letter) { return std::string_view("efilpq").find(letter) != std::string::npos; });
    if (aminoAcids > 1 && 10 * aminoAcids > std::ssize(start))
        m_log.fail(line, fmt::format("{} holds protein, not DNA", m_open->name));
    const bool gap = text[at] == '-' || text[at] == '.';
    m_log.fail(line, fmt::format("{} has a character that is not a base, at {}{}", m_open->name,
                                 excerpt(text.substr(at), 10), gap ? "; is this an alignment?" : ""));
}

void SequenceBuilder::appendLetters(std::string_view letters) {
    m_open->length += std::ssize(letters);
    while (!letters.empty()) {
        const std::string_view part = letters.substr(0, PackedChunk::capacity - m_pending.size());
        m_pending += part;
        letters.remove_prefix(part.size());
        if (m_pending.size() == PackedChunk::capacity)
            packPending();
    }
}

void SequenceBuilder::packPending() {
    m_total += std::ssize(m_pending);
    if (m_total > limits::genomeBases)
        m_log.fail(m_line, fmt::format("there are more bases than the limit of {}", limits::genomeBases));
    m_chunks.push_back(PackedChunk::pack(m_pending).value());
    m_pending.clear();
}

void SequenceBuilder::end() {
    if (!m_open)
        return;
    if (!m_pending.empty())
        packPending();
    if (m_open->length == 0)
        m_log.warn(m_line, "empty sequence", fmt::format("{} has no bases and was skipped", m_open->name));
    else
        m_genome.add(std::move(*m_open), std::exchange(m_chunks, {}));
    m_open.reset();
}

} // namespace gw
