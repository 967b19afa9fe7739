#pragma once

#include "core/annotation/identity.h"

// Edits of gene models, as pure functions: each returns the changed gene, or throws InputError with the reason why
// it cannot be done. `transcript` and `exon` index `Gene::transcripts` and `Transcript::exons`. None moves a start or
// a stop codon unless that is its job: a broken frame is for the checks to point out. A changed coding sequence loses
// its posteriors. Name, note and status are plain assignments (the note is the attribute "Note").

namespace gw {

/// On the forward strand.
enum class Side : std::uint8_t { Left, Right };

/// A one-isoform gene over `exons`, coding over its longest open reading frame if it has one. Its ID is new.
Gene drawGene(const Genome& genome, SequenceId sequence, Strand strand, std::vector<Interval> exons,
              const IdTaken& taken, int geneticCode = 1);
/// A copy for another set. IDs stay, unless they are taken there.
Gene adoptGene(Gene gene, const IdTaken& taken);

/// Moves one edge of an exon to the cut `to`. A coding edge at the same place moves with it.
Gene moveEdge(const Genome& genome, Gene gene, std::size_t transcript, std::size_t exon, Side side, Position to);
/// The new exon is coding if it lies between coding exons, or beyond an end of a transcript that has no UTR there.
Gene addExon(const Genome& genome, Gene gene, std::size_t transcript, Interval exon);
Gene deleteExon(Gene gene, std::size_t transcript, std::size_t exon);
/// Cuts `intron` out of the exon that holds it.
Gene splitExon(Gene gene, std::size_t transcript, Interval intron);
/// Joins an exon to the one on its right.
Gene mergeExons(Gene gene, std::size_t transcript, std::size_t exon);

/// Codes from the codon whose 5' base is at `base` to the first stop in frame, or else to the transcript's end.
Gene setStart(const Genome& genome, Gene gene, std::size_t transcript, Position base);
/// Keeps the start, and ends at the first stop in frame. Where the exons hold none, the last one grows to reach it.
Gene findStop(const Genome& genome, Gene gene, std::size_t transcript);
/// Codes over the longest open reading frame of the exons.
Gene useLongestOrf(const Genome& genome, Gene gene, std::size_t transcript);

/// Appends `isoform`, which may be a copy of one of the gene's own; under a new ID if its own is taken.
Gene addIsoform(Gene gene, Transcript isoform, const IdTaken& taken);
Gene deleteIsoform(Gene gene, std::size_t transcript);
/// Gives a transcript the exons and coding sequence of `model`, such as a new prediction. IDs and attributes stay,
/// and so does each UTR of its own that still fits where the model has none.
Gene replaceStructure(Gene gene, std::size_t transcript, const Transcript& model);

/// The genes left and right of the cut. The 5' one keeps the IDs.
std::pair<Gene, Gene> splitGene(const Gene& gene, Position cut, const IdTaken& taken);
/// Keeps the first's IDs, and the isoforms of both. The two given transcripts become one, unless they overlap.
Gene mergeGenes(Gene first, std::size_t firstTranscript, const Gene& second, std::size_t secondTranscript);

} // namespace gw
