#include "core/io/bed.h"

#include "core/annotation/transcript.h"
#include "core/io/draft.h"
#include "core/io/evidence_tidy.h"
#include "core/io/gene_writers.h"
#include "core/io/row_reader.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace gw {
namespace {

struct BedRow {
    SequenceId sequence = 0;
    Feature feature;
    Interval thick;
    std::int64_t line = 0;
};

std::vector<Interval> parseBlocks(const RowReader& row, Interval range, const InputFile& file) {
    std::vector<Interval> blocks;
    for (std::string_view sizes = row[10], starts = row[11]; !sizes.empty() || !starts.empty();) {
        const auto size = parseInteger(trimmed(takeUntil(sizes, ','))),
                   start = parseInteger(trimmed(takeUntil(starts, ',')));
        if (!size || !start)
            file.fail("the lists of block sizes and block starts do not match; is the row cut short?");
        blocks.push_back(Interval{*start, *start + *size}.shifted(range.start));
        if (blocks.back().empty() || !range.contains(blocks.back()))
            file.fail(fmt::format("block {} is empty or lies outside the feature", blocks.size()));
    }
    if (std::ssize(blocks) != row.integer(9))
        file.fail(fmt::format("the row promises {} blocks and lists {}", row[9], blocks.size()));
    if (spanOf(blocks = merged(std::move(blocks))) != range)
        file.fail("the blocks do not reach the ends of the feature; is the row cut short?");
    return blocks;
}

std::vector<BedRow> readRows(InputFile& file, ReadContext& context) {
    std::vector<BedRow> rows;
    for (RowReader row(file, context, 3); row.next();) {
        Locus locus = row.locus(0);
        if (locus.range.empty()) // An insertion point is shown on the base before it.
            locus.range = {std::max<Position>(locus.range.end - 1, 0), std::max<Position>(locus.range.end, 1)};
        const std::string name(row[3] == "." ? "" : row[3]);
        const std::string what = name.empty() ? "this feature" : name;
        if (row.size() >= 12 && parseInteger(row[9]) > 0 && !startsIgnoringCase(name, "junc"))
            context.requireFit(locus, what, file.lineNumber());
        if (!context.admits(locus, what, file.lineNumber()))
            continue;
        BedRow& bed = rows.emplace_back(BedRow{
            locus.sequence, {locus.range, parseStrand(row[5]), name, "", parseFloat(row[4])}, {}, file.lineNumber()});
        if (row.size() >= 12 && parseInteger(row[6]) && parseInteger(row[7]) && parseInteger(row[9]) > 0) {
            bed.feature.blocks = parseBlocks(row, locus.range, file);
            bed.thick = {row.integer(6), row.integer(7)};
        }
    }
    return rows;
}

bool areAnchoredJunctions(const std::vector<BedRow>& rows, const std::string& fileName) {
    const bool named = lowerCase(std::filesystem::path(fileName).filename().string()).find("junc") != std::string::npos;
    return std::ranges::all_of(rows, [&](const BedRow& row) {
        return row.feature.blocks.size() == 2 && (named || startsIgnoringCase(row.feature.name, "junc"));
    });
}

bool areIntrons(const std::vector<BedRow>& rows, const Genome* genome) {
    const std::size_t step = rows.size() / 200 + 1;
    std::size_t tried = 0, spliced = 0;
    for (std::size_t index = 0; genome && index < rows.size(); index += step, ++tried)
        spliced += rows[index].feature.blocks.empty() &&
                   splicingStrand(*genome, {rows[index].sequence, rows[index].feature.range});
    return spliced > 1 && 10 * spliced >= 8 * tried;
}

/// Converters that know no CDS draw whole transcripts thick.
bool isThickMeaningless(const std::vector<BedRow>& rows) {
    const auto wholeCodons =
        std::ranges::count_if(rows, [](const BedRow& row) { return totalLength(row.feature.blocks) % 3 == 0; });
    return rows.size() >= 10 && 10 * wholeCodons < 6 * std::ssize(rows) &&
           std::ranges::all_of(rows, [](const BedRow& row) { return row.thick == row.feature.range; });
}

DraftGene draftOf(const BedRow& row, bool mayCode) {
    DraftTranscript draft{.transcript = {.id = row.feature.name, .exons = row.feature.blocks}, .line = row.line};
    for (const Interval piece : clipped(row.feature.blocks, mayCode ? row.thick : Interval()))
        draft.codingRows.push_back({piece});
    draft.transcript.type = draft.codingRows.empty() ? "transcript" : "mRNA";
    return {{.sequence = row.sequence, .strand = *row.feature.strand}, row.line, {std::move(draft)}};
}

} // namespace

Annotation readBed(InputFile& file, ReadContext& context) {
    std::vector<BedRow> rows = readRows(file, context), transcripts;
    Annotation annotation;
    if (const bool anchored = areAnchoredJunctions(rows, file.name()); anchored || areIntrons(rows, context.genome())) {
        for (const auto& [sequence, feature, thick, line] : rows)
            annotation.on(TrackKind::Junctions, sequence)
                .junctions.push_back({anchored ? introns(feature.blocks).front() : feature.range, feature.strand,
                                      readCount(feature.score)});
        return annotation;
    }
    for (BedRow& row : rows) {
        const bool hasBlocks = !row.feature.blocks.empty();
        if (hasBlocks && !row.feature.strand)
            context.warn(
                row.line, "no strand",
                fmt::format("{} has no strand, so it is shown as a feature and cannot be edited", row.feature.name),
                Locus{row.sequence, row.feature.range});
        if (hasBlocks && row.feature.strand)
            transcripts.push_back(std::move(row));
        else
            annotation.on(TrackKind::Features, row.sequence).features.push_back(std::move(row.feature));
    }
    const bool mayCode = !isThickMeaningless(transcripts);
    if (!mayCode)
        context.warn(0, "no CDS",
                     "every row is thick from end to end and most are out of frame, so all were read as non-coding");
    annotation.genes = finishGenes(
        transcripts.size(), [&](std::size_t index, ReadLog&) { return draftOf(transcripts[index], mayCode); },
        {.statesPhases = false}, context);
    return annotation;
}

Annotation readStarJunctions(InputFile& file, ReadContext& context) {
    Annotation annotation;
    for (RowReader row(file, context, 9); row.next();) {
        const Locus locus = row.locus(1);
        if (locus.range.empty())
            file.fail("the junction has no bases");
        if (!context.admits(locus, "this junction", file.lineNumber()))
            continue;
        const auto reads = static_cast<float>(row.integer(6) + row.integer(7));
        annotation.on(TrackKind::Junctions, locus.sequence)
            .junctions.push_back({locus.range, row[3] == "2" ? Strand::Minus : parseStrand(row[3]), readCount(reads)});
    }
    return annotation;
}

void writeBed12(std::ostream& out, const Genome& genome, std::span<const Gene> genes) {
    for (const Gene& gene : genes) {
        for (const Transcript& transcript : gene.transcripts) {
            const Interval span = transcript.span();
            const Interval thick = transcript.cds.empty() ? Interval{span.start, span.start} : spanOf(transcript.cds);
            std::vector<Position> sizes, starts;
            for (const Interval exon : transcript.exons) {
                sizes.push_back(exon.length());
                starts.push_back(exon.start - span.start);
            }
            out << fmt::format("{}\t{}\t{}\t{}\t{:.0f}\t{}\t{}\t{}\t0\t{}\t{},\t{},\n", genome.info(gene.sequence).name,
                               span.start, span.end, tableCell(oneWord(transcript.id)),
                               1000 * transcript.posterior.value_or(0), strandSign(gene.strand), thick.start, thick.end,
                               sizes.size(), fmt::join(sizes, ","), fmt::join(starts, ","));
        }
    }
}

} // namespace gw
