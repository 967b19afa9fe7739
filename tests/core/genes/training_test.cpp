#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/genes/model_file.h"
#include "core/genes/neural/neural_scorer.h"
#include "core/genes/training/holdout.h"
#include "core/genes/training/run.h"
#include "core/lattice/parse.h"
#include "core/seq/memory_genome.h"
#include "core/workflows/train.h"
#include "tests/core/genes/fixtures.h"

#include <QTemporaryDir>
#include <QTest>

#include <fstream>

using namespace gw;

namespace {

const GeneticCode& code = GeneticCode::standard();

TrainingData dataOf(const test::AnnotatedGenome& toy) {
    std::vector<RejectedGene> rejected;
    return dataFromAnnotation(*toy.genome, toy.genes, code, rejected);
}

GeneModel untrainedModel(const Architecture& architecture = test::toyArchitecture()) {
    Random random(1);
    const Network network(architecture);
    return {.scorer = std::make_shared<NeuralScorer>(network, network.layout().randomValues(random))};
}

TrainingRun toyRun(const Genome& genome, const TrainingData& data, std::int64_t steps) {
    return {
        .subject = genome,
        .learner = scorerLearner(untrainedModel()),
        .settings = {.steps = steps, .rate = 0.02f, .windowsPerStep = 3, .windowLength = 500, .mostMutations = 0.02},
        .rounds = 4,
        .data = data,
        .onPoint = [](const TrainingPoint&) {}};
}

/// The genes of the one parse that the labels allow; nothing if they allow none, or several.
std::optional<std::vector<ParsedGene>> onlyParse(const Example& example, Strand strand) {
    const GeneModel model = untrainedModel();
    Workspace workspace;
    const StrandScores scores =
        model.scorer->score(example.window, {0, example.window.length()}, code, PrunedSites::Keep, workspace)[strand];
    const Lattice lattice(scores, code, example.labels[strand].constraints);
    if (!lattice.hasParse())
        return {};
    const LengthScores lengths;
    std::vector<ParsedGene> genes = genesOf(lattice, bestPath(lattice, lengths), Posteriors(lattice, lengths));
    std::erase_if(genes, [](const ParsedGene& gene) { return gene.extent.length() < 30; }); // In the unlabelled edges.
    if (std::ranges::any_of(genes, [](const ParsedGene& gene) { return gene.posterior < 0.999; }))
        return {};
    return genes;
}

Gene geneWith(const std::vector<Interval>& cds) {
    const Transcript transcript{.exons = cds, .cds = cds};
    return {.id = "x", .span = transcript.span(), .transcripts = {transcript}};
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

private slots:
    void labelsAllowJustTheAnnotatedParseEvenAfterMutation() {
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            Random random(seed);
            const test::AnnotatedGenome toy = test::toyGenome(6, random);
            const Locus whole = toy.genome->whole(0);
            Example example{{toy.genome->letters(whole)}, LabelIndex(dataOf(toy).labels).of(whole)};
            mutate(example, code, 0.5, random);
            QVERIFY(example.window.letters != toy.genome->letters(whole));

            std::vector<Gene> found;
            for (const Strand strand : bothStrands) {
                const auto parse = onlyParse(example, strand);
                QVERIFY2(parse, qPrintable(QString("seed %1").arg(seed)));
                for (ParsedGene gene : *parse) {
                    for (Interval& exon : gene.exons)
                        exon = onStrand(exon, strand, whole.range.end);
                    std::ranges::sort(gene.exons);
                    found.push_back(geneWith(gene.exons));
                    found.back().strand = strand;
                }
            }
            sortByPosition(found);
            QCOMPARE(test::structures(found), test::structures(toy.genes));
        }
    }

    void saysWhyAGeneCannotBeLearned_data() {
        QTest::addColumn<QString>("letters"); // Exons in upper case.
        QTest::addColumn<QString>("reason");
        const QString middle(20, 'c');
        QTest::newRow("GC donor") << "ATGCgc" + middle + "agCCTAA" << "";
        QTest::newRow("start") << "CTGCCCTAA" << "ATG";
        QTest::newRow("stop") << "ATGCCCTAC" << "end with a stop";
        QTest::newRow("frame") << "ATGCCTAA" << "multiple of 3";
        QTest::newRow("split stop") << "ATGTgt" + middle + "agGATAA" << "stop codon inside";
        QTest::newRow("AT-AC") << "ATGCat" + middle + "acCCTAA" << "GT-AG";
        QTest::newRow("short intron") << "ATGCgtagCCTAA" << "intron of under";
        QTest::newRow("short exon") << "ATgt" + middle + "agGCCCTAA" << "exon of under";
        QTest::newRow("gap") << "ATGNNNNNNNNNNNNTAA" << "gap";
    }

    void saysWhyAGeneCannotBeLearned() {
        QFETCH(QString, letters);
        QFETCH(QString, reason);
        std::vector<Interval> exons;
        for (const auto& match : QRegularExpression("[A-Z]+").globalMatch(letters))
            exons.push_back({match.capturedStart(), match.capturedEnd()});
        const MemoryGenome genome{{"s", letters.toStdString()}};
        std::vector<RejectedGene> rejected;
        const std::vector<Label> labels = labelGenes(genome, std::vector{geneWith(exons)}, code, rejected);
        QCOMPARE(labels.at(0).isoforms.size(), reason.isEmpty() ? 1U : 0U);
        QCOMPARE(rejected.size(), reason.isEmpty() ? 0U : 1U);
        QVERIFY(rejected.empty() || QString::fromStdString(rejected[0].reason).contains(reason));
    }

    void overlappingGenesBecomeIsoformsOrGiveWay() {
        const MemoryGenome genome{{"s", "ATGATGCGTCCCATGCCCTAACCCCCCCAGCCTAA"}};
        const std::vector genes{geneWith({{0, 7}, {30, 35}}), geneWith({{3, 7}, {30, 35}}), geneWith({{12, 21}})};
        std::vector<RejectedGene> rejected;
        const std::vector<Label> labels = labelGenes(genome, genes, code, rejected);
        QCOMPARE(labels.size(), 2U);
        QCOMPARE(labels[0].isoforms.size(), 2U);
        QVERIFY(labels[1].isoforms.empty());
        QCOMPARE(rejected.at(0).locus, genes[2].locus());
    }

    void holdoutSplitsTheGenomeBetweenGenes() {
        Random random(2);
        const test::AnnotatedGenome toy = test::toyGenome(480, random);
        const Holdout parts = holdOut(*toy.genome, toy.genes);
        QCOMPARE(parts.validationGenes.size(), 40U);
        std::vector<Locus> all;
        std::ranges::merge(parts.training, parts.validation, std::back_inserter(all));
        Position reached = 0;
        for (const Locus& locus : all)
            QCOMPARE(locus.range.start, std::exchange(reached, locus.range.end));
        QCOMPARE(reached, toy.genome->totalLength());
        QCOMPARE(ExampleSource(*toy.genome, code, LabelIndex(dataOf(toy).labels), parts.training).genes().size(), 440U);
    }

    void fewGenesAreAllLearnedFrom() {
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            Random random(seed);
            const test::AnnotatedGenome toy = test::toyGenome(3, random);
            QCOMPARE(holdOut(*toy.genome, toy.genes).training, std::vector{toy.genome->whole(0)});
        }
    }

    /// The layers are checked in double precision with core/nn, and the lattice by listing its parses. This checks
    /// what joins them.
    void wholeGradientMatchesFiniteDifferences() {
        Random random(3);
        const test::AnnotatedGenome toy = test::toyGenome(3, random);
        const Locus window{0, {100, toy.genome->totalLength() - 170}};
        Example example{{toy.genome->letters(window)}, LabelIndex(dataOf(toy).labels).of(window)};
        example.window.letters.replace(170, 2, "NN");
        Architecture architecture = test::toyArchitecture();
        architecture.pruneBelow = -1000;
        const Network network(architecture);
        const std::vector<float> values = network.layout().randomValues(random);
        Workspace workspace;
        const Learner learner = scorerLearner(untrainedModel(architecture), Precision::Single);
        const auto lossAt = [&](const std::vector<float>& parameters, std::vector<float>& gradient) {
            const Loss loss = learner.lossWith(parameters)(
                example, {.dropout = 0, .gateWeight = 1, .stateWeight = 0.05f}, random, workspace, gradient);
            return loss.parse > 0 ? loss.parse + loss.auxiliary : NAN;
        };
        std::vector<float> gradient(values.size()), unused(values.size());
        lossAt(values, gradient);

        for (const ParameterBlock& block : network.layout().blocks()) {
            const auto [norm, measured] = test::slopeAlong(
                block, values, gradient, [&](const std::vector<float>& moved) { return lossAt(moved, unused); },
                [](double) { return 1e-3; });
            QVERIFY(norm > 0);
            QVERIFY2(std::abs(measured - norm) < 0.02 * norm + 0.005,
                     qPrintable(QString("block at %1: %2, not %3").arg(block.offset).arg(norm).arg(measured)));
        }
    }

    void learnsToFindHeldOutGenes() {
        Random random(4);
        const test::AnnotatedGenome toy = test::toyGenome(480, random);
        const TrainingData data = dataOf(toy);
        const TrainingRun run = toyRun(*toy.genome, data, 500);
        QVERIFY(assess(*toy.genome, untrainedModel(), data.validation, {}).accuracy.gene.f1() < 0.2);
        QVERIFY(assess(*toy.genome, run({}), data.validation, {}).accuracy.gene.f1() > 0.85);
    }

    void givesOneModelOnAnyThreadsAndAfterAnInterruption() {
        Random random(5);
        const test::AnnotatedGenome toy = test::toyGenome(60, random);
        const TrainingData data = dataOf(toy);
        TrainingRun run = toyRun(*toy.genome, data, 20);
        const std::string expected = serialiseModel(run({}));

        const ThreadLimit oneThread(1);
        const QTemporaryDir folder;
        run.checkpoint = folder.filePath("state").toStdString();
        std::stop_source stop;
        const auto stopPartWay = [&](std::string_view, double done) { done > 0.6 && stop.request_stop(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, (void)run(Progress(stopPartWay, stop.get_token())));
        double resumedAt = 1;
        const Progress watch([&](std::string_view, double done) { resumedAt = std::min(resumedAt, done); });
        QVERIFY(serialiseModel(run(watch)) == expected);
        QCOMPARE(resumedAt, 0.5);

        run.identity = "another run";
        QVERIFY(serialiseModel(run(watch)) == expected);
        QCOMPARE(resumedAt, 0.0);

        std::ofstream(run.checkpoint) << "someone's notes";
        QVERIFY_THROWS_EXCEPTION(InputError, (void)run({}));
    }

    void unannotatedGenesAreNotLearnedAsIntergenic() {
        const test::AnnotatedGenome& demo = test::demoGenome();
        const GeneModel scout = *loadModel("human");
        std::vector<Gene> some, hidden;
        for (const Gene& gene : demo.genes)
            (some.size() == hidden.size() ? some : hidden).push_back(gene);
        QVERIFY(shareUnannotated(*demo.genome, some, scout, {}) >
                shareUnannotated(*demo.genome, demo.genes, scout, {}));

        TrainingData data = dataOf({demo.genome, some});
        allowForUnannotated(data, *demo.genome, some, scout, {});
        const LabelIndex labels(data.labels);
        Position seen = 0, mislabelled = 0;
        for (const Locus& region : data.regions) {
            const ByStrand<StrandLabels> painted = labels.of(region);
            for (const Gene& gene : hidden) {
                for (const Interval exon : gene.transcripts.front().cds) {
                    const Interval local = onStrand(exon.clippedTo(region.range).shifted(-region.range.start),
                                                    gene.strand, region.range.length());
                    seen += local.length();
                    mislabelled += std::ranges::count(
                        std::span(painted[gene.strand].constraints.states).subspan(local.start, local.length()),
                        stateBit(Intergenic));
                }
            }
        }
        QVERIFY(seen > 1000);
        QVERIFY(mislabelled < seen / 10);
    }

    void workflowTrainsFromGenesOrFromNone() {
        const test::AnnotatedGenome& demo = test::demoGenome();
        const TrainOptions options{.from = "human", .steps = 5, .name = "mine"};
        const GeneModel start = *loadModel("human");
        const auto parametersOf = [](const GeneModel& model) {
            return dynamic_cast<const NeuralScorer&>(*model.scorer).parameters();
        };
        for (const std::vector<Gene>& genes : {demo.genes, std::vector<Gene>()}) {
            const TrainingResult result = trainModel(*demo.genome, genes, options, {}, {});
            QCOMPARE(result.model.card.name, "mine");
            QVERIFY(result.model.card.trainingGenes >= 4);
            QVERIFY(parametersOf(result.model) != parametersOf(start));
        }
        QVERIFY_THROWS_EXCEPTION(InputError, trainModel(*demo.genome, {}, {.from = "none"}, {}, {}));
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 trainModel(*demo.genome, std::vector{geneWith({{10, 20}})}, options, {}, {}));
    }
};

QTEST_GUILESS_MAIN(TrainingTest)
#include "training_test.moc"
