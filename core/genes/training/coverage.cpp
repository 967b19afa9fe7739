#include "core/genes/training/coverage.h"

#include "core/annotation/transcript.h"

namespace gw {
namespace {

/// Keeps an unlabelled stretch from touching a known gene, whose end it would put in doubt.
constexpr Position clearance = 3;

} // namespace

GeneCoverage::GeneCoverage(std::span<const Gene> genes) {
    for (const Gene& gene : genes)
        m_spans[{gene.sequence, gene.strand}].push_back(gene.span.padded(clearance));
    for (auto& entry : m_spans)
        entry.second = merged(std::move(entry.second));
}

std::span<const Interval> GeneCoverage::overlapping(const Gene& gene) const {
    const auto spans = m_spans.find({gene.sequence, gene.strand});
    if (spans == m_spans.end())
        return {};
    return {std::ranges::upper_bound(spans->second, gene.span.start, {}, &Interval::end),
            std::ranges::lower_bound(spans->second, gene.span.end, {}, &Interval::start)};
}

bool GeneCoverage::touches(const Gene& gene) const {
    return !overlapping(gene).empty();
}

std::vector<Label> GeneCoverage::unlabelledPartsOf(const Gene& gene) const {
    std::vector<Label> parts;
    Interval part = gene.span;
    for (const Interval known : overlapping(gene)) {
        if (part.start < known.start)
            parts.push_back({{gene.sequence, {part.start, known.start}}, gene.strand});
        part.start = known.end;
    }
    if (!part.empty())
        parts.push_back({{gene.sequence, part}, gene.strand});
    return parts;
}

std::span<const Gene> genesStartingIn(Locus locus, std::span<const Gene> genes) {
    const auto firstFrom = [&](Position start) {
        return std::ranges::lower_bound(genes, Locus{locus.sequence, {start}}, {}, &Gene::locus);
    };
    return {firstFrom(locus.range.start), firstFrom(locus.range.end)};
}

std::vector<Locus> nearGenes(std::span<const Locus> loci, std::span<const Gene> genes, Position flank) {
    std::vector<Locus> near;
    for (const Locus& locus : loci) {
        std::vector<Interval> spans;
        for (const Gene& gene : genesStartingIn(locus, genes))
            spans.push_back(gene.span.padded(flank).clippedTo(locus.range));
        for (const Interval span : merged(std::move(spans)))
            near.push_back({locus.sequence, span});
    }
    return near;
}

} // namespace gw
