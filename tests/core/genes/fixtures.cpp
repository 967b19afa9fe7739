#include "tests/core/genes/fixtures.h"

#include "core/annotation/transcript.h"
#include "core/seq/alphabet.h"
#include "core/seq/memory_genome.h"
#include "core/workflows/inputs.h"
#include "tests/support/paths.h"

#include <cmath>

namespace gw::test {
namespace {

std::string drawn(const std::vector<std::string>& words, std::int64_t count, Random& random) {
    std::string letters;
    while (count-- > 0)
        letters += words[random.below(std::ssize(words))];
    return letters;
}

std::string spacer(std::int64_t least, Random& random) {
    return drawn({"A", "T", "C", "G", "A", "T"}, least + random.below(least), random);
}

} // namespace

const AnnotatedGenome& demoGenome() {
    static const AnnotatedGenome demo = [] {
        Report report;
        const auto genome = openGenome(sourcePath("resources/demo/chr16.fa.gz"), report);
        return AnnotatedGenome{genome, readGenes(sourcePath("resources/demo/RefSeq.gtf.gz"), *genome, report)};
    }();
    return demo;
}

AnnotatedGenome toyGenome(int geneCount, Random& random) {
    std::string letters = spacer(80, random);
    std::vector<Gene> genes;
    for (int index = 0; index < geneCount; ++index) {
        const std::string coding = "ATG" + drawn({"GCC", "GAG", "AAG", "CTG", "GAC", "CGC"}, 50, random) + "TAA";
        const std::int64_t exonCount = 1 + random.below(3);
        std::string gene = "CCACC";
        std::vector<Interval> exons;
        for (std::int64_t exon = 1, used = 0; exon <= exonCount; ++exon) {
            const Position end = exon == exonCount ? std::ssize(coding) : 50 * exon + random.below(9);
            exons.push_back({std::ssize(gene), std::ssize(gene) + end - used});
            gene += coding.substr(used, end - used);
            used = end;
            if (exon < exonCount)
                gene += "GTAAGT" + spacer(20, random) + "TTTTTCAG";
        }
        const Strand strand = random.chance(0.5) ? Strand::Plus : Strand::Minus;
        for (Interval& exon : exons)
            exon = (strand == Strand::Plus ? exon : exon.mirrored(std::ssize(gene))).shifted(std::ssize(letters));
        std::ranges::sort(exons);
        letters += (strand == Strand::Plus ? gene : reverseComplement(gene)) + spacer(80, random);
        const Transcript transcript{.exons = exons, .cds = exons};
        genes.push_back(
            {.id = std::to_string(index), .strand = strand, .span = transcript.span(), .transcripts = {transcript}});
    }
    auto genome = std::make_shared<MemoryGenome>();
    genome->add("toy", letters);
    return {genome, genes};
}

GenomeEvidence toyEvidence(const AnnotatedGenome& toy, Random& random) {
    const std::string letters = toy.genome->letters(toy.genome->whole(0));
    std::vector<Junction> junctions;
    std::vector<double> changeRates(letters.size(), 0.2);
    for (const Gene& gene : toy.genes) {
        for (const Interval intron : introns(gene.transcripts[0].cds))
            junctions.push_back({intron, gene.strand, 1 + random.below(60)});
        for (const Interval exon : gene.transcripts[0].cds)
            std::fill_n(changeRates.begin() + exon.start, exon.length(), 0.03);
    }
    std::vector<std::string> rows(2, letters);
    for (double distance = 0; std::string & row : rows) {
        ++distance;
        for (std::size_t at = 0; at < row.size(); ++at)
            if (random.chance(distance * changeRates[at]))
                row[at] = "ACGTACGT- "[random.below(10)];
    }
    const auto junctionsIn = [junctions](Locus locus) {
        std::vector<Junction> some;
        std::ranges::copy_if(junctions, std::back_inserter(some),
                             [&](const Junction& one) { return one.range.overlaps(locus.range); });
        return some;
    };
    const auto rowsIn = [rows](Locus locus) {
        return std::vector{rows[0].substr(locus.range.start, locus.range.length()),
                           rows[1].substr(locus.range.start, locus.range.length())};
    };
    return {{{junctionsIn, [](Locus) { return std::vector<Interval>(); }}},
            AlignmentSource{"toy.maf", "toy", {"near", "far"}, rowsIn}};
}

Architecture toyArchitecture() {
    return {.stemTaps = 5,
            .levels = {{1, 16, {3}, {1}}, {3, 16, {1}, {2}}, {2, 32, {2}, {}}},
            .siteOffsets = {{{-3, 0}, {-2, 1}, {0, 3}, {-5, -1}}},
            .siteWidth = 16};
}

BlockSlope slopeAlong(const ParameterBlock& block, const std::vector<float>& values, const std::vector<float>& gradient,
                      const std::function<double(const std::vector<float>&)>& lossAt, double (*stepFor)(double)) {
    double norm = 0;
    for (const float slope : std::span(gradient).subspan(block.offset, block.size()))
        norm = std::hypot(norm, slope);
    const auto lossAlong = [&](double distance) {
        std::vector<float> moved = values;
        for (std::ptrdiff_t at = block.offset; at < block.offset + block.size(); ++at)
            moved[at] += static_cast<float>(distance * gradient[at] / (norm + 1e-20));
        return lossAt(moved);
    };
    const double step = stepFor(norm);
    return {norm, (lossAlong(step) - lossAlong(-step)) / (2 * step)};
}

std::vector<std::pair<Strand, std::vector<Interval>>> structures(const std::vector<Gene>& genes) {
    std::vector<std::pair<Strand, std::vector<Interval>>> result;
    for (const Gene& gene : genes)
        result.emplace_back(gene.strand, gene.transcripts.front().cds);
    return result;
}

} // namespace gw::test
