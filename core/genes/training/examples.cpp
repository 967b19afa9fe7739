#include "core/genes/training/examples.h"

#include "core/base/error.h"

namespace gw {
namespace {

constexpr Position protectedFlank = 6;
constexpr Position longestGroup = 4000;

/// One strand of an example, in that strand's coordinates.
class StrandView {
public:
    StrandView(const Example& example, Strand strand, Position forward)
        : m_letters(example.letters), m_labels(example.labels[strand]), m_strand(strand),
          m_at(strand == Strand::Plus ? forward : std::ssize(m_letters) - 1 - forward) {}

    [[nodiscard]] bool besideSite() const {
        const Interval cuts = Interval{m_at + 1, m_at + 1}.padded(protectedFlank).clippedTo({0, std::ssize(m_letters)});
        return std::ranges::any_of(std::span(m_labels.trueSites).subspan(cuts.start, cuts.length()), std::identity());
    }

    [[nodiscard]] StateSet frames() const {
        const StateSet states = m_labels.constraints.states[m_at];
        return states == everyState ? 0 : states & codingStates;
    }

    [[nodiscard]] bool stopsGene(const GeneticCode& code) const {
        for (Position codon = m_at - 2; codon <= m_at; ++codon)
            if (frames() & stateBit(frameOf(codon)) && code.isStop(baseAt(codon), baseAt(codon + 1), baseAt(codon + 2)))
                return true;
        return false;
    }

private:
    [[nodiscard]] Base baseAt(Position at) const {
        if (at < 0 || at >= std::ssize(m_letters))
            return unknownBase;
        return baseOf(m_strand == Strand::Plus ? m_letters[at] : complement(m_letters[m_letters.size() - 1 - at]));
    }

    const std::string& m_letters;
    const StrandLabels& m_labels;
    Strand m_strand;
    Position m_at;
};

} // namespace

void mutate(Example& example, const GeneticCode& code, double rate, Random& random) {
    if (rate < 1e-6)
        return;
    for (Position at = random.failures(rate); at < std::ssize(example.letters); at += 1 + random.failures(rate)) {
        const StrandView plus(example, Strand::Plus, at), minus(example, Strand::Minus, at);
        const char original = example.letters[at];
        if (baseOf(original) == unknownBase || plus.besideSite() || minus.besideSite() ||
            ((plus.frames() | minus.frames()) != 0 && random.chance(0.5)))
            continue;
        example.letters[at] = (isMasked(original) ? "acgt" : "ACGT")[(baseOf(original) + 1 + random.below(3)) % 4];
        if (plus.stopsGene(code) || minus.stopsGene(code))
            example.letters[at] = original;
    }
}

ExampleSource::ExampleSource(const Genome& genome, const GeneticCode& code, LabelIndex labels,
                             std::vector<Locus> regions)
    : m_genome(genome), m_code(code), m_labels(std::move(labels)), m_regions(std::move(regions)) {
    Position bases = 0;
    for (const Locus& region : m_regions)
        m_basesThrough.push_back(bases += region.range.length());
    const auto endOf = [](const Locus& locus) { return std::pair(locus.sequence, locus.range.end); };
    for (const Label& label : m_labels.all()) {
        const auto region = std::ranges::lower_bound(m_regions, endOf(label.locus), {}, endOf);
        if (!label.isoforms.empty() && region != m_regions.end() && region->sequence == label.locus.sequence &&
            region->range.contains(label.locus.range))
            addGene(label, region - m_regions.begin());
    }
    if (m_geneCount == 0)
        throw InputError("there is no usable gene to learn from; check the genetic code, and that the genes belong to "
                         "this assembly");
}

void ExampleSource::addGene(const Label& gene, std::size_t region) {
    ++m_geneCount;
    std::vector<Interval> exons;
    for (const std::vector<Interval>& isoform : gene.isoforms)
        exons.insert(exons.end(), isoform.begin(), isoform.end());
    std::ranges::sort(exons);
    m_groups.push_back({exons.front(), region});
    for (const Interval exon : exons) {
        if (Interval& span = m_groups.back().span; exon.start - span.start < longestGroup)
            span = span.hull(exon);
        else
            m_groups.push_back({exon, region});
    }
}

Locus ExampleSource::drawWindow(const TrainingSettings& settings, Random& random) const {
    Locus region;
    Position inside = 0;
    if (random.chance(settings.geneShare)) {
        const ExonGroup& group = m_groups[random.below(std::ssize(m_groups))];
        region = m_regions[group.region];
        inside = group.span.start + random.below(group.span.length());
    } else {
        const Position base = random.below(m_basesThrough.back());
        const auto through = std::ranges::upper_bound(m_basesThrough, base);
        region = m_regions[through - m_basesThrough.begin()];
        inside = region.range.end - (*through - base);
    }
    const Position length = std::min(settings.windowLength, region.range.length());
    const Position start = std::clamp(inside - random.below(length), region.range.start, region.range.end - length);
    return {region.sequence, {start, start + length}};
}

Example ExampleSource::draw(const TrainingSettings& settings, Random& random) const {
    const Locus window = drawWindow(settings, random);
    Example example{m_genome.letters(window), m_labels.of(window)};
    if (random.chance(settings.unmaskedShare))
        for (char& letter : example.letters)
            letter = isMasked(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
    mutate(example, m_code, settings.mostMutations * random.uniform(), random);
    return example;
}

} // namespace gw
