#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/eval/gene_accuracy.h"
#include "core/genes/finder.h"
#include "core/genes/model_choice.h"
#include "core/genes/model_file.h"
#include "core/genes/neural/neural_scorer.h"
#include "core/genes/region.h"
#include "core/genes/tiles.h"
#include "core/io/sealed_file.h"
#include "core/seq/memory_genome.h"
#include "core/seq/sample.h"
#include "core/workflows/predict.h"
#include "tests/core/genes/fixtures.h"
#include "tests/support/paths.h"

#include <QScopeGuard>
#include <QTest>

using namespace gw;
using test::structures;

namespace {

bool isWhole(const Gene& gene) {
    return !gene.transcripts[0].lacksStart && !gene.transcripts[0].lacksStop;
}

bool hasExon(const std::vector<Gene>& genes, Interval exon) {
    return std::ranges::any_of(genes,
                               [&](const Gene& gene) { return std::ranges::count(gene.transcripts[0].cds, exon); });
}

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class PredictionTest : public QObject {
    Q_OBJECT

    const test::AnnotatedGenome& m_demo = test::demoGenome();
    const Genome& m_genome = *m_demo.genome;
    const std::string m_letters = m_genome.letters(m_genome.whole(0));
    const std::shared_ptr<const GeneModel> m_model = loadModel("human");
    const std::vector<Gene> m_genes = predictGenes(m_genome, *m_model, {}, {});

    [[nodiscard]] std::vector<Gene> predictIn(std::string_view letters) const {
        return predictGenes(MemoryGenome{{"s", letters}}, *m_model, {}, {});
    }

    /// The whole plus-strand gene with the most exons.
    [[nodiscard]] const Gene& largeGene() const {
        return *std::ranges::max_element(m_genes, {}, [](const Gene& gene) {
            return gene.strand == Strand::Plus && isWhole(gene) ? gene.transcripts[0].cds.size() : 0;
        });
    }

private slots:
    void findsMostExonsOfTheDemoAsOpenReadingFrames() {
        QVERIFY(geneAccuracy(m_demo.genes, m_genes).exon.f1() > 0.75);
        for (const Gene& gene : m_genes) {
            const std::string aminoAcids = protein(m_genome, gene, gene.transcripts[0]);
            QVERIFY(aminoAcids.find('*') == std::string::npos);
            QVERIFY(gene.transcripts[0].lacksStart || aminoAcids.front() == 'M');
            QVERIFY(gene.transcripts[0].posterior <= std::ranges::min(gene.transcripts[0].cdsPosteriors));
        }
    }

    void doesNotDependOnThreadsOrOtherSequences() {
        const ThreadLimit oneThread(1);
        QVERIFY(predictGenes(m_genome, *m_model, {}, {}) == m_genes);
        const MemoryGenome crowded{
            {"chr16", m_letters}, {"tiny", "ATG"}, {"empty", ""}, {"gap", std::string(5000, 'N')}};
        QVERIFY(predictGenes(crowded, *m_model, {}, {}) == m_genes);
    }

    void everyInstructionSetFindsTheSameExons() {
        const std::vector<std::string> sets = instructionSets();
        const auto restore = qScopeGuard([&] { useInstructionSet(sets.front()); });
        const std::string_view piece =
            std::string_view(m_letters).substr(largeGene().span.start / 2, largeGene().span.end);
        const std::vector<Gene> expected = predictIn(piece);
        for (const std::string& name : std::span(sets).first(std::min<std::size_t>(sets.size(), 3))) {
            useInstructionSet(name);
            const std::vector<Gene> genes = predictGenes(MemoryGenome{{"s", piece}}, *loadModel("human"), {}, {});
            QVERIFY2(geneAccuracy(expected, genes).exon.f1() > 0.95, name.c_str());
        }
    }

    void tilesJoinAsIfScoredAtOnce() {
        const Locus locus{0, {1001, 70'000}};
        const GeneticCode& code = GeneticCode::standard();
        Workspace workspace;
        const auto whole =
            m_model->scorer->score({m_letters.substr(0, 80'000)}, locus.range, code, PrunedSites::Keep, workspace);
        const auto tiled = TileScorer(m_genome, *m_model, PrunedSites::Keep).score({&locus, 1}, [](Position) {});
        for (const Strand strand : bothStrands) {
            QCOMPARE(tiled[0][strand].bases, whole[strand].bases);
            QVERIFY(std::ranges::equal(tiled[0][strand].sites, whole[strand].sites, [](const Site& a, const Site& b) {
                const auto near = [](double x, double y) { return std::abs(x - y) < 0.2; };
                return a.cut == b.cut && a.kind == b.kind && std::ranges::equal(a.score, b.score, near) &&
                       std::ranges::equal(a.before, b.before, near);
            }));
        }
    }

    void genesLongerThanAStretchAreNotCut() {
        QVERIFY(std::ranges::any_of(m_genes, [](const Gene& gene) { return gene.span.length() > 20'000; }));
        const auto& scorer = dynamic_cast<const NeuralScorer&>(*m_model->scorer);
        const std::vector<Gene> streamed =
            findGenes(m_genome, *m_model, wholeSequences(m_genome), {}, {400 * scorer.grid(), 60'000});
        QCOMPARE(structures(streamed), structures(m_genes));
    }

    void reverseComplementMirrorsTheGenes() {
        const std::string letters = m_letters.substr(0, 500 * m_model->scorer->grid());
        std::vector<Gene> mirrored = predictIn(reverseComplement(letters));
        for (Gene& gene : mirrored) {
            gene.strand = opposite(gene.strand);
            gene.span = gene.span.mirrored(std::ssize(letters));
            for (Interval& exon : gene.transcripts[0].cds)
                exon = exon.mirrored(std::ssize(letters));
            std::ranges::reverse(gene.transcripts[0].cds);
        }
        sortByPosition(mirrored);
        QVERIFY(!mirrored.empty());
        QCOMPARE(structures(mirrored), structures(predictIn(letters)));
    }

    void regionGivesWholeGenes() {
        const Position middle = largeGene().transcripts[0].cds[1].start;
        std::vector<Gene> expected = m_genes;
        std::erase_if(expected, [&](const Gene& gene) { return !gene.span.contains(middle); });
        QCOMPARE(structures(predictGenes(m_genome, *m_model, {Locus{0, {middle, middle + 1}}}, {})),
                 structures(expected));
    }

    void genesAtSequenceEndsArePartialAndInFrame() {
        const std::vector<Interval>& exons = largeGene().transcripts[0].cds;
        for (const Position into : {10, 11, 12}) {
            const Interval kept{exons[2].start + into, exons[exons.size() - 3].end + 50};
            const MemoryGenome piece{{"s", std::string_view(m_letters).substr(kept.start, kept.length())}};
            const Gene gene = predictGenes(piece, *m_model, {}, {}).at(0);
            QVERIFY(gene.transcripts[0].lacksStart && gene.transcripts[0].lacksStop);
            const std::string part = protein(piece, gene, gene.transcripts[0]);
            QVERIFY(protein(m_genome, largeGene(), largeGene().transcripts[0]).find(part.substr(1, 12)) !=
                    std::string::npos);
        }
    }

    void exonsAvoidGapsAndIntronsCrossThem() {
        const std::vector<Interval>& exons = largeGene().transcripts[0].cds;
        const std::vector<Interval> between = introns(exons);
        const Interval longest = *std::ranges::max_element(between, {}, &Interval::length);
        std::string letters = m_letters;
        const Interval inExon{exons[3].start + 20, exons[3].start + 32};
        letters.replace(inExon.start, 12, 12, 'N').replace(longest.start + longest.length() / 2, 100, 100, 'N');
        bool crossed = false;
        for (const Gene& gene : predictIn(letters)) {
            QVERIFY(!shareBases(gene.transcripts[0].cds, {&inExon, 1}));
            crossed |= gene.strand == Strand::Plus && gene.span.contains(longest);
        }
        QVERIFY(crossed);
    }

    void obeysAnotherGeneticCode() {
        GeneModel ciliate = *m_model;
        ciliate.geneticCode = 6;
        const std::vector<Gene> genes = predictGenes(m_genome, ciliate, {}, {});
        QVERIFY(std::ranges::any_of(genes, isWhole));
        for (const Gene& gene : genes) {
            QCOMPARE(gene.transcripts[0].geneticCode, 6);
            const QString coding = QString::fromStdString(splicedLetters(m_genome, gene, gene.transcripts[0].cds));
            QVERIFY(gene.transcripts[0].lacksStop || coding.endsWith("TGA", Qt::CaseInsensitive));
        }
    }

    void stopsWhenCancelled() {
        std::stop_source stop;
        const Progress progress([&](std::string_view, double) { stop.request_stop(); }, stop.get_token());
        QVERIFY_THROWS_EXCEPTION(Cancelled, predictGenes(m_genome, *m_model, {}, progress));
    }

    void scoredRegionAgreesWithPrediction() {
        const RegionParse parse = ScoredRegion(m_demo.genome, m_model, m_genome.whole(0)).decode();
        QCOMPARE(structures(parse.genes), structures(m_genes));
        for (const Gene& gene : m_genes) {
            const Transcript& transcript = gene.transcripts[0];
            const auto exon = std::ranges::max_element(transcript.cdsPosteriors) - transcript.cdsPosteriors.begin();
            if (transcript.cdsPosteriors[exon] < 0.9)
                continue;
            const Interval range = transcript.cds[exon];
            const int phase = cdsPhases(transcript, gene.strand)[exon];
            const Position codon = gene.strand == Strand::Plus ? range.start + phase : range.end - phase;
            QVERIFY(std::ranges::any_of(parse.coding, [&](const CodingRun& run) {
                return run.strand == gene.strand && run.range.contains(range.start) && run.frame == codon % 3 &&
                       run.probability > 0.7;
            }));
            QVERIFY(std::ranges::any_of(parse.sites, [&](const ScoredSite& site) {
                return site.location.strand == gene.strand && site.location.cut == range.end && site.posterior > 0.7;
            }));
        }
    }

    void pinsAreObeyed() {
        const Interval exon = largeGene().transcripts[0].cds[3];
        const ScoredRegion region(m_demo.genome, m_model,
                                  {0, largeGene().span.padded(3000).clippedTo(m_genome.whole(0).range)});
        QVERIFY(hasExon(region.decode().genes, exon));
        using enum Pin::Subject;
        for (const Pin& ban : {Pin{Exon, true, Strand::Plus, exon}, Pin{Coding, true, Strand::Plus, exon},
                               Pin{Site, true, Strand::Plus, {exon.end}, SiteKind::Donor}})
            QVERIFY(!hasExon(region.decode({ban}).genes, exon));

        const auto rival =
            static_cast<Position>(QByteArray::fromStdString(m_letters).toUpper().indexOf("GT", exon.start + 9));
        QVERIFY(hasExon(region.decode({{Exon, false, Strand::Plus, {exon.start, rival}}}).genes, {exon.start, rival}));
        const Pin donor{Site, false, Strand::Plus, {rival}, SiteKind::Donor};
        QVERIFY(std::ranges::any_of(region.decode({donor}).genes, [&](const Gene& gene) {
            return std::ranges::count(gene.transcripts[0].cds, rival, &Interval::end) == 1;
        }));
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 (void)region.decode({donor, {Coding, true, Strand::Plus, exon.padded(500)}}));
    }

    void contributionsPointAtTheSpliceSignal() {
        double signal = 0, elsewhere = 0;
        const ScoredRegion region(m_demo.genome, m_model, largeGene().locus());
        for (const Interval intron : introns(std::span(largeGene().transcripts[0].cds).first(5))) {
            const std::vector<float> bits = region.baseContributions({SiteKind::Donor, Strand::Plus, intron.start},
                                                                     {intron.start, intron.start + 24});
            QCOMPARE(bits[0], 0.0f); // Without its G it is no site.
            signal += bits[2] + bits[3] + bits[4];
            elsewhere += bits[21] + bits[22] + bits[23];
        }
        QVERIFY(signal > 4 + elsewhere);
    }

    void modelFileRoundTripsAndRefusesDamage() {
        const std::string bytes = serialiseModel(*m_model);
        QVERIFY(serialiseModel(parseModel(bytes, "m")) == bytes);
        const auto complaint = [](const std::string& file) {
            return QString::fromStdString(errorOf([&] { parseModel(file, "m"); }));
        };
        QVERIFY(complaint(">chr1\nACGT").contains("not a Genewright model"));
        QVERIFY(complaint(std::string(bytes).replace(bytes.find('\n') - 1, 1, "99")).contains("newer"));
        for (const std::size_t at : {std::size_t{17}, std::size_t{40}, bytes.size() / 2, bytes.size() - 1}) {
            QVERIFY(complaint(bytes.substr(0, at)).contains("damaged"));
            QVERIFY(
                complaint(std::string(bytes).replace(at, 1, 1, static_cast<char>(bytes[at] ^ 16))).contains("damaged"));
        }
        const SealedFormat format{"model", 2};
        const auto [header, payload] = format.unseal(bytes, "m");
        for (const char* number : {"1e39", "1.5", "4294967297"}) {
            const std::string key = "\"geneticCode\":";
            const std::string changed = std::string(header).replace(header.find(key) + key.size(), 1, number);
            QVERIFY(complaint(format.seal({changed, payload})).contains("whole number"));
        }
        QVERIFY(QString::fromStdString(errorOf([] { loadModel("mouse"); })).contains("fly"));
    }

    void formatOneModelStillOpens() {
        Random random(8);
        const test::AnnotatedGenome toy = test::toyGenome(40, random);
        const GeneModel model = readModel(test::sourcePath("tests/data/models/format-1.gwm"));
        QVERIFY(geneAccuracy(toy.genes, predictGenes(*toy.genome, model, {}, {})).gene.f1() > 0.85);
    }

    void choosesAModelThatSuitsOrSaysThatNoneDoes() {
        const ModelChoice choice = chooseModel(m_genome);
        QCOMPARE(choice.name, "human");
        QVERIFY(choice.fitsWell);
        QVERIFY(!chooseModel(MemoryGenome{{"backwards", std::string(m_letters.rbegin(), m_letters.rend())}}).fitsWell);
    }

    void samplesAreSpreadAndOfTheSizeAskedFor() {
        MemoryGenome draft;
        for (int piece = 0; piece < 1000; ++piece)
            draft.add(std::to_string(piece), std::string(piece % 100 == 0 ? 20'000 : 200, 'A'));
        const std::vector<Locus> sample = sampleOf(draft, 40, 1000);
        QVERIFY(std::abs(totalLength(sample) - 40'000) < 2000);
        QVERIFY(std::ranges::is_sorted(sample) && sample.back().sequence > 950);
    }
};

QTEST_GUILESS_MAIN(PredictionTest)
#include "prediction_test.moc"
