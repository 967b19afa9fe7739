#include "core/annotation/edit.h"

#include "core/annotation/parts.h"
#include "core/annotation/reading_frame.h"
#include "core/annotation/transcript.h"
#include "core/base/error.h"

#include <limits>

namespace gw {
namespace {

constexpr Position farEnd = std::numeric_limits<Position>::max() / 2;

void require(bool holds, const char* otherwise) {
    if (!holds)
        throw InputError(otherwise);
}

void addBases(std::vector<Interval>& pieces, Interval range) {
    const auto touches = [reach = range.padded(1)](Interval piece) { return piece.overlaps(reach); };
    for (const Interval piece : pieces)
        range = touches(piece) ? range.hull(piece) : range;
    std::erase_if(pieces, touches);
    pieces.insert(std::ranges::upper_bound(pieces, range), range);
}

void addBases(Transcript& transcript, Interval range, bool coding) {
    addBases(transcript.exons, range);
    if (coding)
        addBases(transcript.cds, range);
}

void removeBases(Transcript& transcript, Interval range) {
    for (std::vector<Interval>* pieces : {&transcript.exons, &transcript.cds}) {
        const std::vector<Interval> right = clipped(*pieces, {range.end, farEnd});
        *pieces = clipped(*pieces, {0, range.start});
        pieces->insert(pieces->end(), right.begin(), right.end());
    }
}

bool liesInCds(const Transcript& transcript, Interval range) {
    return !transcript.cds.empty() && spanOf(transcript.cds).contains(range);
}

/// Sets the phase so that the first base that is coding both before and after stays in its place in a codon.
void keepFrame(Transcript& transcript, const Transcript& before, Strand strand) {
    std::vector<Interval> common;
    for (const Interval piece : before.cds)
        std::ranges::copy(clipped(transcript.cds, piece), std::back_inserter(common));
    if (common.empty())
        return;
    const Position base = strand == Strand::Plus ? common.front().start : common.back().end - 1;
    const Position shift = *splicedOffset(transcript.cds, strand, base) - *splicedOffset(before.cds, strand, base);
    transcript.phase = static_cast<int>((before.phase + shift % 3 + 3) % 3);
}

/// Drops what a change of structure has made untrue.
void settle(Transcript& transcript, const Transcript& before, Strand strand) {
    if (transcript.cds != before.cds) {
        transcript.posterior.reset();
        transcript.cdsPosteriors.clear();
    }
    if (transcript.cds.empty()) {
        transcript.phase = 0;
        transcript.lacksStart = transcript.lacksStop = false;
        transcript.geneticCode = 1;
    }
    if (transcript.cds.empty() != before.cds.empty() && (before.type == "mRNA" || before.type == "transcript"))
        transcript.type = transcript.cds.empty() ? "transcript" : "mRNA";
    refitParts(transcript, strand);
}

/// An end of the gene that lay beyond its transcripts stays there.
void followTranscripts(Gene& gene, Interval transcribedBefore) {
    const Interval now = transcribedSpan(gene);
    gene.span = now.hull({gene.span.start == transcribedBefore.start ? now.start : gene.span.start,
                          gene.span.end == transcribedBefore.end ? now.end : gene.span.end});
}

template <class Change>
Gene changed(Gene gene, std::size_t index, Change change) {
    const Interval transcribed = transcribedSpan(gene);
    Transcript& transcript = gene.transcripts.at(index);
    const Transcript before = transcript;
    change(transcript);
    settle(transcript, before, gene.strand);
    followTranscripts(gene, transcribed);
    return gene;
}

/// For changes to exons: where there is no start codon to set the frame, it is kept.
template <class Change>
Gene reshaped(const Gene& gene, std::size_t index, Change change) {
    return changed(gene, index, [&](Transcript& transcript) {
        change(transcript);
        if (transcript.lacksStart)
            keepFrame(transcript, gene.transcripts[index], gene.strand);
    });
}

void dropPartIds(Transcript& transcript, Strand strand) {
    setAttribute(transcript.cdsAttributes, "ID", {});
    for (Part& part : transcript.parts)
        setAttribute(part.attributes, "ID", {});
    refitParts(transcript, strand);
}

IdPool poolBeside(const Gene& gene, const IdTaken& taken) {
    IdPool ids(taken);
    ids.reserve(gene.id);
    for (const Transcript& transcript : gene.transcripts)
        ids.reserve(transcript.id);
    return ids;
}

/// The gene's transcripts cut down to `side`; those with nothing there are left out.
std::vector<Transcript> transcriptsWithin(const Gene& gene, Interval side) {
    std::vector<Transcript> kept;
    for (const Transcript& before : gene.transcripts) {
        Transcript part = before;
        part.exons = clipped(before.exons, side);
        part.cds = clipped(before.cds, side);
        if (part.exons.empty())
            continue;
        if (!part.cds.empty()) {
            const bool left = spanOf(part.cds).start == spanOf(before.cds).start;
            const bool right = spanOf(part.cds).end == spanOf(before.cds).end;
            part.lacksStart &= gene.strand == Strand::Plus ? left : right;
            part.lacksStop &= gene.strand == Strand::Plus ? right : left;
        }
        std::erase_if(part.parts, [&](const Part& each) { return !each.range.overlaps(side); });
        keepFrame(part, before, gene.strand);
        settle(part, before, gene.strand);
        kept.push_back(std::move(part));
    }
    return kept;
}

/// Whatever lies between two coding sequences becomes coding.
void joinTranscripts(Transcript& joined, const Transcript& other, Strand strand) {
    const bool otherLeads = (other.span().start < joined.span().start) == (strand == Strand::Plus);
    for (const Interval exon : other.exons)
        addBases(joined.exons, exon);
    joined.parts.insert(joined.parts.end(), other.parts.begin(), other.parts.end());
    joined.recodings.insert(joined.recodings.end(), other.recodings.begin(), other.recodings.end());
    if (other.cds.empty())
        return;
    if (otherLeads || joined.cds.empty())
        std::tie(joined.phase, joined.lacksStart) = std::pair(other.phase, other.lacksStart);
    if (!otherLeads || joined.cds.empty())
        joined.lacksStop = other.lacksStop;
    if (joined.cds.empty())
        joined.geneticCode = other.geneticCode;
    joined.cds = clipped(joined.exons, spanOf(other.cds).hull(spanOf(joined.cds.empty() ? other.cds : joined.cds)));
}

} // namespace

Gene drawGene(const Genome& genome, SequenceId sequence, Strand strand, std::vector<Interval> exons,
              const IdTaken& taken, int geneticCode) {
    exons = clipped(merged(std::move(exons)), genome.whole(sequence).range);
    std::erase_if(exons, std::mem_fn(&Interval::empty));
    require(!exons.empty(), "A gene needs at least one base");
    IdPool ids(taken);
    Gene gene{.id = ids.claimNumbered("gene"),
              .source = "Genewright",
              .sequence = sequence,
              .strand = strand,
              .span = spanOf(exons)};
    gene.transcripts = {{.id = ids.claimNumbered(gene.id + ".t"),
                         .type = "transcript",
                         .exons = std::move(exons),
                         .geneticCode = geneticCode}};
    return changed(gene, 0, [&](Transcript& transcript) { codeLongestOrf(genome, gene, transcript); });
}

Gene adoptGene(Gene gene, const IdTaken& taken) {
    const std::vector<Transcript> originals = gene.transcripts;
    IdPool(taken).claimAll(gene);
    for (std::size_t index = 0; index < originals.size(); ++index)
        if (gene.transcripts[index].id != originals[index].id)
            dropPartIds(gene.transcripts[index], gene.strand);
    return gene;
}

Gene moveEdge(const Genome& genome, Gene gene, std::size_t transcript, std::size_t exon, Side side, Position to) {
    return reshaped(gene, transcript, [&](Transcript& model) {
        const Interval old = model.exons.at(exon);
        const auto edge = side == Side::Left ? &Interval::start : &Interval::end;
        Interval moved = old;
        moved.*edge = to;
        require(!moved.empty(), "An exon needs at least one base");
        require(genome.whole(gene.sequence).range.contains(moved), "An exon cannot run off its sequence");
        require(clipped(model.exons, moved.padded(1)).size() == 1,
                "That would reach the next exon; merge the two instead");
        const Interval swept{std::min(old.*edge, to), std::max(old.*edge, to)};
        if (moved.length() > old.length())
            addBases(model, swept, std::ranges::count(model.cds, old.*edge, edge) > 0);
        else if (!swept.empty())
            removeBases(model, swept);
    });
}

Gene addExon(const Genome& genome, Gene gene, std::size_t transcript, Interval exon) {
    return reshaped(gene, transcript, [&](Transcript& model) {
        require(!exon.empty(), "An exon needs at least one base");
        require(genome.whole(gene.sequence).range.contains(exon), "An exon cannot run off its sequence");
        require(clipped(model.exons, exon.padded(1)).empty(), "That touches an exon; move its edge instead");
        const Interval whole = model.span(), coding = model.cds.empty() ? Interval{-1, -1} : spanOf(model.cds);
        addBases(model, exon,
                 liesInCds(model, exon) || (exon.end < whole.start && coding.start == whole.start) ||
                     (exon.start > whole.end && coding.end == whole.end));
    });
}

Gene deleteExon(Gene gene, std::size_t transcript, std::size_t exon) {
    return reshaped(gene, transcript, [&](Transcript& model) {
        require(model.exons.size() > 1, "This is the only exon; delete the isoform or the gene instead");
        removeBases(model, model.exons.at(exon));
    });
}

Gene splitExon(Gene gene, std::size_t transcript, Interval intron) {
    return reshaped(gene, transcript, [&](Transcript& model) {
        require(!intron.empty() && clipped(model.exons, intron.padded(1)) == std::vector{intron.padded(1)},
                "A new intron must lie inside one exon");
        removeBases(model, intron);
    });
}

Gene mergeExons(Gene gene, std::size_t transcript, std::size_t exon) {
    return reshaped(gene, transcript, [&](Transcript& model) {
        require(exon + 1 < model.exons.size(), "There is no exon on that side to merge with");
        const Interval intron{model.exons[exon].end, model.exons[exon + 1].start};
        addBases(model, intron, liesInCds(model, intron));
    });
}

Gene setStart(const Genome& genome, Gene gene, std::size_t transcript, Position base) {
    return changed(gene, transcript, [&](Transcript& model) {
        const auto offset = splicedOffset(model.exons, gene.strand, base);
        require(offset && *offset + 3 <= totalLength(model.exons), "A start codon must lie in the exons");
        model.phase = 0;
        model.lacksStart = false;
        codeToFirstStop(genome, gene, model, *offset);
    });
}

Gene findStop(const Genome& genome, Gene gene, std::size_t transcript) {
    return changed(gene, transcript, [&](Transcript& model) {
        require(!model.cds.empty(), "This transcript has no coding sequence; set its start first");
        const Interval coding = spanOf(model.cds), old = model.span();
        const Position offset =
            *splicedOffset(model.exons, gene.strand, gene.strand == Strand::Plus ? coding.start : coding.end - 1);
        constexpr Position reach = 100'000;
        model.exons = clipped(lengthened(model.exons, gene.strand, reach), genome.whole(gene.sequence).range);
        require(codeToFirstStop(genome, gene, model, offset), "There is no stop codon in this frame");
        model.exons = clipped(model.exons, old.hull(spanOf(model.cds)));
    });
}

Gene useLongestOrf(const Genome& genome, Gene gene, std::size_t transcript) {
    return changed(gene, transcript,
                   [&](Transcript& model) { require(codeLongestOrf(genome, gene, model), "These exons hold no ATG"); });
}

Gene addIsoform(Gene gene, Transcript isoform, const IdTaken& taken) {
    IdPool ids = poolBeside(gene, taken);
    if (isoform.id.empty() || !ids.reserve(isoform.id)) {
        isoform.id = ids.claimNumbered(gene.id + ".t");
        isoform.name.clear();
        for (const std::string_view key : {"transcript_id", "protein_id"})
            for (Attributes* attributes : {&isoform.attributes, &isoform.cdsAttributes})
                setAttribute(*attributes, key, {});
        dropPartIds(isoform, gene.strand);
    }
    gene.span = gene.span.hull(isoform.span());
    gene.transcripts.push_back(std::move(isoform));
    return gene;
}

Gene deleteIsoform(Gene gene, std::size_t transcript) {
    require(gene.transcripts.size() > 1, "This is the only isoform; delete the gene instead");
    const Interval transcribed = transcribedSpan(gene);
    gene.transcripts.erase(gene.transcripts.begin() + static_cast<std::ptrdiff_t>(transcript));
    followTranscripts(gene, transcribed);
    return gene;
}

Gene replaceStructure(Gene gene, std::size_t transcript, const Transcript& model) {
    Gene result = changed(std::move(gene), transcript, [&](Transcript& own) {
        std::vector<Interval> exons = model.exons;
        const auto keepUtr = [&](Position endBase, Interval beyond, Position Interval::* edge) {
            const bool hadUtr = own.cds.empty() || spanOf(own.cds).*edge != own.span().*edge;
            if (hadUtr && spanOf(model.cds).*edge == model.span().*edge &&
                shareBases(own.exons, {{{endBase, endBase + 1}}}))
                std::ranges::copy(clipped(own.exons, beyond), std::back_inserter(exons));
        };
        if (!model.cds.empty()) {
            const Interval coding = spanOf(model.cds);
            keepUtr(coding.start, {0, coding.start}, &Interval::start);
            keepUtr(coding.end - 1, {coding.end, farEnd}, &Interval::end);
        }
        own.exons = merged(std::move(exons));
        std::tie(own.cds, own.phase, own.lacksStart, own.lacksStop) =
            std::tie(model.cds, model.phase, model.lacksStart, model.lacksStop);
    });
    if (model.posterior) {
        result.transcripts[transcript].posterior = model.posterior;
        result.transcripts[transcript].cdsPosteriors = model.cdsPosteriors;
    }
    return result;
}

std::pair<Gene, Gene> splitGene(const Gene& gene, Position cut, const IdTaken& taken) {
    std::pair<Gene, Gene> halves{gene, gene};
    halves.first.transcripts = transcriptsWithin(gene, {0, cut});
    halves.second.transcripts = transcriptsWithin(gene, {cut, farEnd});
    for (Gene* half : {&halves.first, &halves.second}) {
        require(!half->transcripts.empty(), "To split a gene, choose a place with exons on both sides");
        half->span = transcribedSpan(*half);
    }
    const bool plus = gene.strand == Strand::Plus;
    const Gene& keeper = plus ? halves.first : halves.second;
    Gene& fresh = plus ? halves.second : halves.first;
    IdPool ids = poolBeside(gene, taken);
    fresh.id = ids.claim(gene.id);
    fresh.name.clear();
    fresh.attributes.clear();
    for (Transcript& transcript : fresh.transcripts) {
        if (std::ranges::count(keeper.transcripts, transcript.id, &Transcript::id) == 0)
            continue;
        transcript.id = ids.claimNumbered(fresh.id + ".t");
        transcript.name.clear();
        transcript.attributes.clear();
        transcript.cdsAttributes.clear();
        dropPartIds(transcript, gene.strand);
    }
    return halves;
}

Gene mergeGenes(Gene first, std::size_t firstTranscript, const Gene& second, std::size_t secondTranscript) {
    require(first.sequence == second.sequence && first.strand == second.strand,
            "Only genes on the same strand of one sequence can be merged");
    const Transcript& other = second.transcripts.at(secondTranscript);
    const bool joins = !first.transcripts.at(firstTranscript).span().overlaps(other.span());
    if (joins)
        first =
            changed(first, firstTranscript, [&](Transcript& model) { joinTranscripts(model, other, first.strand); });
    IdPool ids = poolBeside(first, {});
    for (const Transcript& isoform : second.transcripts) {
        if (joins && &isoform == &other)
            continue;
        first.transcripts.push_back(isoform);
        first.transcripts.back().id = ids.claim(isoform.id);
    }
    first.span = first.span.hull(second.span);
    return first;
}

} // namespace gw
