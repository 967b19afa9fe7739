#include "core/annotation/checks.h"
#include "core/annotation/differences.h"
#include "core/annotation/edit.h"
#include "core/annotation/transcript.h"
#include "core/seq/memory_genome.h"
#include "tests/support/sample.h"
#include "tests/support/scratch.h"

using namespace gw;
using test::spell;

namespace {

const Genome& genome() {
    return test::sampleGenome();
}

const Gene& gA() {
    return test::sampleGenes()[0];
}

const Gene& gB() {
    return test::sampleGenes()[1];
}

std::string cdsOf(const Gene& gene, std::size_t transcript = 0) {
    return spell(gene.transcripts[transcript].cds);
}

std::string exonsOf(const Gene& gene) {
    return spell(gene.transcripts[0].exons);
}

Gene coding(std::string id, std::vector<Interval> cds, Strand strand = Strand::Plus) {
    return {
        .id = id, .strand = strand, .span = spanOf(cds), .transcripts = {{.id = id + ".t1", .exons = cds, .cds = cds}}};
}

/// All but the passes, each as "GRADE text".
std::string faults(const Genome& on, const Gene& gene, std::optional<std::span<const Junction>> junctions = {}) {
    std::string text;
    for (const Finding& finding : checkTranscript(on, gene, gene.transcripts[0], junctions))
        if (finding.grade != Grade::Pass)
            text += std::string(1, " NWE"[static_cast<int>(finding.grade)]) + ' ' + finding.text + ';';
    return text;
}

std::string differences(const std::vector<Gene>& reference, const std::vector<Gene>& other) {
    std::string text;
    for (const Difference& difference : findDifferences(reference, other))
        text += std::string(differenceName(difference.kind)) + ": " + difference.text + ';';
    return text;
}

} // namespace

class AnnotationTest : public QObject {
    Q_OBJECT
private slots:
    void movingAnEdgeMovesOnlyThatEdge() {
        const Gene moved = moveEdge(genome(), gA(), 0, 1, Side::Right, 653);
        QCOMPARE(exonsOf(moved), "331-390,505-653,781-931,1080-1230,1396-1676");
        QCOMPARE(cdsOf(moved), "530-653,781-931,1080-1230,1396-1546");
        QCOMPARE(moveEdge(genome(), moved, 0, 1, Side::Right, 649), gA());

        const Gene longer = moveEdge(genome(), gA(), 0, 0, Side::Left, 300);
        QCOMPARE(cdsOf(longer), cdsOf(gA()));
        QCOMPARE(longer.span, (Interval{300, 1676}));
        QCOMPARE(moveEdge(genome(), gB(), 0, 1, Side::Left, 2528).transcripts[1], gB().transcripts[1]);
    }

    void impossibleEditsSayWhy() {
        VERIFY_REFUSED(moveEdge(genome(), gA(), 0, 1, Side::Right, 780), "merge");
        VERIFY_REFUSED(moveEdge(genome(), gA(), 0, 1, Side::Right, 504), "at least one base");
        VERIFY_REFUSED(moveEdge(genome(), gA(), 0, 4, Side::Right, 9999), "run off");
        VERIFY_REFUSED(addExon(genome(), gA(), 0, {649, 700}), "touches");
        VERIFY_REFUSED(splitExon(gA(), 0, {640, 700}), "inside one exon");
        VERIFY_REFUSED(deleteExon(test::sampleGenes()[2], 0, 0), "only exon");
        VERIFY_REFUSED(deleteIsoform(gA(), 0), "only isoform");
        VERIFY_REFUSED(setStart(genome(), gA(), 0, 700), "in the exons");
        VERIFY_REFUSED(splitGene(gA(), 100, {}), "both sides");
        VERIFY_REFUSED(mergeGenes(gA(), 0, gB(), 0), "same strand");
    }

    void exonsAreAddedDeletedSplitAndMerged() {
        const Gene skipped = deleteExon(gB(), 0, 2);
        QCOMPARE(cdsOf(skipped), cdsOf(gB(), 1));
        QCOMPARE(cdsOf(addExon(genome(), skipped, 0, {2798, 2888})), cdsOf(gB()));
        QCOMPARE(cdsOf(addExon(genome(), gA(), 0, {420, 450})), cdsOf(gA()));

        const Gene retained = mergeExons(gA(), 0, 1);
        QCOMPARE(cdsOf(retained), "530-931,1080-1230,1396-1546");
        QCOMPARE(cdsOf(splitExon(retained, 0, {649, 780})), cdsOf(gA()));
        QCOMPARE(cdsOf(mergeExons(gA(), 0, 0)), cdsOf(gA()));
    }

    void aChangedCodingSequenceLosesItsPosteriors() {
        Gene gene = gA();
        gene.transcripts[0].posterior = 0.9F;
        QCOMPARE(posterior(moveEdge(genome(), gene, 0, 0, Side::Left, 300)), 0.9F);
        QVERIFY(!posterior(moveEdge(genome(), gene, 0, 2, Side::Left, 783)));
    }

    void aRecodingGoesWithItsCodon() {
        Gene gene = gA();
        gene.transcripts[0].recodings = {{{646, 649}, 'U'}};
        QCOMPARE(protein(genome(), gene, gene.transcripts[0])[39], 'U');
        QCOMPARE(deleteExon(gene, 0, 2).transcripts[0].recodings.size(), 1);
        QVERIFY(moveEdge(genome(), gene, 0, 1, Side::Right, 648).transcripts[0].recodings.empty());
    }

    void aPartialGeneKeepsItsFrame() {
        Gene gene = gB();
        gene.transcripts[0].lacksStart = true;
        const std::string whole = protein(genome(), gene, gene.transcripts[0]);
        gene = moveEdge(genome(), gene, 0, 3, Side::Right, 3101);
        QCOMPARE(protein(genome(), gene, gene.transcripts[0]), whole.substr(1));
    }

    void settingTheStartReadsToTheFirstStop() {
        const Gene later = setStart(genome(), gA(), 0, 532);
        QCOMPARE(protein(genome(), later, later.transcripts[0]),
                 protein(genome(), gA(), gA().transcripts[0]).substr(1));
        QCOMPARE(exonsOf(later), exonsOf(gA()));
        QCOMPARE(useLongestOrf(genome(), later, 0), gA());
        QCOMPARE(setStart(genome(), gB(), 0, 3101), gB());
        QCOMPARE(findStop(genome(), moveEdge(genome(), gB(), 1, 0, Side::Left, 2300), 1), gB());
    }

    void aDrawnGeneFindsItsFrameAndAFreeId() {
        const Gene drawn = drawGene(genome(), 0, Strand::Minus, gB().transcripts[0].exons,
                                    [](const std::string& id) { return id == "gene1"; });
        QCOMPARE(cdsOf(drawn), cdsOf(gB()));
        QCOMPARE(drawn.transcripts[0].id, "gene2.t1");
    }

    void adoptionKeepsIdsUnlessTaken() {
        QCOMPARE(adoptGene(gB(), {}), gB());
        const Gene second = adoptGene(gB(), [](const std::string& id) { return id == "gB"; });
        QCOMPARE(second.transcripts[1].id, "gB_2.t2");
        const Gene more = addIsoform(gB(), gB().transcripts[0], {});
        QCOMPARE(more.transcripts[2].id, "gB.t3");
        QCOMPARE(deleteIsoform(more, 2), gB());
    }

    void splittingThenMergingRestoresTheStructure() {
        const auto [left, right] = splitGene(gB(), 2700, {});
        QCOMPARE(right.id, "gB");
        QCOMPARE(left.id, "gB_2");
        QCOMPARE(cdsOf(left), "2197-2377,2526-2667");
        QVERIFY(protein(genome(), gB(), gB().transcripts[0]).ends_with(protein(genome(), left, left.transcripts[0])));
        const Gene joined = mergeGenes(left, 0, right, 0);
        QCOMPARE(cdsOf(joined), cdsOf(gB()));
        QCOMPARE(joined.transcripts[0].phase, 0);
        QCOMPARE(mergeGenes(gB(), 0, gB(), 0).transcripts.size(), 4);
    }

    void aNewPredictionKeepsIdsAndUtrs() {
        const Gene result = replaceStructure(gA(), 0, coding("p", {{532, 649}, {1395, 1546}}).transcripts[0]);
        QCOMPARE(exonsOf(result), "331-390,505-649,1396-1676");
        QCOMPARE(cdsOf(result), "533-649,1396-1546");
        QCOMPARE(result.transcripts[0].id, "gA.t1");
        QCOMPARE(result.transcripts[0].cdsAttributes, gA().transcripts[0].cdsAttributes);
    }

    void checksGradeEachFault() {
        for (const Gene& gene : test::sampleGenes())
            QCOMPARE(faults(genome(), gene), "");
        const auto spliced = [](const std::string& first, const std::string& ends, const std::string& last,
                                int middle = 30) {
            const std::string letters = first + ends.substr(0, 2) + std::string(middle, 't') + ends.substr(2) + last;
            const Position end = std::ssize(letters);
            return faults(MemoryGenome{{"s", letters}},
                          coding("g", {{0, std::ssize(first)}, {end - std::ssize(last), end}}));
        };
        QCOMPARE(spliced("ATGAAAT", "gtag", "AA"), "");
        QCOMPARE(spliced("ATGAAA", "gcag", "TAA"), "N Intron 1 is GC…AG;");
        QCOMPARE(spliced("ATGAAA", "atac", "TAA"), "N Intron 1 is AT…AC;");
        QCOMPARE(spliced("ATGAAA", "ggag", "TAA"), "E Intron 1 is GG…AG, not a known splice pair;");
        QCOMPARE(spliced("ATGAAA", "gtag", "TAA", 5), "W Intron 1 is only 9 bp long;");
        QCOMPARE(spliced("AAAAAA", "gtag", "TAC"),
                 "E Starts with AAA, not a start codon;E Ends with TAC, not a stop codon;");
        QCOMPARE(spliced("ATGT", "gtag", "GAAAATAA"), "E Stop codon inside, at codon 2;");
        QCOMPARE(spliced("ATGAAAA", "gtag", "TAA"), "E Out of frame: 10 coding bases is not a multiple of 3;");
        VERIFY_CONTAINS(faults(genome(), moveEdge(genome(), gB(), 0, 2, Side::Left, 2885)),
                        "W Exon 2 is only 3 bp long");
    }

    void checksWeighRnaSeq() {
        std::vector<Junction> junctions;
        QCOMPARE(faults(genome(), gB(), junctions), "N No spliced reads in this gene;");
        for (const Interval intron : introns(gB().transcripts[0].exons))
            junctions.push_back({intron, Strand::Minus, 20});
        QCOMPARE(faults(genome(), gB(), junctions), "");
        junctions[0].range.end += 6;
        junctions.pop_back();
        QCOMPARE(faults(genome(), gB(), junctions),
                 "W No RNA-seq for intron 1;W Intron 3: RNA-seq has another donor (reads: 20 against 0);");
    }

    void overlappingNeighboursDoNotStandInForEachOther() {
        for (const Strand strand : {Strand::Plus, Strand::Minus}) {
            const auto gene = [strand](const char* id, Interval exon, std::vector<Interval> cds) {
                const Transcript transcript{.exons = {exon}, .cds = std::move(cds)};
                return Gene{.id = id, .strand = strand, .span = exon, .transcripts = {transcript}};
            };
            const Gene host = gene("a", {0, 900}, {{0, 300}}), rna = gene("rna", {700, 800}, {});
            QVERIFY(!standsInFor(host, rna));
            QVERIFY(!standsInFor(host, gene("b", {296, 596}, {{296, 596}})));
            QVERIFY(standsInFor(host, gene("b", {297, 597}, {{297, 597}})));
            QVERIFY(standsInFor(host, gene("b", {100, 400}, {{100, 400}})));
            QVERIFY(standsInFor(host, gene("a", {296, 596}, {{296, 596}})));
            QVERIFY(standsInFor(host, gene("pseudogene", {0, 600}, {})));
            QVERIFY(standsInFor(rna, gene("other", {710, 810}, {})));
        }
    }

    void differencesAreNamed() {
        const Gene a = coding("a", {{100, 200}, {300, 400}}), b = coding("b", {{500, 600}});
        const Gene both = coding("both", {{100, 200}, {300, 390}, {520, 600}});
        QCOMPARE(differences({a, b}, {a, b}), "");
        QCOMPARE(differences({a}, {coding("x", {{100, 200}}, Strand::Minus)}),
                 "Extra: x is not in the reference;Missed: a is missed;");
        QCOMPARE(differences({both}, {a, b}), "Split: both is split into a and b;");
        QCOMPARE(differences({a, b}, {both}), "Merged: both merges a and b;");
        QCOMPARE(differences({a}, {coding("x", {{330, 400}})}), "Other start: x starts 230 bp later than a;");
        QCOMPARE(differences({a}, {coding("x", {{100, 203}, {300, 400}})}),
                 "Other splice site: x is spliced differently from a;");
        QCOMPARE(differences({gB()}, {deleteIsoform(gB(), 0)}), "");
        QCOMPARE(differences({gB()}, {moveEdge(genome(), deleteIsoform(gB(), 0), 0, 0, Side::Left, 2190)}),
                 "Other stop: gB stops 6 bp later than gB;");
    }
};

QTEST_APPLESS_MAIN(AnnotationTest)
#include "annotation_test.moc"
