#include "core/annotation/gene.h"

#include <algorithm>

namespace gw {

std::string_view attribute(const Attributes& attributes, std::string_view key) {
    const auto found = std::ranges::find(attributes, key, &Attributes::value_type::first);
    return found == attributes.end() ? std::string_view() : found->second;
}

void setAttribute(Attributes& attributes, std::string_view key, std::string_view value) {
    const Attributes::value_type entry(key, value);
    const auto place = std::ranges::find(attributes, key, &Attributes::value_type::first) - attributes.begin();
    std::erase_if(attributes, [&](const auto& old) { return old.first == entry.first; });
    if (!entry.second.empty())
        attributes.insert(attributes.begin() + place, entry);
}

bool isCoding(const Gene& gene) {
    return std::ranges::any_of(gene.transcripts, [](const Transcript& transcript) { return !transcript.cds.empty(); });
}

std::optional<float> posterior(const Gene& gene) {
    std::optional<float> best;
    for (const Transcript& transcript : gene.transcripts)
        if (transcript.posterior)
            best = std::max(best.value_or(0), *transcript.posterior);
    return best;
}

Interval transcribedSpan(const Gene& gene) {
    Interval span = gene.transcripts.front().span();
    for (const Transcript& transcript : gene.transcripts)
        span = span.hull(transcript.span());
    return span;
}

void sortByPosition(std::vector<Gene>& genes) {
    if (!std::ranges::is_sorted(genes, {}, &Gene::locus))
        std::ranges::stable_sort(genes, {}, &Gene::locus);
}

} // namespace gw
