#pragma once

#include "core/annotation/gene.h"

#include <span>

namespace gw {

/// Pieces are the exons or the CDS of a transcript: ascending intervals.
using Pieces = std::span<const Interval>;

/// From the start of the first to the end of the last. There is at least one.
Interval spanOf(Pieces pieces);
Position totalLength(Pieces pieces);
/// The gaps between them, ascending.
std::vector<Interval> introns(Pieces pieces);
/// Sorted, with those that touch or overlap joined.
std::vector<Interval> merged(std::vector<Interval> pieces);
/// Their parts inside `bounds`.
std::vector<Interval> clipped(Pieces pieces, Interval bounds);
bool shareBases(Pieces first, Pieces second);

Position countSharedBases(Pieces first, Pieces second);

/// Whether two genes are versions of one, rather than neighbours that overlap. They lie on one strand, and have one ID
/// and an exon base in common; or a codon, or over half of the shorter coding sequence; or, where either is
/// non-coding, over half of the longer transcript.
bool standsInFor(const Gene& first, const Gene& second);

/// How many bases of the pieces lie 5' of the base at `position`; empty when it is not in one.
std::optional<Position> splicedOffset(Pieces pieces, Strand strand, Position position);
/// Where bases `offsets` of the spliced sequence, counted from its 5' end, lie in the genome. Ascending.
std::vector<Interval> genomicPieces(Pieces pieces, Strand strand, Interval offsets);

/// The pieces, running `bases` further at their 3' end.
std::vector<Interval> lengthened(Pieces pieces, Strand strand, Position bases);

/// GFF3's column 8 for each of `transcript.cds`: the bases before its first whole codon.
std::vector<int> cdsPhases(const Transcript& transcript, Strand strand);

/// The pieces joined, read 5' to 3' on the gene's strand, in the genome's letter case.
std::string splicedLetters(const Genome& genome, const Gene& gene, Pieces pieces);

/// An intron's first two and last two bases, in upper case on `strand`, such as "GTAG".
std::string spliceMotif(const Genome& genome, Locus intron, Strand strand);
/// GT-AG, GC-AG or AT-AC.
bool isKnownSpliceMotif(std::string_view motif);

/// The spliced CDS from its first whole codon.
std::string codingLetters(const Genome& genome, const Gene& gene, const Transcript& transcript);

/// A letter for each codon of `codingLetters`, the final stop included, with recodings applied.
std::string translation(const Genome& genome, const Gene& gene, const Transcript& transcript);

/// The translation without its final stop, with '*' for a stop inside. An alternative start codon reads as M, and
/// two bases at a partial end count when they settle the amino acid.
std::string protein(const Genome& genome, const Gene& gene, const Transcript& transcript);

} // namespace gw
