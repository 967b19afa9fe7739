#include "core/annotation/transcript.h"

#include "core/seq/genetic_code.h"

namespace gw {
namespace {

/// The index of the `rank`-th piece from the 5' end.
std::size_t indexFrom5(Pieces pieces, Strand strand, std::size_t rank) {
    return strand == Strand::Plus ? rank : pieces.size() - 1 - rank;
}

std::string translateRecoded(std::string_view letters, Strand strand, const Transcript& transcript) {
    const GeneticCode& code = GeneticCode::byId(transcript.geneticCode);
    std::string result = code.translate(letters);
    if (!transcript.lacksStop && letters.size() % 3 == 0 && !result.empty() &&
        code.canEnd(letters.substr(letters.size() - 3)))
        result.back() = '*';
    for (const Recoding& recoding : transcript.recodings) {
        const Position first = strand == Strand::Plus ? recoding.codon.start : recoding.codon.end - 1;
        const Position offset = splicedOffset(transcript.cds, strand, first).value_or(-1) - transcript.phase;
        if (offset < 0 || offset % 3 != 0)
            continue;
        const auto index = static_cast<std::size_t>(offset / 3);
        result.resize(std::max(result.size(), index + 1));
        result[index] = recoding.aminoAcid;
    }
    return result;
}

bool shareCodons(const Transcript& first, const Transcript& second, Strand strand) {
    const auto frame = [strand](Interval piece, int phase) {
        return (strand == Strand::Plus ? piece.start + phase : piece.end + 3 - phase) % 3;
    };
    const std::vector<int> firstPhases = cdsPhases(first, strand), secondPhases = cdsPhases(second, strand);
    for (std::size_t a = 0; a < first.cds.size(); ++a)
        for (std::size_t b = 0; b < second.cds.size(); ++b)
            if (first.cds[a].overlaps(second.cds[b]) &&
                frame(first.cds[a], firstPhases[a]) == frame(second.cds[b], secondPhases[b]))
                return true;
    return false;
}

bool codeAlike(const Transcript& first, const Transcript& second, Strand strand) {
    const Position shared = countSharedBases(first.cds, second.cds);
    return shared > 0 && (2 * shared > std::min(totalLength(first.cds), totalLength(second.cds)) ||
                          shareCodons(first, second, strand));
}

bool transcribeAlike(const Transcript& first, const Transcript& second) {
    return 2 * countSharedBases(first.exons, second.exons) >
           std::max(totalLength(first.exons), totalLength(second.exons));
}

} // namespace

Interval spanOf(Pieces pieces) {
    return {pieces.front().start, pieces.back().end};
}

Position totalLength(Pieces pieces) {
    Position total = 0;
    for (const Interval piece : pieces)
        total += piece.length();
    return total;
}

std::vector<Interval> introns(Pieces pieces) {
    std::vector<Interval> gaps;
    for (std::size_t index = 1; index < pieces.size(); ++index)
        if (pieces[index - 1].end < pieces[index].start)
            gaps.push_back({pieces[index - 1].end, pieces[index].start});
    return gaps;
}

std::vector<Interval> merged(std::vector<Interval> pieces) {
    std::ranges::sort(pieces);
    std::size_t count = 0;
    for (const Interval piece : pieces) {
        if (count > 0 && piece.start <= pieces[count - 1].end)
            pieces[count - 1] = pieces[count - 1].hull(piece);
        else
            pieces[count++] = piece;
    }
    pieces.resize(count);
    return pieces;
}

std::vector<Interval> clipped(Pieces pieces, Interval bounds) {
    std::vector<Interval> parts;
    for (const Interval piece : pieces)
        if (!bounds.empty() && piece.overlaps(bounds))
            parts.push_back(piece.clippedTo(bounds));
    return parts;
}

bool shareBases(Pieces first, Pieces second) {
    auto a = first.begin(), b = second.begin();
    while (a != first.end() && b != second.end() && !a->overlaps(*b))
        ++(a->end <= b->start ? a : b);
    return a != first.end() && b != second.end();
}

Position countSharedBases(Pieces first, Pieces second) {
    Position shared = 0;
    for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();
         ++(a->end <= b->end ? a : b))
        shared += a->clippedTo(*b).length();
    return shared;
}

bool standsInFor(const Gene& first, const Gene& second) {
    if (first.sequence != second.sequence || first.strand != second.strand || !first.span.overlaps(second.span))
        return false;
    const bool coding = isCoding(first) && isCoding(second), sameId = !first.id.empty() && first.id == second.id;
    for (const Transcript& a : first.transcripts)
        for (const Transcript& b : second.transcripts)
            if ((sameId && shareBases(a.exons, b.exons)) ||
                (coding ? codeAlike(a, b, first.strand) : transcribeAlike(a, b)))
                return true;
    return false;
}

std::optional<Position> splicedOffset(Pieces pieces, Strand strand, Position position) {
    Position before = 0;
    for (std::size_t rank = 0; rank < pieces.size(); ++rank) {
        const Interval piece = pieces[indexFrom5(pieces, strand, rank)];
        if (piece.contains(position))
            return before + (strand == Strand::Plus ? position - piece.start : piece.end - 1 - position);
        before += piece.length();
    }
    return std::nullopt;
}

std::vector<Interval> genomicPieces(Pieces pieces, Strand strand, Interval offsets) {
    if (strand == Strand::Minus)
        offsets = offsets.mirrored(totalLength(pieces));
    std::vector<Interval> parts;
    Position before = 0;
    for (const Interval piece : pieces) {
        if (const Interval part = offsets.shifted(piece.start - before).clippedTo(piece); !part.empty())
            parts.push_back(part);
        before += piece.length();
    }
    return parts;
}

std::vector<Interval> lengthened(Pieces pieces, Strand strand, Position bases) {
    std::vector<Interval> result(pieces.begin(), pieces.end());
    if (strand == Strand::Plus)
        result.back().end += bases;
    else
        result.front().start -= bases;
    return result;
}

std::vector<int> cdsPhases(const Transcript& transcript, Strand strand) {
    std::vector<int> phases(transcript.cds.size());
    int phase = transcript.phase;
    for (std::size_t rank = 0; rank < phases.size(); ++rank) {
        const std::size_t index = indexFrom5(transcript.cds, strand, rank);
        phases[index] = phase;
        phase = static_cast<int>((phase + 3 - transcript.cds[index].length() % 3) % 3);
    }
    return phases;
}

std::string splicedLetters(const Genome& genome, const Gene& gene, Pieces pieces) {
    std::string letters;
    for (const Interval piece : pieces)
        letters += genome.letters({gene.sequence, piece});
    return gene.strand == Strand::Plus ? letters : reverseComplement(letters);
}

std::string spliceMotif(const Genome& genome, Locus intron, Strand strand) {
    const auto [start, end] = intron.range;
    if (end - start < 4)
        return {};
    const std::string motif = unmasked(genome.letters({intron.sequence, {start, start + 2}}) +
                                       genome.letters({intron.sequence, {end - 2, end}}));
    return strand == Strand::Plus ? motif : reverseComplement(motif);
}

bool isKnownSpliceMotif(std::string_view motif) {
    return motif == "GTAG" || motif == "GCAG" || motif == "ATAC";
}

std::string codingLetters(const Genome& genome, const Gene& gene, const Transcript& transcript) {
    return splicedLetters(genome, gene, transcript.cds).erase(0, transcript.phase);
}

std::string translation(const Genome& genome, const Gene& gene, const Transcript& transcript) {
    return translateRecoded(codingLetters(genome, gene, transcript), gene.strand, transcript);
}

std::string protein(const Genome& genome, const Gene& gene, const Transcript& transcript) {
    const GeneticCode& code = GeneticCode::byId(transcript.geneticCode);
    const std::string letters = codingLetters(genome, gene, transcript);
    std::string result = translateRecoded(letters, gene.strand, transcript);
    if (!transcript.lacksStart && transcript.phase == 0 && code.canStart(letters))
        result.front() = 'M';
    if (result.ends_with('*'))
        result.pop_back();
    else if (transcript.lacksStop && letters.size() == 3 * result.size() + 2)
        if (const char last = code.aminoAcid(letters.substr(letters.size() - 2) + 'N'); last != 'X')
            result += last;
    return result;
}

} // namespace gw
