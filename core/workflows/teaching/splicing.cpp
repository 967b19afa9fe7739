#include "core/workflows/teaching/splicing.h"

#include "core/annotation/reading_frame.h"
#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/io/locus_text.h"
#include "core/io/text.h"
#include "core/seq/alphabet.h"
#include "core/workflows/rivals.h"

#include <fmt/core.h>

namespace gw {
namespace {

using Effect = Product::Effect;

constexpr Interval extraExonLengths{30, 300};
constexpr std::size_t mostExtraExons = 3;

/// Bases inserted at an exon's edge join the exon, which leaves the GT and AG in place.
Interval carried(Interval piece, const VariantGenome& genome) {
    return {genome.fromReference(piece.start, Anchor::Left), genome.fromReference(piece.end, Anchor::Right)};
}

/// The one whose edge can move to a splice site, with some of it and of its intron left.
std::optional<std::size_t> exonToMove(Pieces exons, SiteLocation site) {
    for (std::size_t left = 0; left + 1 < exons.size(); ++left) {
        if (sideOf(site) == Side::Right && exons[left].start < site.cut && site.cut < exons[left + 1].start)
            return left;
        if (sideOf(site) == Side::Left && exons[left].end < site.cut && site.cut < exons[left + 1].end)
            return left + 1;
    }
    return {};
}

/// The annotated exons, in the reference, as the choice would have them.
std::vector<Interval> chosenExons(const Sandbox& sandbox, std::string_view choice) {
    std::vector<Interval> exons = sandbox.transcript().exons;
    const std::vector<Interval> gaps = introns(exons);
    const std::string whole = excerpt(choice);
    const std::string_view verb = takeWord(choice);
    choice = trimmed(choice);
    const auto indexAmong = [&](std::size_t count) {
        const std::int64_t number = parseInteger(choice).value_or(0);
        if (number < 1 || number > static_cast<std::int64_t>(count) || exons.size() == 1)
            throw InputError(fmt::format("{} cannot be spliced as {}.", sandbox.gene().label(), whole));
        return sandbox.gene().strand == Strand::Plus ? number - 1 : static_cast<std::int64_t>(count) - number;
    };
    if (verb == "skip") {
        exons.erase(exons.begin() + indexAmong(exons.size()));
    } else if (verb == "keep") {
        exons.push_back(gaps[indexAmong(gaps.size())]);
    } else if (verb == "exon") {
        const Position first = sandbox.axis().base(takeUntil(choice, '_')), last = sandbox.axis().base(choice);
        exons.push_back({std::min(first, last), std::max(first, last) + 1});
        if (!sandbox.transcript().span().contains(exons.back()))
            throw InputError(fmt::format("{} lies outside the transcript.", whole));
    } else if (verb == "donor" || verb == "acceptor") {
        const SiteLocation site = sandbox.axis().site(verb == "donor" ? SiteKind::Donor : SiteKind::Acceptor, choice);
        const std::optional<std::size_t> exon = exonToMove(exons, site);
        if (!exon)
            throw InputError(fmt::format("No intron of the transcript can use the {}.", whole));
        (sideOf(site) == Side::Left ? exons[*exon].start : exons[*exon].end) = site.cut;
    } else if (verb != "annotated") {
        throw InputError(fmt::format("{} is not a way to splice: use predicted, annotated, skip, keep, donor, "
                                     "acceptor or exon.",
                                     whole));
    }
    return merged(std::move(exons));
}

/// Where the annotated first or last coding base has gone, in the spliced exons.
std::optional<Position> codingEnd(const Sandbox& sandbox, const VariantGenome& genome, Pieces exons, bool first) {
    const Interval span = spanOf(sandbox.transcript().cds);
    const Strand strand = sandbox.gene().strand;
    return splicedOffset(exons, strand,
                         first == (strand == Strand::Plus) ? genome.fromReference(span.start, Anchor::Right)
                                                           : genome.fromReference(span.end, Anchor::Left) - 1);
}

Transcript chosenTranscript(const Sandbox& sandbox, const VariantGenome& genome, std::string_view choice) {
    const Transcript& annotated = sandbox.transcript();
    Transcript transcript;
    transcript.phase = annotated.phase;
    transcript.lacksStart = annotated.lacksStart;
    transcript.geneticCode = annotated.geneticCode;
    for (const Interval exon : chosenExons(sandbox, choice))
        if (!carried(exon, genome).empty())
            transcript.exons.push_back(carried(exon, genome));
    transcript.exons = merged(std::move(transcript.exons));
    const auto isIntact = [&](Interval bases) {
        return std::ranges::none_of(genome.variants(), [&](const Variant& one) { return one.range.overlaps(bases); });
    };
    for (const Recoding& recoding : annotated.recodings)
        if (isIntact(recoding.codon))
            transcript.recodings.push_back({carried(recoding.codon, genome), recoding.aminoAcid});

    const auto start = annotated.cds.empty() ? std::nullopt : codingEnd(sandbox, genome, transcript.exons, true);
    if (!start)
        return transcript;
    const auto codon = [&](const Genome& source, Pieces pieces, Position offset) {
        return unmasked(
            splicedLetters(source, sandbox.gene(), genomicPieces(pieces, sandbox.gene().strand, {offset, offset + 3})));
    };
    if (const std::string now = codon(genome, transcript.exons, *start);
        annotated.lacksStart || now == "ATG" || now == codon(sandbox.genome(), annotated.cds, 0)) {
        codeToFirstStop(genome, sandbox.gene(), transcript, *start);
        return transcript;
    }
    // A change such as c.1dup leaves the ATG whole but moves its A, so look for it from its G too.
    for (const Interval third : genomicPieces(annotated.cds, sandbox.gene().strand, {2, 3})) {
        const std::optional<Position> offset =
            splicedOffset(transcript.exons, sandbox.gene().strand, genome.fromReference(third.start, Anchor::Right));
        if (isIntact(third) && offset >= 2 && codon(genome, transcript.exons, *offset - 2) == "ATG")
            codeToFirstStop(genome, sandbox.gene(), transcript, *offset - 2);
    }
    return transcript;
}

Product productOf(const Sandbox& sandbox, const Mutant& mutant, std::string_view choice) {
    Product product;
    if (choice != "predicted")
        product.transcript = chosenTranscript(sandbox, *mutant.genome, choice);
    else if (!mutant.predicted.empty())
        product.transcript = mutant.predicted.front().transcripts.front();
    const Transcript& transcript = product.transcript;
    const Gene& gene = sandbox.gene();
    const bool plus = gene.strand == Strand::Plus;
    product.mrna = unmasked(splicedLetters(*mutant.genome, gene, transcript.exons));
    for (std::size_t rank = 0; rank < transcript.exons.size(); ++rank)
        product.exonEnds.push_back((rank > 0 ? product.exonEnds.back() : 0) +
                                   transcript.exons[plus ? rank : transcript.exons.size() - 1 - rank].length());
    if (totalLength(transcript.cds) >= transcript.phase + 3) {
        const Interval span = spanOf(transcript.cds);
        const Position start =
            splicedOffset(transcript.exons, gene.strand, plus ? span.start : span.end - 1).value_or(0);
        product.coding = {start, start + totalLength(transcript.cds)};
        product.protein = protein(*mutant.genome, gene, transcript);
    }
    return product;
}

void markNewBases(Product& product, const Product& normal, const VariantGenome& genome, Strand strand) {
    std::vector<Interval> known;
    for (const Interval exon : normal.transcript.exons)
        known.push_back(carried(exon, genome));
    for (const Interval exon : product.transcript.exons) {
        const auto first = std::ssize(product.newBases) - exon.start;
        product.newBases.resize(first + exon.end, true);
        for (const auto& [pieces, isNew] : {std::pair<Pieces, bool>(known, false), {genome.newBases(), true}})
            for (const Interval piece : clipped(pieces, exon))
                std::fill_n(product.newBases.begin() + (first + piece.start), piece.length(), isNew);
    }
    if (strand == Strand::Minus)
        std::reverse(product.newBases.begin(), product.newBases.end());
}

Effect effectOf(const Sandbox& sandbox, const Mutant& mutant, const Product& product, bool predicted) {
    if (product.protein.empty())
        return Effect::NoProtein;
    if (predicted)
        return mutant.toReference(product.transcript.cds) == (sandbox.unchanged().predicted.empty()
                                                                  ? std::vector<Interval>()
                                                                  : sandbox.unchanged().predicted[0].transcripts[0].cds)
                   ? Effect::InFrame
                   : Effect::OtherGene;
    const std::optional<Position> last = codingEnd(sandbox, *mutant.genome, product.transcript.exons, false);
    if (last && (*last + 1 - product.coding.start - totalLength(sandbox.transcript().cds)) % 3 != 0)
        return Effect::Frameshift;
    if (!last || product.coding.end > *last + 1)
        return Effect::StopLost;
    return product.coding.end + 3 <= *last + 1 ? Effect::EarlyStop : Effect::InFrame;
}

void describe(Product& product, const std::string& normal, bool predicted) {
    const std::string& changed = product.protein;
    const std::int64_t length = std::ssize(changed), normalLength = std::ssize(normal);
    const std::int64_t same = std::ranges::mismatch(changed, normal).in1 - changed.begin();
    product.sameAminoAcids = same;
    const bool endsAlike = product.effect == Effect::InFrame || product.effect == Effect::OtherGene;
    const std::int64_t sameAtEnd =
        !endsAlike ? 0
                   : std::min<std::int64_t>(
                         std::mismatch(changed.rbegin(), changed.rend(), normal.rbegin(), normal.rend()).first -
                             changed.rbegin(),
                         std::min(length, normalLength) - same);
    for (std::int64_t index = 0; index < length; ++index)
        product.newAminoAcids.push_back(endsAlike && length == normalLength
                                            ? changed[index] != normal[index]
                                            : same <= index && index < length - sameAtEnd);
    const std::int64_t gone = normalLength - same - sameAtEnd, added = length - same - sameAtEnd;
    const std::string size = fmt::format("{} in place of {}", counted(length, "amino acid"), formatCount(normalLength));

    if (changed == normal && !changed.empty())
        product.effect = Effect::Unchanged;
    switch (product.effect) {
    case Effect::Unchanged:
        product.summary = "Unchanged: " + counted(length, "amino acid");
        break;
    case Effect::NoProtein:
        product.summary = predicted        ? "The model predicts no gene here"
                          : normal.empty() ? "This transcript codes for no protein"
                                           : "The start codon is lost";
        break;
    case Effect::Frameshift:
        product.summary = fmt::format("Frameshift after amino acid {}: {}", formatCount(same), size);
        break;
    case Effect::EarlyStop:
        product.summary = "An early stop: " + size;
        break;
    case Effect::StopLost:
        product.summary = "The usual stop codon is lost: " + size;
        break;
    case Effect::OtherGene:
        product.summary = fmt::format(
            "The model draws {} gene: {}",
            product.transcript.lacksStart || product.transcript.lacksStop ? "only part of a" : "another", size);
        break;
    case Effect::InFrame:
        product.summary =
            gone == 1 && added == 1
                ? fmt::format("Amino acid {} changes from {} to {}", formatCount(same + 1), normal[same], changed[same])
            : length == normalLength
                ? counted(std::count(product.newAminoAcids.begin(), product.newAminoAcids.end(), true), "amino acid") +
                      " change"
                : "In frame: " + size;
    }
}

/// The exons that a site inside an intron could bound, by the other site's score.
std::vector<std::string> extraExons(const Sandbox& sandbox, const Mutant& mutant, SiteLocation site) {
    const SiteKind otherKind = site.kind == SiteKind::Donor ? SiteKind::Acceptor : SiteKind::Donor;
    std::vector<std::pair<float, SiteLocation>> partners;
    for (const Interval intron : introns(sandbox.transcript().exons)) {
        const Interval room = intron.padded(-extraExonLengths.start);
        for (Position length = extraExonLengths.start; room.contains(site.cut) && length < extraExonLengths.end;
             ++length) {
            const SiteLocation other{otherKind, site.strand,
                                     site.cut + (sideOf(site) == Side::Left ? length : -length)};
            const Position moved = mutant.genome->fromReference(other.cut, anchorOf(other));
            if (const auto bits = mutant.region->siteBits({otherKind, site.strand, moved});
                bits && room.contains(other.cut))
                partners.emplace_back(*bits, other);
        }
    }
    std::ranges::sort(partners, std::greater{});
    std::vector<std::string> keys;
    for (const auto& [bits, other] : std::span(partners).first(std::min(partners.size(), mostExtraExons))) {
        const auto [acceptor, donor] = site.kind == SiteKind::Donor ? std::pair(other, site) : std::pair(site, other);
        keys.push_back(fmt::format("exon {}_{}", sandbox.axis().name(acceptor), sandbox.axis().name(donor).substr(2)));
    }
    return keys;
}

} // namespace

std::string splicingTitle(std::string_view key) {
    const std::string_view verb = takeWord(key);
    if (key.empty())
        return fmt::format("As {}", verb);
    if (verb == "donor" || verb == "acceptor")
        return fmt::format("Use the {} at{}", verb, key);
    return fmt::format("{}{}", verb == "skip" ? "Skip exon" : verb == "keep" ? "Keep intron" : "Add an exon at", key);
}

std::vector<SplicingChoice> splicingChoices(const Sandbox& sandbox, const Mutant& mutant, const SiteChange* focus) {
    std::vector<std::string> keys{"predicted", "annotated"};
    const std::vector<Interval>& exons = sandbox.transcript().exons;
    if (focus && !focus->annotated && focus->after.bits && phaseCount(focus->site.kind) == 3 && exons.size() > 1 &&
        mutant.genome->fromReference(focus->site.cut, anchorOf(focus->site)) == focus->variantCut) {
        if (exonToMove(exons, focus->site))
            keys.push_back(fmt::format("{} {}", siteName(focus->site.kind), sandbox.axis().name(focus->site)));
        std::ranges::move(extraExons(sandbox, mutant, focus->site), std::back_inserter(keys));
    }
    std::vector<SplicingChoice> choices;
    for (const std::string& key : keys)
        choices.push_back({key, splicingTitle(key)});
    const auto offer = [&](std::string_view verb, const std::vector<Interval>& pieces, std::size_t spared) {
        for (std::size_t rank = spared; rank + spared < pieces.size(); ++rank) {
            const Interval piece = pieces[sandbox.gene().strand == Strand::Plus ? rank : pieces.size() - 1 - rank];
            const std::string key = fmt::format("{} {}", verb, rank + 1);
            choices.push_back({key, fmt::format("{} ({})", splicingTitle(key), counted(piece.length(), "base"))});
        }
    };
    offer("skip", exons, 1);
    offer("keep", introns(exons), 0);
    return choices;
}

Product express(const Sandbox& sandbox, const Mutant& mutant, std::string_view splicing) {
    const bool predicted = splicing == "predicted";
    const Product normal = productOf(sandbox, sandbox.unchanged(), predicted ? splicing : "annotated");
    Product product = productOf(sandbox, mutant, splicing);
    markNewBases(product, normal, *mutant.genome, sandbox.gene().strand);
    product.sameBases = std::ranges::mismatch(product.mrna, normal.mrna).in1 - product.mrna.begin();
    product.mrnaGrowth = std::ssize(product.mrna) - std::ssize(normal.mrna);
    product.effect = effectOf(sandbox, mutant, product, predicted);
    describe(product, normal.protein, predicted);
    return product;
}

std::string_view effectName(Product::Effect effect) {
    constexpr std::string_view names[] = {"unchanged", "in frame",     "early stop", "frameshift",
                                          "stop lost", "another gene", "no protein"};
    return names[static_cast<int>(effect)];
}

} // namespace gw
