#include "core/annotation/identity.h"
#include "core/annotation/parts.h"
#include "core/annotation/transcript.h"
#include "core/io/gene_writers.h"
#include "core/io/model_attributes.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace gw {
namespace {

struct OutputRow {
    Part part;
    std::optional<float> score;
    std::optional<int> phase;
    std::vector<std::string_view> parents;
};

Attributes named(const Attributes& names, const Attributes& others) {
    return joinAttributes({names, others});
}

/// Every part of a transcript, with all that CDS rows say.
std::vector<OutputRow> partRows(const Transcript& transcript, Strand strand) {
    const std::vector<int> phases = cdsPhases(transcript, strand);
    std::size_t coding = 0;
    std::vector<OutputRow> rows;
    for (Part& part : allParts(transcript, strand)) {
        OutputRow& row = rows.emplace_back(OutputRow{.part = std::move(part), .parents = {transcript.id}});
        if (row.part.type != part::cds)
            continue;
        row.part.attributes =
            joinAttributes({transcript.cdsAttributes, row.part.attributes, translationAttributes(transcript, strand),
                            partialAttributes(transcript, strand)});
        if (coding < transcript.cdsPosteriors.size())
            row.score = transcript.cdsPosteriors[coding];
        row.phase = phases[coding++];
    }
    return rows;
}

void writeRow(std::ostream& out, const Genome& genome, const Gene& gene, const OutputRow& row,
              std::string_view column9) {

    out << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", gffSequenceName(genome.info(gene.sequence).name),
                       gene.source.empty() ? "." : percentEncoded(gene.source, ""), percentEncoded(row.part.type, ""),
                       row.part.range.start + 1, row.part.range.end,
                       row.score ? fmt::format("{:.4g}", *row.score) : ".", strandSign(gene.strand),
                       row.phase ? std::to_string(*row.phase) : ".", column9);
}

/// Also escapes the blanks and quotes at either end, which readers would drop.
std::string gff3Text(std::string_view text) {
    const bool fragile = trimmed(text) != text || text.starts_with('"') || text.starts_with('#');
    return percentEncoded(text, fragile ? ";=&, \"#" : ";=&,");
}

std::string gff3Column(const OutputRow& row) {
    std::vector<std::pair<std::string_view, std::string>> lists;
    const auto add = [&](std::string_view key, std::string_view value) {
        const auto list = std::ranges::find(lists, key, &decltype(lists)::value_type::first);
        if (list == lists.end())
            lists.emplace_back(key, gff3Text(value));
        else
            list->second += ',' + gff3Text(value);
    };
    if (const std::string_view id = attribute(row.part.attributes, "ID"); !id.empty())
        add("ID", id);
    for (const std::string_view parent : row.parents)
        add("Parent", parent);
    for (const auto& [key, value] : row.part.attributes)
        if (key != "ID" && key != "Parent" && !value.empty())
            add(key, value);
    std::string column;
    for (const auto& [key, values] : lists)
        column.append(column.empty() ? "" : ";").append(gff3Text(key)).append("=").append(values);
    return column;
}

/// GFF3 gives an ID to one feature. A row that isoforms share is written once, with all its parents; where they have
/// come to differ, the later ones are renamed.
void addPartRows(std::vector<OutputRow>& rows, const Transcript& transcript, Strand strand, IdPool& ids) {
    const std::size_t earlier = rows.size();
    std::unordered_map<std::string, std::string> renamed;
    for (OutputRow& row : partRows(transcript, strand)) {
        const std::string& type = row.part.type;
        if (row.part.attributes.empty() &&
            (type == part::startCodon || type == part::stopCodon || type == part::intron))
            continue;
        if (const std::string id(attribute(row.part.attributes, "ID")); !id.empty()) {
            const bool alone =
                type != part::cds || transcript.cds.size() == 1 || attribute(transcript.cdsAttributes, "ID").empty();
            const auto twin = std::find_if(rows.begin(), rows.begin() + earlier, [&](const OutputRow& other) {
                return other.part == row.part && other.phase == row.phase && other.score == row.score;
            });
            if (alone && twin != rows.begin() + earlier) {
                row.parents.insert(row.parents.begin(), twin->parents.begin(), twin->parents.end());
                twin->part.type.clear();
            } else {
                std::string& unique = renamed[type + id];
                unique = unique.empty() || type == part::exon ? ids.claim(id) : unique;
                setAttribute(row.part.attributes, "ID", unique);
            }
        }
        rows.push_back(std::move(row));
    }
}

std::string gtfColumn(const Attributes& attributes) {
    std::string column;
    for (const auto& [key, value] : attributes)
        column += fmt::format("{}{} \"{}\";", column.empty() ? "" : " ", percentEncoded(key, "\"; =#"),
                              percentEncoded(value, "\";\\"));
    return column;
}

/// GTF has codon rows only where the codons are real, and keeps the stop out of the CDS.
std::vector<OutputRow> gtfPartRows(const Genome& genome, const Gene& gene, const Transcript& transcript) {
    const std::string aminoAcids = translation(genome, gene, transcript);
    const Position length = totalLength(transcript.cds);
    const bool stops = !transcript.lacksStop && aminoAcids.size() > 1 && aminoAcids.back() == '*' &&
                       (length - transcript.phase) % 3 == 0;
    const bool starts = protein(genome, gene, transcript).starts_with('M');
    const std::vector<Interval> coding = genomicPieces(transcript.cds, gene.strand, {0, stops ? length - 3 : length});

    std::vector<OutputRow> rows;
    for (OutputRow& row : partRows(transcript, gene.strand)) {
        const std::string& type = row.part.type;
        Interval& range = row.part.range;
        if (type == part::cds)
            range = range.clippedTo(spanOf(coding));
        if ((type == part::startCodon && starts) || (type == part::stopCodon && stops)) {
            const Position first = gene.strand == Strand::Plus ? range.start : range.end - 1;
            const Position from = type == part::startCodon ? 0 : length - 3;
            row.phase = static_cast<int>((from + 3 - *splicedOffset(transcript.cds, gene.strand, first)) % 3);
        } else if (type == part::startCodon || type == part::stopCodon || range.empty() ||
                   (type == part::intron && row.part.attributes.empty())) {
            continue;
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

} // namespace

std::string gffSequenceName(std::string_view name) {
    return percentEncoded(name, name.starts_with('#') ? " >#" : " >");
}

void writeGff3(std::ostream& out, const Genome& genome, std::span<const Gene> genes) {
    out << "##gff-version 3\n#!" << writtenByUs << '\n';
    IdPool ids;
    std::optional<SequenceId> previous;
    for (const Gene& gene : genes) {
        ids.reserve(gene.id);
        for (const Transcript& transcript : gene.transcripts)
            ids.reserve(transcript.id);
        if (const SequenceInfo& info = genome.info(gene.sequence);
            std::exchange(previous, gene.sequence) != gene.sequence)
            out << fmt::format("##sequence-region {} 1 {}\n", gffSequenceName(info.name), info.length);
    }
    for (const Gene& gene : genes) {
        std::vector<OutputRow> rows{
            {{gene.type, gene.span, named({{"ID", gene.id}, {"Name", gene.name}}, attributesWithStatus(gene))}}};
        for (const Transcript& transcript : gene.transcripts) {
            const Attributes attributes =
                named({{"ID", transcript.id}, {"Name", transcript.name}}, transcript.attributes);
            rows.push_back({{transcript.type, transcript.span(), attributes}, transcript.posterior, {}, {gene.id}});
            addPartRows(rows, transcript, gene.strand, ids);
        }
        for (const OutputRow& row : rows)
            if (!row.part.type.empty())
                writeRow(out, genome, gene, row, gff3Column(row));
        out << "###\n";
    }
}

void writeGtf(std::ostream& out, const Genome& genome, std::span<const Gene> genes) {
    out << "#gtf-version 2.2\n#!" << writtenByUs << '\n';
    const std::string typeKey(featureTypeKey);
    for (const Gene& gene : genes) {
        const auto write = [&](const OutputRow& row, const std::string& transcriptId) {
            writeRow(out, genome, gene, row,
                     gtfColumn(named({{"gene_id", gene.id}, {"transcript_id", transcriptId}, {"gene_name", gene.name}},
                                     row.part.attributes)));
        };
        const std::string geneType = gene.type == "gene" ? "" : gene.type;
        write({{"gene", gene.span, named({{typeKey, geneType}}, attributesWithStatus(gene))}}, {});
        for (const Transcript& transcript : gene.transcripts) {
            const bool usual = transcript.type == (transcript.cds.empty() ? "transcript" : "mRNA");
            const Attributes attributes = named(
                {{"transcript_name", transcript.name}, {typeKey, usual ? "" : transcript.type}}, transcript.attributes);
            write({{"transcript", transcript.span(), attributes}, transcript.posterior}, transcript.id);
            for (const OutputRow& row : gtfPartRows(genome, gene, transcript))
                write(row, transcript.id);
        }
    }
}

} // namespace gw
