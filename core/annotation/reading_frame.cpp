#include "core/annotation/reading_frame.h"

#include "core/annotation/transcript.h"
#include "core/seq/genetic_code.h"

namespace gw {

bool codeToFirstStop(const Genome& genome, const Gene& gene, Transcript& transcript, Position offset) {
    transcript.cds = genomicPieces(transcript.exons, gene.strand, {offset, totalLength(transcript.exons)});
    const std::size_t stop = translation(genome, gene, transcript).find('*');
    if (stop == std::string::npos) {
        const Interval inner = genome.whole(gene.sequence).range.padded(-3);
        transcript.lacksStop |=
            gene.strand == Strand::Plus ? transcript.span().end > inner.end : transcript.span().start < inner.start;
        return false;
    }
    transcript.cds =
        genomicPieces(transcript.cds, gene.strand, {0, transcript.phase + 3 * static_cast<Position>(stop + 1)});
    transcript.lacksStop = false;
    return true;
}

bool codeLongestOrf(const Genome& genome, const Gene& gene, Transcript& transcript) {
    const std::string letters = splicedLetters(genome, gene, transcript.exons);
    Interval best;
    for (std::size_t frame = 0; frame < 3 && frame < letters.size(); ++frame) {
        const std::string aminoAcids =
            GeneticCode::byId(transcript.geneticCode).translate(std::string_view(letters).substr(frame));
        for (std::size_t start = aminoAcids.find('M'), end = 0; start != std::string::npos;
             start = aminoAcids.find('M', end)) {
            end = std::min(aminoAcids.find('*', start), aminoAcids.size() - 1) + 1;
            const Interval orf{static_cast<Position>(frame + 3 * start), static_cast<Position>(frame + 3 * end)};
            best = orf.length() > best.length() ? orf : best;
        }
    }
    if (best.empty())
        return false;
    transcript.phase = 0;
    transcript.lacksStart = false;
    codeToFirstStop(genome, gene, transcript, best.start);
    return true;
}

} // namespace gw
