#include "core/io/model_attributes.h"

#include "core/io/insdc/location.h"
#include "core/io/text.h"
#include "core/seq/genetic_code.h"

#include <fmt/core.h>

#include <array>

namespace gw {
namespace {

constexpr std::string_view statusKey = "review_status";
constexpr std::array<std::string_view, 4> statusNames = {"", "accepted", "needs_work", "rejected"};

} // namespace

Attributes joinAttributes(std::initializer_list<Attributes> lists) {
    Attributes joined;
    for (const Attributes& list : lists)
        std::ranges::copy_if(list, std::back_inserter(joined), [](const auto& entry) { return !entry.second.empty(); });
    return joined;
}

std::string takeAttribute(Attributes& attributes, std::string_view key, LetterCase letterCase) {
    std::string values;
    std::erase_if(attributes, [&](const auto& entry) {
        if (letterCase == LetterCase::Exact ? entry.first != key : !equalsIgnoringCase(entry.first, key))
            return false;
        values.append(values.empty() ? "" : ",").append(entry.second);
        return true;
    });
    return values;
}

std::pair<bool, bool> openEnds(const Transcript& transcript, Strand strand) {
    return strand == Strand::Plus ? std::pair(transcript.lacksStart, transcript.lacksStop)
                                  : std::pair(transcript.lacksStop, transcript.lacksStart);
}

void markOpenEnds(Transcript& transcript, Strand strand, bool left, bool right) {
    transcript.lacksStart |= strand == Strand::Plus ? left : right;
    transcript.lacksStop |= strand == Strand::Plus ? right : left;
}

Attributes translationAttributes(const Transcript& transcript, Strand strand) {
    Attributes attributes;
    if (transcript.geneticCode != 1)
        attributes.emplace_back("transl_table", std::to_string(transcript.geneticCode));
    for (const Recoding& recoding : transcript.recodings)
        attributes.emplace_back("transl_except", formatRecoding(recoding, transcript, strand));
    return attributes;
}

void takeTranslationAttributes(Attributes& attributes, Transcript& transcript, ReadLog& log, std::int64_t line) {
    if (const std::string table = takeAttribute(attributes, "transl_table"); !table.empty()) {
        const auto code = std::ranges::find(GeneticCode::all(), parseInteger(table).value_or(0), &GeneticCode::id);
        if (code == GeneticCode::all().end())
            log.fail(line, fmt::format("transl_table {} is not one of NCBI's genetic codes", excerpt(table)));
        transcript.geneticCode = code->id();
    }
    if (const std::string exceptions = takeAttribute(attributes, "transl_except"); !exceptions.empty()) {
        const auto recodings = parseRecodings(exceptions);
        if (!recodings)
            log.warn(line, "bad transl_except",
                     fmt::format("transl_except {} is malformed and was ignored", excerpt(exceptions)));
        for (const Recoding& recoding : recodings.value_or(std::vector<Recoding>()))
            if (std::ranges::count(transcript.recodings, recoding) == 0)
                transcript.recodings.push_back(recoding);
    }
}

Attributes partialAttributes(const Transcript& transcript, Strand strand) {
    const auto [left, right] = openEnds(transcript, strand);
    if (transcript.cds.empty() || (!left && !right))
        return {};
    Attributes attributes{{"partial", "true"}};
    if (left)
        attributes.insert(attributes.end(),
                          {{"start_range", "."}, {"start_range", std::to_string(transcript.cds.front().start + 1)}});
    if (right)
        attributes.insert(attributes.end(),
                          {{"end_range", std::to_string(transcript.cds.back().end)}, {"end_range", "."}});
    return attributes;
}

void takePartialAttributes(Attributes& attributes, Transcript& transcript, Strand strand) {
    const std::string partial = takeAttribute(attributes, "partial"); // Prodigal gives a digit for each end.
    const bool left = !takeAttribute(attributes, "start_range").empty() || partial == "10" || partial == "11";
    const bool right = !takeAttribute(attributes, "end_range").empty() || partial == "01" || partial == "11";
    markOpenEnds(transcript, strand, left, right);
}

Attributes attributesWithStatus(const Gene& gene) {
    Attributes attributes = gene.attributes;
    if (gene.status != ReviewStatus::Unreviewed)
        setAttribute(attributes, statusKey, statusNames[static_cast<std::size_t>(gene.status)]);
    return attributes;
}

void takeStatusAttribute(Gene& gene) {
    const auto* name = std::find(statusNames.begin() + 1, statusNames.end(), attribute(gene.attributes, statusKey));
    if (name == statusNames.end())
        return;
    gene.status = static_cast<ReviewStatus>(name - statusNames.begin());
    setAttribute(gene.attributes, statusKey, {});
}

} // namespace gw
