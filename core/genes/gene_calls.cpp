#include "core/genes/gene_calls.h"

#include "core/annotation/transcript.h"
#include "core/genes/scorer.h"

#include <fmt/core.h>

#include <numeric>

namespace gw {
namespace {

/// Less coding sequence than this, at the end of a sequence, is no evidence of a gene.
constexpr Position shortestPartialGene = 30;

bool isScrap(const Transcript& transcript) {
    return (transcript.lacksStart || transcript.lacksStop) && totalLength(transcript.cds) < shortestPartialGene;
}

/// Real genes do share a few bases, most often around their stops.
bool shadowEachOther(const Transcript& first, const Transcript& second) {
    return 3 * countSharedBases(first.cds, second.cds) > std::min(totalLength(first.cds), totalLength(second.cds));
}

} // namespace

LengthScores calibratedLengths(const GeneModel& model) {
    LengthScores lengths = model.scorer->lengths();
    const auto add = [&](Segment segment, float bias) {
        const int last = LengthScores::entry(segment, LengthScores::longestExon);
        for (int entry = LengthScores::entry(segment, 0); entry <= last; ++entry)
            lengths.table[entry] += bias;
    };
    const float geneEnd = model.calibration.geneBias / 2;
    add(Segment::SingleExon, 2 * geneEnd);
    add(Segment::FirstExon, geneEnd);
    add(Segment::LastExon, geneEnd);
    add(Segment::Intron, model.calibration.intronBias);
    lengths.table[LengthScores::cutExon] += geneEnd;
    lengths.table[LengthScores::cutIntron] += geneEnd;
    return lengths;
}

Gene toGene(const ParsedGene& parsed, Locus locus, Strand strand, const GeneModel& model) {
    Transcript transcript{.phase = parsed.phase,
                          .lacksStart = parsed.lacksStart,
                          .lacksStop = parsed.lacksStop,
                          .geneticCode = model.geneticCode};
    for (std::size_t exon = 0; exon < parsed.exons.size(); ++exon) {
        transcript.cds.push_back(onStrand(parsed.exons[exon], strand, locus.range.length()).shifted(locus.range.start));
        transcript.cdsPosteriors.push_back(static_cast<float>(model.calibration.exons(parsed.exonPosteriors[exon])));
    }
    if (strand == Strand::Minus) {
        std::ranges::reverse(transcript.cds);
        std::ranges::reverse(transcript.cdsPosteriors);
    }
    transcript.exons = transcript.cds;
    // The two calibrations are fitted apart, but a gene cannot be likelier than its weakest exon.
    transcript.posterior = std::min(static_cast<float>(model.calibration.genes(parsed.posterior)),
                                    std::ranges::min(transcript.cdsPosteriors));
    const Interval span = transcript.span();
    return {.source = "Genewright",
            .sequence = locus.sequence,
            .strand = strand,
            .span = span,
            .transcripts = {std::move(transcript)}};
}

double confidence(const Gene& gene) {
    const std::vector<float>& posteriors = gene.transcripts.front().cdsPosteriors;
    return std::accumulate(posteriors.begin(), posteriors.end(), 0.0) / static_cast<double>(posteriors.size());
}

void selectGenes(std::vector<Gene>& genes, const std::function<bool(const Gene&)>& isProtected) {
    const auto stays = [&](const Gene& gene) { return isProtected && isProtected(gene); };
    std::erase_if(genes, [&](const Gene& gene) { return !stays(gene) && isScrap(gene.transcripts.front()); });
    sortByPosition(genes);

    const auto weight = [&](const Gene& gene) {
        return std::pair(stays(gene),
                         confidence(gene) * static_cast<double>(totalLength(gene.transcripts.front().cds)));
    };
    std::vector<bool> shadowed(genes.size());
    for (std::size_t first = 0; first < genes.size(); ++first) {
        for (std::size_t second = first + 1; second < genes.size(); ++second) {
            if (genes[second].sequence != genes[first].sequence || !genes[second].span.overlaps(genes[first].span))
                break;
            if (shadowEachOther(genes[first].transcripts.front(), genes[second].transcripts.front()))
                shadowed[weight(genes[first]) < weight(genes[second]) ? first : second] = true;
        }
    }
    std::vector<Gene> kept;
    for (std::size_t index = 0; index < genes.size(); ++index)
        if (!shadowed[index] || stays(genes[index]))
            kept.push_back(std::move(genes[index]));
    genes = std::move(kept);
}

void nameGenes(std::vector<Gene>& genes) {
    for (std::size_t index = 0; index < genes.size(); ++index) {
        genes[index].id = fmt::format("g{}", index + 1);
        genes[index].transcripts.front().id = genes[index].id + ".t1";
    }
}

} // namespace gw
