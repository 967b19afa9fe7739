#include "core/io/insdc/qualifiers.h"

#include "core/io/text.h"

namespace gw::insdc {
namespace {

/// GFF3's spelling, and the qualifier's.
constexpr std::pair<std::string_view, std::string_view> spellings[] = {
    {"Note", "note"}, {"Dbxref", "db_xref"}, {"ec_number", "EC_number"}};

/// Those that mean the same on any of a gene's features, and pass through as they are.
constexpr std::string_view plainQualifiers[] = {"allele",      "citation",      "exception",  "experiment",
                                                "function",    "gene_synonym",  "inference",  "map",
                                                "ncRNA_class", "old_locus_tag", "operon",     "phenotype",
                                                "product",     "protein_id",    "pseudogene", "standard_name"};

bool looksLikePair(std::string_view note) {
    const std::size_t equals = note.find('=');
    return equals != note.npos && equals > 0 && note.find(' ') > equals;
}

} // namespace

bool isFlag(std::string_view key) {
    return key == "pseudo" || key == "ribosomal_slippage" || key == "trans_splicing";
}

Attributes toQualifiers(const Attributes& attributes) {
    Attributes qualifiers;
    for (const auto& [key, value] : attributes) {
        const auto* spelling = std::ranges::find(spellings, key, [](const auto& pair) { return pair.first; });
        if (spelling != std::end(spellings) && !(key == "Note" && looksLikePair(value)))
            qualifiers.emplace_back(spelling->second, value);
        else if (std::ranges::count(plainQualifiers, key) > 0 || (isFlag(key) && value == "true"))
            qualifiers.emplace_back(key, value);
        else
            qualifiers.emplace_back("note", percentEncoded(key, " =") + '=' + value);
    }
    return qualifiers;
}

Attributes fromQualifiers(Attributes qualifiers, bool writtenByUs) {
    for (auto& [key, value] : qualifiers) {
        const auto* spelling = std::ranges::find(spellings, key, [](const auto& pair) { return pair.second; });
        if (writtenByUs && key == "note" && looksLikePair(value)) {
            key = percentDecoded(std::string_view(value).substr(0, value.find('=')));
            value.erase(0, value.find('=') + 1);
        } else if (spelling != std::end(spellings)) {
            key = spelling->first;
        }
    }
    return qualifiers;
}

std::string_view featureKey(const Transcript& transcript) {
    if (!transcript.cds.empty())
        return "mRNA";
    for (const std::string_view key : {"mRNA", "tRNA", "rRNA", "tmRNA", "ncRNA"})
        if (transcript.type == key)
            return key;
    return "misc_RNA";
}

std::string_view typeOfKey(std::string_view key) {
    return key == "misc_RNA" ? "transcript" : key;
}

} // namespace gw::insdc
