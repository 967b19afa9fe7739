#include "core/io/sequence_aliases.h"

#include "core/io/text.h"

namespace gw {
namespace {

std::string normalForm(std::string_view name) {
    for (const std::string_view prefix : {"chromosome", "chrom", "chr"}) {
        if (name.size() > prefix.size() && startsIgnoringCase(name, prefix)) {
            name.remove_prefix(prefix.size());
            name.remove_prefix(name.find_first_of("_-. ") == 0 ? 1 : 0);
            break;
        }
    }
    while (name.size() > 1 && name[0] == '0' && isDigit(name[1]))
        name.remove_prefix(1);
    std::string form = isOneOf(name, {"m", "mito", "mtdna"}) ? "mt" : lowerCase(name);
    std::ranges::replace_if(form, isBlank, '_');
    return form;
}

std::vector<std::string> shortenedForms(std::string_view name) {
    std::vector<std::string> forms;
    const auto hasLetter = [](std::string_view text) { return text.find_first_not_of("0123456789._-") != text.npos; };
    const auto addUnversioned = [&](std::string_view accession) {
        const std::size_t dot = accession.rfind('.');
        if (dot != accession.npos && dot >= 5 && !hasLetter(accession.substr(dot)))
            forms.push_back(normalForm(accession.substr(0, dot)));
    };
    addUnversioned(name);
    if (name.find('|') != name.npos) {
        for (std::string_view rest = name; !rest.empty();) {
            const std::string_view field = takeUntil(rest, '|');
            forms.push_back(normalForm(field));
            addUnversioned(field);
        }
        return forms;
    }
    // A bare number after an underscore is no name: scaffold_1 is not chromosome 1.
    for (const std::size_t cut : {name.find_first_of("._#:-"), name.find_last_of("._#:-")})
        if (cut != name.npos && (hasLetter(name.substr(cut + 1)) || name[cut] == '#'))
            forms.push_back(normalForm(name.substr(cut + 1)));
    return forms;
}

} // namespace

void SequenceAliases::build() {
    for (SequenceId id = 0; id < std::ssize(m_genome.sequences()); ++id) {
        const auto add = [id](auto& table, std::string key) {
            if (const auto entry = table.try_emplace(std::move(key), id).first; entry->second != id)
                entry->second.reset();
        };
        const SequenceInfo& info = m_genome.info(id);
        add(m_whole, normalForm(info.name));
        if (!info.description.empty())
            add(m_whole, normalForm(info.name + ' ' + info.description));
        for (std::string& form : shortenedForms(info.name))
            add(m_shortened, std::move(form));
    }
}

std::optional<SequenceId> SequenceAliases::find(std::string_view name) {
    if (const auto exact = m_genome.find(name))
        return exact;
    if (m_whole.empty())
        build();
    for (const auto* table : {&m_whole, &m_shortened})
        if (const auto found = table->find(normalForm(name)); found != table->end())
            return found->second;
    for (const std::string& form : shortenedForms(name))
        if (const auto found = m_whole.find(form); found != m_whole.end())
            return found->second;
    return std::nullopt;
}

} // namespace gw
