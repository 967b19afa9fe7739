#include "core/workflows/teaching/hgvs.h"

#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/io/text.h"
#include "core/seq/alphabet.h"
#include "core/workflows/site_base.h"

#include <fmt/format.h>

#include <charconv>

namespace gw {
namespace {

constexpr std::size_t mostNewBases = 10'000;
constexpr std::size_t mostVariants = 100;

bool take(std::string_view& text, std::string_view prefix) {
    const bool found = startsIgnoringCase(text, prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

Position takeNumber(std::string_view& text) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || number == 0)
        throw InputError(fmt::format("Expected a position from 1 up, as in c.92+1G>A, but found {}.",
                                     text.empty() ? "nothing" : excerpt(text)));
    text.remove_prefix(end - text.data());
    return number;
}

std::string takeBases(std::string_view& text) {
    const std::string_view bases = text.substr(0, text.find_first_not_of("ACGTNacgtn"));
    if (bases.size() > mostNewBases)
        throw InputError(fmt::format("A variant may spell out at most {} bases.", mostNewBases));
    text.remove_prefix(bases.size());
    return unmasked(std::string(bases));
}

/// Without blanks, and with the signs that word processors and journals put in place of - and >.
std::string plainSpelling(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        if (take(text, "−") || take(text, "–"))
            plain += '-';
        else if (take(text, "→") || take(text, "->"))
            plain += '>';
        else if (!take(text, " ") && !take(text, "\t") && !take(text, "\u00a0") && !take(text, "\u2009")) {
            plain += text.front();
            text.remove_prefix(1);
        }
    }
    return plain;
}

/// `names` is such as "NM_000518.5(HBB)".
void requireSameTranscript(std::string_view names, const Gene& gene, std::size_t isoform) {
    const std::string_view first = names.substr(0, names.find('('));
    std::string_view second = names.substr(std::min(first.size() + 1, names.size()));
    second = takeUntil(second, ')');
    const auto isNamed = [&](std::string_view own) {
        return !own.empty() && (equalsIgnoringCase(own, first) || equalsIgnoringCase(own, second) ||
                                equalsIgnoringCase(own, first.substr(0, first.rfind('.'))));
    };
    if (isNamed(gene.transcripts[isoform].id))
        return;
    for (const Transcript& other : gene.transcripts)
        if (isNamed(other.id))
            throw InputError(fmt::format("This variant is numbered on {}. Choose that transcript first.", other.id));
    if (!isNamed(gene.id) && !isNamed(gene.name))
        throw InputError(fmt::format("The variant names {}, but this is {} of {}. If they are the same, leave out "
                                     "the name.",
                                     excerpt(names), gene.transcripts[isoform].id, gene.label()));
}

std::string onStrand(const std::string& letters, Strand strand) {
    return strand == Strand::Plus ? letters : reverseComplement(letters);
}

Variant parseOne(std::string_view text, const Genome& genome, const Gene& gene, const CodingAxis& axis) {
    const std::string whole = excerpt(text);
    const Position first = axis.takeBase(text), last = take(text, "_") ? axis.takeBase(text) : first;
    if (gene.strand == Strand::Plus ? last < first : last > first)
        throw InputError(fmt::format("In {}, the second position comes before the first.", whole));
    Variant variant{{std::min(first, last), std::max(first, last) + 1}, {}};
    if (!genome.whole(gene.sequence).range.contains(variant.range))
        throw InputError(fmt::format("{} lies beyond the end of {}.", whole, genome.info(gene.sequence).name));
    if (variant.range.length() > 100 * static_cast<Position>(mostNewBases))
        throw InputError(fmt::format("{} covers more than a million bases.", whole));

    const std::string present = onStrand(unmasked(genome.letters({gene.sequence, variant.range})), gene.strand);
    const auto takeStated = [&] {
        if (const std::string stated = takeBases(text); !stated.empty() && stated != present)
            throw InputError(fmt::format("At {}{} this sequence has {}, not {}. Check the position and the transcript.",
                                         axis.name(first), first == last ? "" : '_' + axis.number(last),
                                         excerpt(present, 20), excerpt(stated, 20)));
    };
    const auto takeNew = [&] {
        variant.bases = takeBases(text);
        if (variant.bases.empty())
            throw InputError(fmt::format("{} does not spell out the new bases.", whole));
    };
    const auto insertAfter = [&](Position base) {
        const Position cut = gene.strand == Strand::Plus ? base + 1 : base;
        variant.range = {cut, cut};
    };
    if (take(text, "del")) {
        takeStated();
        if (take(text, "ins"))
            takeNew();
    } else if (take(text, "dup")) {
        takeStated();
        variant.bases = present;
        insertAfter(last);
    } else if (take(text, "ins")) {
        if (variant.range.length() != 2)
            throw InputError("An insertion names the two bases that it comes between, as in c.27_28insG.");
        takeNew();
        insertAfter(first);
    } else if (take(text, "inv")) {
        variant.bases = reverseComplement(present);
    } else {
        takeStated();
        if (!take(text, ">"))
            throw InputError(
                fmt::format("{} needs a change after its position: G>A, del, dup, insT, delinsT or inv.", whole));
        takeNew();
    }
    if (!text.empty())
        throw InputError(fmt::format("Cannot read {} at the end of {}.", excerpt(text), whole));
    variant.bases = onStrand(variant.bases, gene.strand);
    return variant;
}

} // namespace

CodingAxis::CodingAxis(const Gene& gene, std::size_t isoform)
    : m_strand(gene.strand), m_isCoding(!gene.transcripts[isoform].cds.empty()) {
    const Transcript& transcript = gene.transcripts[isoform];
    for (const Interval exon : transcript.exons)
        m_exons.push_back(m_strand == Strand::Plus ? exon : exon.mirrored(0));
    std::ranges::sort(m_exons);
    m_coding = {0, totalLength(m_exons)};
    if (m_isCoding) {
        const Interval span = m_strand == Strand::Plus ? spanOf(transcript.cds) : spanOf(transcript.cds).mirrored(0);
        const auto basesBefore = [&](Position cut) { return totalLength(clipped(m_exons, {m_exons[0].start, cut})); };
        m_coding = {basesBefore(span.start), basesBefore(span.end)};
    }
}

std::string CodingAxis::exonicNumber(Position place) const {
    const Interval span = spanOf(m_exons);
    const Position offset = place < span.start  ? place - span.start
                            : place >= span.end ? totalLength(m_exons) + place - span.end
                                                : *splicedOffset(m_exons, Strand::Plus, place);
    if (offset >= m_coding.end)
        return fmt::format("*{}", offset - m_coding.end + 1);
    return std::to_string(offset - m_coding.start + (offset < m_coding.start ? 0 : 1));
}

std::string CodingAxis::number(Position base) const {
    const Position place = along(base);
    for (const Interval intron : introns(m_exons)) {
        if (!intron.contains(place))
            continue;
        const Position after = place - intron.start + 1, before = intron.end - place;
        return after <= before ? fmt::format("{}+{}", exonicNumber(intron.start - 1), after)
                               : fmt::format("{}-{}", exonicNumber(intron.end), before);
    }
    return exonicNumber(place);
}

std::string CodingAxis::name(SiteLocation site) const {
    return name(siteBase(site).start);
}

SiteLocation CodingAxis::site(SiteKind kind, std::string_view text) const {
    return siteBeside(kind, m_strand, Interval{0, 1}.shifted(base(text)));
}

Position CodingAxis::base(std::string_view text) const {
    const std::string plain = plainSpelling(text);
    std::string_view rest = plain;
    const Position found = takeBase(rest);
    if (!rest.empty())
        throw InputError(fmt::format("{} is not a position such as c.92+1.", excerpt(text)));
    return found;
}

Position CodingAxis::takeBase(std::string_view& text) const {
    if (!take(text, prefix()) && text.size() > 1 && text[1] == '.')
        throw InputError(fmt::format("Positions on this transcript begin with {0}, as in {0}20A>T.", prefix()));
    Position offset = 0;
    if (take(text, "-")) {
        offset = m_coding.start - takeNumber(text);
    } else if (take(text, "*")) {
        offset = m_coding.end + takeNumber(text) - 1;
    } else if (offset = m_coding.start + takeNumber(text) - 1; offset >= m_coding.end) {
        throw InputError(fmt::format("This transcript's numbers end at {}{}; the next base is {}*1.", prefix(),
                                     m_coding.length(), prefix()));
    }
    const Interval span = spanOf(m_exons);
    const Position length = totalLength(m_exons);
    const Position anchor = offset < 0         ? span.start + offset
                            : offset >= length ? span.end + offset - length
                                               : genomicPieces(m_exons, Strand::Plus, {offset, offset + 1})[0].start;

    const int direction = take(text, "+") ? 1 : take(text, "-") ? -1 : 0;
    if (direction == 0)
        return along(anchor);
    const Position place = anchor + direction * takeNumber(text);
    for (const Interval intron : introns(m_exons)) {
        if (intron.contains(anchor + direction) && intron.contains(place))
            return along(place);
        if (intron.contains(anchor + direction))
            throw InputError(
                fmt::format("The intron beside {} has only {} bases.", name(along(anchor)), intron.length()));
    }
    throw InputError(fmt::format("No intron {} {} in this transcript.", direction > 0 ? "follows" : "comes before",
                                 name(along(anchor))));
}

std::vector<Variant> parseVariants(std::string_view typed, const Genome& genome, const Gene& gene,
                                   std::size_t isoform) {
    std::string plain = plainSpelling(typed);
    // ClinVar adds the effect on the protein, which may be a list in brackets of its own.
    for (std::size_t at = 0; (at = plain.find("(p.", at)) != plain.npos;)
        plain.erase(at, plain.find(';', plain.find(')', at)) - at);
    if (plain.find("];[") != plain.npos)
        throw InputError("These changes are on two alleles. Try one at a time.");
    std::erase_if(plain, [](char letter) { return letter == '[' || letter == ']'; });
    const CodingAxis axis(gene, isoform);
    std::vector<Variant> variants;
    for (std::string_view text = plain; !text.empty();) {
        std::string_view one = takeUntil(text, ';');
        if (one.find(':') != std::string_view::npos)
            requireSameTranscript(takeUntil(one, ':'), gene, isoform);
        if (variants.size() == mostVariants)
            throw InputError(fmt::format("At most {} changes can be tried at once.", mostVariants));
        variants.push_back(parseOne(one, genome, gene, axis));
    }
    std::ranges::sort(variants);
    for (std::size_t index = 1; index < variants.size(); ++index)
        if (const Interval range = variants[index].range;
            range.start < variants[index - 1].range.end || range == variants[index - 1].range)
            throw InputError(fmt::format("Two of the changes overlap at {}.", axis.name(range.start)));
    return variants;
}

std::string formatVariants(std::span<const Variant> variants, const Genome& genome, const Gene& gene,
                           std::size_t isoform) {
    const CodingAxis axis(gene, isoform);
    const bool plus = gene.strand == Strand::Plus;
    const auto place = [&](Interval range) {
        const std::string left = axis.number(range.start), right = axis.number(range.end - 1);
        return range.length() == 1 ? left : plus ? left + '_' + right : right + '_' + left;
    };
    std::vector<std::string> parts;
    for (const auto& [range, forward] : variants) {
        const std::string bases = onStrand(unmasked(forward), gene.strand);
        if (range.empty())
            parts.push_back(place(range.padded(1)) + "ins" + bases);
        else if (range.length() == 1 && bases.size() == 1)
            parts.push_back(place(range) + onStrand(unmasked(genome.letters({gene.sequence, range})), gene.strand) +
                            '>' + bases);
        else
            parts.push_back(place(range) + (bases.empty() ? "del" : "delins") + bases);
    }
    if (!plus)
        std::ranges::reverse(parts);
    if (parts.size() > 1)
        return fmt::format("{}[{}]", axis.prefix(), fmt::join(parts, ";"));
    return parts.empty() ? std::string() : std::string(axis.prefix()) + parts.front();
}

} // namespace gw
