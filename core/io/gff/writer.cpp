#include "core/annotation/identity.h"
#include "core/annotation/parts.h"
#include "core/annotation/transcript.h"
#include "core/base/parallel.h"
#include "core/io/gene_writers.h"
#include "core/io/model_attributes.h"
#include "core/io/text.h"

#include <fmt/compile.h>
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

/// Columns 1 and 2, which all rows of a gene share.
std::string rowStart(const Genome& genome, const Gene& gene) {
    return gffSequenceName(genome.info(gene.sequence).name) + '\t' +
           (gene.source.empty() ? "." : percentEncoded(gene.source, ""));
}

void appendRow(std::string& text, std::string_view start, Strand strand, const OutputRow& row,
               std::string_view column9) {
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n"), start,
                   percentEncoded(row.part.type, ""), row.part.range.start + 1, row.part.range.end,
                   row.score ? fmt::format("{:.4g}", *row.score) : ".", strandSign(strand),
                   row.phase ? static_cast<char>('0' + *row.phase) : '.', column9);
}

/// Writes what `append` makes of each gene, in order, but makes it on all cores.
void writeEach(std::ostream& out, std::span<const Gene> genes,
               const std::function<void(std::string&, const Gene&)>& append) {
    constexpr std::size_t genesInRun = 64, mostRuns = 64;
    while (!genes.empty()) {
        const std::span<const Gene> batch = genes.first(std::min(genes.size(), genesInRun * mostRuns));
        std::vector<std::string> runs((batch.size() + genesInRun - 1) / genesInRun);
        parallelFor(runs.size(), [&](std::size_t run, std::size_t) {
            for (std::size_t at = run * genesInRun; at < std::min(batch.size(), (run + 1) * genesInRun); ++at)
                append(runs[run], batch[at]);
        });
        for (const std::string& run : runs)
            out << run;
        genes = genes.subspan(batch.size());
    }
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

std::vector<OutputRow> gff3Rows(const Gene& gene, IdPool& ids) {
    std::vector<OutputRow> rows{
        {{gene.type, gene.span, named({{"ID", gene.id}, {"Name", gene.name}}, attributesWithStatus(gene))}}};
    for (const Transcript& transcript : gene.transcripts) {
        const Attributes attributes = named({{"ID", transcript.id}, {"Name", transcript.name}}, transcript.attributes);
        rows.push_back({{transcript.type, transcript.span(), attributes}, transcript.posterior, {}, {gene.id}});
        addPartRows(rows, transcript, gene.strand, ids);
    }
    return rows;
}

bool namesItsParts(const Gene& gene) {
    const auto hasId = [](const Attributes& attributes) { return !attribute(attributes, "ID").empty(); };
    return std::ranges::any_of(gene.transcripts, [&](const Transcript& transcript) {
        return hasId(transcript.cdsAttributes) || std::ranges::any_of(transcript.parts, hasId, &Part::attributes);
    });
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
    // Parts claim their IDs in the order of the file, so the rows of genes that have any are made first, on one thread.
    constexpr std::size_t genesAtOnce = 4096;
    while (!genes.empty()) {
        const std::span<const Gene> some = genes.first(std::min(genes.size(), genesAtOnce));
        std::vector<std::vector<OutputRow>> claimed(some.size());
        for (std::size_t at = 0; at < some.size(); ++at)
            if (namesItsParts(some[at]))
                claimed[at] = gff3Rows(some[at], ids);
        writeEach(out, some, [&](std::string& text, const Gene& gene) {
            const std::string start = rowStart(genome, gene);
            std::vector<OutputRow>& made = claimed[&gene - some.data()];
            IdPool unused;
            for (const OutputRow& row : made.empty() ? gff3Rows(gene, unused) : std::move(made))
                if (!row.part.type.empty())
                    appendRow(text, start, gene.strand, row, gff3Column(row));
            text += "###\n";
        });
        genes = genes.subspan(some.size());
    }
}

void writeGtf(std::ostream& out, const Genome& genome, std::span<const Gene> genes) {
    out << "#gtf-version 2.2\n#!" << writtenByUs << '\n';
    const std::string typeKey(featureTypeKey);
    writeEach(out, genes, [&](std::string& text, const Gene& gene) {
        const std::string start = rowStart(genome, gene);
        const auto write = [&](const OutputRow& row, const std::string& transcriptId) {
            appendRow(text, start, gene.strand, row,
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
    });
}

} // namespace gw
