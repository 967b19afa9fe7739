#include "core/annotation/transcript.h"
#include "core/genes/explanation.h"
#include "core/genes/finder.h"
#include "core/genes/gene_calls.h"
#include "core/genes/given_ends.h"
#include "core/genes/linear/phylogeny.h"
#include "core/genes/linear/recipes.h"
#include "core/genes/model_file.h"
#include "core/genes/neural/neural_scorer.h"
#include "core/genes/tiles.h"
#include "core/genes/training/learner.h"
#include "core/genes/transcripts/transcript_network.h"
#include "core/lattice/inference.h"
#include "core/seq/sample.h"
#include "core/workflows/evidence.h"
#include "core/workflows/train.h"
#include "tests/core/genes/fixtures.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

#include <cmath>
#include <numbers>

using namespace gw;

namespace {

const GeneticCode& code = GeneticCode::standard();

struct Toy : test::AnnotatedGenome {
    Toy(int geneCount, Random random)
        : AnnotatedGenome(test::toyGenome(geneCount, random)), evidence(test::toyEvidence(*this, random)) {}

    [[nodiscard]] InformedGenome informed() const { return {*genome, evidence}; }
    [[nodiscard]] std::vector<Gene> predict(const GeneModel& model) const {
        return findGenes(informed(), model, wholeSequences(*genome), {});
    }
    [[nodiscard]] double geneF1(const GeneModel& model) const { return geneAccuracy(genes, predict(model)).gene.f1(); }

    GenomeEvidence evidence;
};

/// Along the gradient of each block of parameters, from values that are a little off the learner's own.
void checkGradient(const Learner& learner, const Example& example, Objective objective) {
    Random random(1);
    Workspace workspace;
    std::vector<float> values = learner.start, gradient(values.size()), unused(values.size());
    for (float& value : values)
        value += 0.1f * static_cast<float>(random.normal());
    const auto lossAt = [&](const std::vector<float>& parameters, std::vector<float>& slopes) {
        return learner
            .lossWith(parameters)(example, {.objective = objective, .dropout = 0, .gateWeight = 0, .stateWeight = 0},
                                  random, workspace, slopes)
            .parse;
    };
    QVERIFY(lossAt(values, gradient) > 0);
    double largest = 0;
    for (const ParameterBlock& block : learner.layout.blocks()) {
        const auto [norm, measured] = test::slopeAlong(
            block, values, gradient, [&](const std::vector<float>& moved) { return lossAt(moved, unused); },
            [](double size) { return 1e-3 / std::max(1.0, std::sqrt(size)); });
        QVERIFY2(std::abs(measured - norm) < 0.03 * norm + 0.005,
                 qPrintable(QString("block at %1: %2, not %3").arg(block.offset).arg(norm).arg(measured)));
        largest = std::max(largest, norm);
    }
    QVERIFY(largest > 0.1);
}

GeneModel toyNetwork(const std::vector<std::string>& informants) {
    Random random(1);
    Architecture architecture = test::toyArchitecture();
    architecture.pruneBelow = -1000;
    const Network network(architecture, !informants.empty());
    return {.scorer = std::make_shared<NeuralScorer>(network, network.layout().randomValues(random), informants,
                                                     Precision::Single)};
}

} // namespace

class MethodsTest : public QObject {
    Q_OBJECT

    test::Scratch m_scratch;
    const Toy m_train{150, Random(1)}, m_unseen{40, Random(2)};

    GeneModel trained(GeneMethod method, std::optional<Objective> objective = {}, std::int64_t steps = 6) {
        TrainOptions options{.extent = AnnotationExtent::Complete,
                             .steps = steps,
                             .name = "toy",
                             .method = method,
                             .objective = objective,
                             .evidence = m_train.evidence,
                             .tree = m_scratch.write("tree", "((toy,near),far);")};
        if (method < GeneMethod::Conrad)
            options.evidence.transcripts.clear();
        return trainModel(*m_train.genome, m_train.genes, options, {}, {}).model;
    }

    /// So heavily mutated that no objective is near its optimum.
    Example hardExample(const ScorerInputs& inputs) const {
        std::vector<RejectedGene> rejected;
        const LabelIndex labels(labelGenes(*m_unseen.genome, m_unseen.genes, code, rejected));
        const Locus whole = m_unseen.genome->whole(0);
        Example example = ExampleSource(m_unseen.informed(), code, labels, {whole}, inputs).at({0, {150, 1500}});
        Random random(3);
        mutate(example, code, 0.9, random);
        return example;
    }

private slots:
    void everyGradientMatchesFiniteDifferences_data() {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"neural", "ghmm", "msplicer", "conrad", "contrast", "transcripts"})
            QTest::newRow(kind) << kind;
    }

    void everyGradientMatchesFiniteDifferences() {
        QFETCH(QString, kind);
        const std::optional<GeneMethod> method = named<GeneMethod>(kind.toStdString());
        GeneModel model = !method                        ? toyNetwork({})
                          : method == GeneMethod::Neural ? toyNetwork({"near", "far"})
                                                         : trained(*method, Objective::Cml, 1);
        Random random(4);
        model.transcripts = std::make_shared<TranscriptNetwork>(TranscriptNetwork::layout().randomValues(random));
        const Learner learner = method ? scorerLearner(model, Precision::Single) : transcriptLearner(model, 1);
        for (const Objective objective : {Objective::Cml, Objective::Margin, Objective::Mea, Objective::Meba}) {
            checkGradient(learner, hardExample(model.scorer->inputs()), objective);
            QVERIFY2(!QTest::currentTestFailed(), nameOf(objective).data());
        }
    }

    void eachMethodFindsUnseenGenesAndExplainsThem_data() {
        QTest::addColumn<GeneMethod>("method");
        for (const GeneMethod method :
             {GeneMethod::Ghmm, GeneMethod::Msplicer, GeneMethod::Conrad, GeneMethod::Contrast})
            QTest::newRow(nameOf(method).data()) << method;
    }

    void eachMethodFindsUnseenGenesAndExplainsThem() {
        QFETCH(GeneMethod, method);
        const GeneModel model = trained(method);
        QCOMPARE(model.card.objective, usualObjective(method));
        QVERIFY(m_unseen.geneF1(model) > 0.8);
        QVERIFY(serialiseModel(parseModel(serialiseModel(model), "copy")) == serialiseModel(model));
        QCOMPARE(model.scorer->scoreCurves().empty(), method == GeneMethod::Ghmm || method == GeneMethod::Conrad);

        // The shares add up to the score of the one parse that holds the gene, which the sum over parses gives too.
        const Gene& gene = m_unseen.genes[3];
        double bits = 0;
        for (const ScoreShare& share : explainTranscript(m_unseen.informed(), model, gene, gene.transcripts[0]))
            bits += share.bits;
        const Locus locus{0, gene.span.padded(40)};
        std::vector<RejectedGene> rejected;
        const StrandLabels labels =
            LabelIndex(labelGenes(*m_unseen.genome, {&gene, 1}, code, rejected)).of(locus)[gene.strand];
        const auto scores =
            TileScorer(m_unseen.informed(), model, PrunedSites::Keep).score({&locus, 1}, [](Position) {});
        const Lattice lattice(scores[0][gene.strand], code,
                              {labels.constraints.states, labels.trueSites, {}, false, false});
        QVERIFY(std::abs(bits * std::numbers::ln2 - Posteriors(lattice, calibratedLengths(model)).logZ()) < 0.01);
    }

    void formatTwoModelsStillOpen() {
        for (const std::string name : {"conrad", "contrast", "neural"})
            QVERIFY2(m_unseen.geneF1(readModel(test::sourcePath("tests/data/models/format-2-" + name + ".gwm"))) > 0.8,
                     name.c_str());
    }

    void splicesBetweenGivenEnds() {
        std::vector<Gene> ends = m_unseen.genes;
        for (Gene& gene : ends)
            gene.transcripts[0].cds = {gene.span};
        ends[0].transcripts[0].cds[0].start += 1;
        ends[1].transcripts[0].cds.clear();
        const auto spliced = spliceBetweenEnds(*m_unseen.genome, trained(GeneMethod::Msplicer), ends, {});
        QVERIFY(!spliced[0] && !spliced[1]);
        int right = 0;
        for (std::size_t index = 2; index < ends.size(); ++index) {
            QCOMPARE(spliced[index].value_or(Gene()).span, ends[index].span);
            right += spliced[index].value_or(Gene()).transcripts[0].cds == m_unseen.genes[index].transcripts[0].cds;
        }
        QVERIFY(right >= 34);
    }

    void aNetworkThatGainsInformantsStartsAsItWas() {
        const GeneModel plain = toyNetwork({});
        const auto& old = dynamic_cast<const NeuralScorer&>(*plain.scorer);
        const Network informed(old.network().architecture(), true);
        const NeuralScorer widened(informed, informed.parametersFrom(old.network(), old.parameters()), {"near"},
                                   Precision::Single);
        const ScoringWindow window = readWindow(m_unseen.informed(), widened.inputs(), {0, {0, 900}});
        Workspace workspace;
        const auto totalOf = [&](const Scorer& scorer) {
            return scorer.score(window, {0, 900}, code, PrunedSites::Keep, workspace)[1].total;
        };
        QVERIFY(std::ranges::equal(totalOf(old), totalOf(widened),
                                   [](double a, double b) { return std::abs(a - b) < 1e-4; }));
    }

    void readsImproveABundledModelAndChangeNothingFarFromThem() {
        const test::AnnotatedGenome& demo = test::demoGenome();
        const GeneModel model = *loadModel("general");
        Report report;
        const GenomeEvidence reads = openEvidence(
            demo.genome, nullptr, {{test::sourcePath("resources/demo/RNA-seq-introns.gff.gz")}}, report, {});
        const auto predict = [&](const GenomeEvidence& evidence, Streaming streaming = {}) {
            return findGenes({*demo.genome, evidence}, model, wholeSequences(*demo.genome), {}, streaming);
        };
        const std::vector<Gene> without = predict({}), with = predict(reads);
        QVERIFY(geneAccuracy(demo.genes, with).exon.f1() > geneAccuracy(demo.genes, without).exon.f1());
        const Position tile = 16 * model.scorer->margin();
        QCOMPARE(test::structures(predict(reads, {2 * tile, 60'000})), test::structures(with));

        GenomeEvidence atOneEnd = reads;
        atOneEnd.transcripts[0].junctions = [&](Locus locus) {
            return reads.junctions({0, locus.range.clippedTo({0, 10'000})});
        };
        const auto farGenes = [](std::vector<Gene> genes) {
            std::erase_if(genes, [](const Gene& gene) { return gene.span.start < 120'000; });
            return test::structures(genes);
        };
        QVERIFY(!farGenes(without).empty());
        QCOMPARE(farGenes(predict(atOneEnd)), farGenes(without));
    }

    void pruningMatchesTheSumOverAncestors() {
        const SpeciesTree tree =
            readNewick(m_scratch.write("lengths", "((toy:0.1,near:0.2):0.05,(far:0.2,unused:0.1):0.1);"));
        const linear::Phylogeny phylogeny(tree, *m_train.evidence.alignment, std::vector<std::string>{"near", "far"});
        const linear::Kimura rates{0.9, 0.2};
        // Many short steps of the rate matrix, on branches scaled so that the longest is 0.3.
        const auto change = [&](double length) {
            std::array<double, 4> chances{1};
            const double time = 1.5 * length / 20'000;
            for (int step = 0; step < 20'000; ++step) {
                const auto old = chances;
                for (int base = 0; base < 4; ++base)
                    chances[base] += time * (rates.transition * (old[base ^ 2] - old[base]) +
                                             rates.transversion * (old[base ^ 1] + old[base ^ 3] - 2 * old[base]));
            }
            return chances;
        };
        const auto toToy = change(0.1), toNear = change(0.2), toPair = change(0.05), toFar = change(0.3);
        const std::vector<double> computed = phylogeny.logProbabilities(rates);
        std::vector<double> counts;
        for (int column = 0; column < 100; ++column) {
            const int toy = column % 4, near = column / 4 % 5, far = column / 20;
            double sum = 0;
            for (int root = 0; root < 4; ++root)
                for (int pair = 0; pair < 4; ++pair)
                    sum += toPair[root ^ pair] * toToy[pair ^ toy] * (near < 4 ? toNear[pair ^ near] : 1) *
                           (far < 4 ? toFar[root ^ far] : 1) / 4;
            QVERIFY(std::abs(computed[column] - std::log(sum)) < 1e-3);
            counts.push_back(1e4 * sum);
        }
        const linear::Kimura fitted = phylogeny.fitRates(counts);
        QVERIFY(std::abs(fitted.transition - rates.transition) < 0.03 &&
                std::abs(fitted.transversion - rates.transversion) < 0.01);
    }

    void inputsThatDoNotFitAreRefusedWithTheCause() {
        TrainOptions options{
            .extent = AnnotationExtent::Complete, .method = GeneMethod::Ghmm, .evidence = m_train.evidence};
        const auto train = [&] { return trainModel(*m_train.genome, m_train.genes, options, {}, {}); };
        VERIFY_REFUSED(train(), "needs the tree");
        options.tree = m_scratch.write("short", "(toy,near);");
        VERIFY_REFUSED(train(), "the tree lacks \"far\"");
        options.informants = {"mouse"};
        VERIFY_REFUSED(train(), "only near, far");
        options.from = "fly";
        VERIFY_REFUSED(train(), "cannot start from fly");
        options = {.objective = Objective::Counting};
        VERIFY_REFUSED(train(), "only a ghmm");

        const ModelCard card{.name = "mine", .method = GeneMethod::Conrad, .informants = {"near", "mouse"}};
        VERIFY_REFUSED(checkEvidence(card, {}), "none is given");
        VERIFY_CONTAINS(checkEvidence(card, m_train.evidence), "mouse, which toy.maf lacks");
        VERIFY_CONTAINS(checkEvidence({.name = "fly"}, m_train.evidence), "does not use one");
    }

    void aGateMustReadSites() {
        std::array<linear::Gate, 4> gates = linear::siteGates();
        gates[0].term.sensor = linear::Sensor::Constant;
        VERIFY_REFUSED(linear::Design({}, gates, {}), "cannot run");
    }
};

QTEST_GUILESS_MAIN(MethodsTest)
#include "methods_test.moc"
