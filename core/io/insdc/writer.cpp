#include "core/annotation/transcript.h"
#include "core/io/gene_writers.h"
#include "core/io/insdc/location.h"
#include "core/io/insdc/qualifiers.h"
#include "core/io/model_attributes.h"
#include "core/io/text.h"

#include <fmt/core.h>

namespace gw {
namespace {

struct OutputFeature {
    std::string_view key;
    std::vector<Interval> pieces;
    std::pair<bool, bool> open; ///< Left and right.
    Attributes qualifiers;
};

/// An mRNA or a gene is open at an end where a partial CDS reaches it.
std::pair<bool, bool> openAt(Interval span, const Transcript& transcript, Strand strand) {
    if (transcript.cds.empty())
        return {};
    const auto [left, right] = openEnds(transcript, strand);
    return {left && spanOf(transcript.cds).start == span.start, right && spanOf(transcript.cds).end == span.end};
}

std::vector<OutputFeature> featuresOf(const Genome& genome, const Gene& gene, bool withTranslation) {
    const std::string locusTag(attribute(gene.attributes, "locus_tag"));
    const std::string typeKey(featureTypeKey);
    const auto qualifiers = [&](const Attributes& own, const Attributes& attributes) {
        return joinAttributes({{{"gene", gene.name}, {"locus_tag", locusTag.empty() ? gene.id : locusTag}},
                               own,
                               insdc::toQualifiers(joinAttributes({attributes}))});
    };
    std::vector<OutputFeature> features{
        {"gene",
         {gene.span},
         {},
         qualifiers({}, joinAttributes(
                            {{{"ID", locusTag.empty() ? "" : gene.id}, {typeKey, gene.type == "gene" ? "" : gene.type}},
                             attributesWithStatus(gene)}))}};
    for (const Transcript& transcript : gene.transcripts) {
        const auto [left, right] = openAt(gene.span, transcript, gene.strand);
        features.front().open = {features.front().open.first || left, features.front().open.second || right};

        const std::string_view key = insdc::featureKey(transcript);
        const std::string type = transcript.type == insdc::typeOfKey(key) ? "" : transcript.type;
        features.push_back(
            {key, transcript.exons, openAt(transcript.span(), transcript, gene.strand),
             qualifiers({{"transcript_id", transcript.id}},
                        joinAttributes({{{"Name", transcript.name}, {typeKey, type}}, transcript.attributes}))});
        if (transcript.cds.empty())
            continue;
        const Attributes frame = joinAttributes(
            {{{"codon_start", std::to_string(transcript.phase + 1)}}, translationAttributes(transcript, gene.strand)});
        features.push_back(
            {"CDS", transcript.cds, openEnds(transcript, gene.strand), qualifiers(frame, transcript.cdsAttributes)});
        if (withTranslation)
            features.back().qualifiers.emplace_back("translation", protein(genome, gene, transcript));
    }
    return features;
}

/// Breaks after a `separator` where it can; a blank at a break is dropped, since readers put one back. With no
/// separator it breaks anywhere.
void writeWrapped(std::ostream& out, std::string_view key, std::string_view text, std::optional<char> separator) {
    constexpr std::size_t width = 58;
    do {
        std::size_t cut = text.size();
        if (cut > width && !separator) {
            cut = width;
        } else if (cut > width) {
            const auto breaksAt = [&](std::size_t at) {
                return text[at] == separator && text[at - 1] != ' ' && text[at + 1] != ' ';
            };
            for (std::size_t at = 1; at + 1 < text.size() && (at < width || cut == text.size()); ++at)
                cut = breaksAt(at) ? at + 1 : cut;
        }
        out << fmt::format("     {:<16}{}\n", std::exchange(key, {}), trimmed(text.substr(0, cut)));
        text.remove_prefix(cut);
    } while (!text.empty());
}

void writeFeature(std::ostream& out, const OutputFeature& feature, Strand strand) {
    writeWrapped(out, feature.key, formatInsdcLocation(feature.pieces, strand, feature.open.first, feature.open.second),
                 ',');
    for (const auto& [key, value] : feature.qualifiers) {
        std::string text = '/' + key;
        if (isOneOf(key, {"codon_start", "transl_table", "transl_except"})) {
            text += '=' + value;
        } else if (!insdc::isFlag(key)) {
            text += "=\"";
            for (const char letter : oneLine(value))
                text.append(letter == '"' ? 2 : 1, letter);
            text += '"';
        }
        writeWrapped(out, {}, text, key == "translation" ? std::nullopt : std::optional(' '));
    }
}

void writeBases(std::ostream& out, const Genome& genome, SequenceId sequence) {
    const Interval whole = genome.whole(sequence).range;
    for (Interval window{0, 60'000}; window.overlaps(whole); window = window.shifted(window.length())) {
        const std::string letters = lowerCase(genome.letters({sequence, window.clippedTo(whole)}));
        std::string text;
        for (Position at = 0; at < std::ssize(letters); at += 10) {
            if (at % 60 == 0)
                text += fmt::format("\n{:>9}", window.start + at + 1);
            text.append(" ").append(letters, at, 10);
        }
        out << text;
    }
}

} // namespace

void writeGenBank(std::ostream& out, const Genome& genome, std::span<const Gene> genes) {
    auto gene = genes.begin();
    for (SequenceId sequence = 0; sequence < std::ssize(genome.sequences()); ++sequence) {
        const SequenceInfo& info = genome.info(sequence);
        out << fmt::format("LOCUS       {0:<16} {1:>11} bp    DNA     linear   UNK 01-JAN-1980\nDEFINITION  {2}\n"
                           "ACCESSION   {0}\nVERSION     {0}\nKEYWORDS    .\nSOURCE      .\n  ORGANISM  .\n"
                           "            .\nCOMMENT     {3}\nFEATURES             Location/Qualifiers\n",
                           info.name, info.length, info.description.empty() ? "." : oneLine(info.description),
                           writtenByUs);
        writeFeature(out, {"source", {{0, info.length}}, {}, {{"mol_type", "genomic DNA"}}}, Strand::Plus);
        for (; gene != genes.end() && gene->sequence == sequence; ++gene)
            for (const OutputFeature& feature : featuresOf(genome, *gene, true))
                writeFeature(out, feature, gene->strand);
        out << "ORIGIN";
        writeBases(out, genome, sequence);
        out << "\n//\n";
    }
}

void writeFeatureTable(std::ostream& out, const Genome& genome, std::span<const Gene> genes) {
    std::optional<SequenceId> previous;
    for (const Gene& gene : genes) {
        if (std::exchange(previous, gene.sequence) != gene.sequence)
            out << ">Feature " << genome.info(gene.sequence).name << '\n';
        const bool plus = gene.strand == Strand::Plus;
        for (auto& [key, pieces, open, qualifiers] : featuresOf(genome, gene, false)) {
            if (!plus) {
                std::ranges::reverse(pieces);
                std::swap(open.first, open.second);
            }
            for (const Interval& piece : pieces) {
                const bool first = &piece == &pieces.front(), last = &piece == &pieces.back();
                out << fmt::format("{}{}\t{}{}{}{}\n", first && open.first ? "<" : "",
                                   plus ? piece.start + 1 : piece.end, last && open.second ? ">" : "",
                                   plus ? piece.end : piece.start + 1, first ? "\t" : "", first ? key : "");
            }
            for (const auto& [name, value] : qualifiers)
                out << "\t\t\t" << name << (insdc::isFlag(name) ? "" : '\t' + tableCell(value)) << '\n';
        }
    }
}

} // namespace gw
