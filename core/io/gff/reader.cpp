#include "core/io/gff/reader.h"

#include "core/annotation/transcript.h"
#include "core/io/evidence_tidy.h"
#include "core/io/gff/attributes.h"
#include "core/io/gff/drafts.h"
#include "core/io/model_attributes.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <set>

namespace gw::gff {
namespace {

/// Rows that stand for a whole sequence.
bool isLandmark(const Row& row) {
    return row.range.start == 0 &&
           isOneOf(row.type, {"region", "chromosome", "contig", "supercontig", "scaffold", "source", "databank_entry"});
}

void placeRows(Table& table, ReadContext& context) {
    for (Row& row : table.rows)
        row.sequence = context.sequence(row.sequenceName, row.line).value_or(-1);
}

/// NCBI writes a feature that crosses the origin of a circle as running past the end.
void dropRecordsAcrossOrigin(const Table& table, Hierarchy& hierarchy, ReadContext& context) {
    std::set<SequenceId> circles;
    for (const Row& row : table.rows)
        if (row.kind == Kind::Other && row.attributes.find("Is_circular=true") != std::string_view::npos)
            circles.insert(row.sequence);
    const auto crosses = [&](const auto& record) {
        const Row* row = record.head;
        if (!row || !circles.contains(row->sequence) || context.fits({row->sequence, row->range}))
            return false;
        context.warn(row->line, "across the origin", fmt::format("{} crosses the origin, and was skipped", row->id));
        return true;
    };
    std::erase_if(hierarchy.genes, crosses);
    std::erase_if(hierarchy.features, crosses);
}

void addEvidence(const FeatureRows& rows, Annotation& annotation, ReadContext& context) {
    const Row& row = *rows.head;
    Feature feature{.range = row.range, .strand = row.strand, .type = std::string(row.type), .score = row.score};
    for (const Row* block : rows.blocks) {
        feature.blocks.push_back(block->range);
        feature.range = feature.range.hull(block->range);
    }
    feature.blocks = merged(std::move(feature.blocks));
    feature.attributes = parseAttributes(row, false);
    if (!context.admits({row.sequence, feature.range}, fmt::format("this {}", row.type), row.line))
        return;

    const std::optional<float> count = parseFloat(attribute(feature.attributes, "mult"));
    if (row.kind == Kind::Intron) {
        const std::int64_t reads = readCount(count ? count : row.score);
        annotation.on(TrackKind::Junctions, row.sequence).junctions.push_back({row.range, row.strand, reads});
    } else if (isOneOf(row.type, {"ep", "exonpart"}) && count) {
        annotation.on(TrackKind::Signal, row.sequence)
            .signal.push_back({row.range, row.score > 0.F ? *row.score : *count});
    } else {
        feature.name = takeAttribute(feature.attributes, "Name");
        if (feature.name.empty())
            feature.name = row.id.empty() ? row.parents : row.id;
        annotation.on(TrackKind::Features, row.sequence).features.push_back(std::move(feature));
    }
}

} // namespace

Annotation readAnnotation(Table& table, ReadContext& context) {
    placeRows(table, context);
    const bool statesPhases = std::ranges::any_of(
        table.rows, [](const Row& row) { return row.kind == Kind::Cds && row.syntax != Syntax::Bare; });
    Hierarchy hierarchy = linkRows(table, context);
    dropRecordsAcrossOrigin(table, hierarchy, context);

    const auto draft = [&](std::size_t index, ReadLog& log) {
        return draftGene(hierarchy.genes[index], table.writtenByUs, log);
    };
    // Scoring one file against another takes each file's genes as it states them.
    const DraftRules rules{statesPhases, table.writtenByUs, context.genome() != nullptr};
    Annotation annotation{finishGenes(hierarchy.genes.size(), draft, rules, context)};
    for (const FeatureRows& rows : hierarchy.features)
        if (!isLandmark(*rows.head))
            addEvidence(rows, annotation, context);
    return annotation;
}

} // namespace gw::gff
