#include "core/base/random.h"
#include "core/eval/gene_accuracy.h"

#include <QTest>

using namespace gw;

namespace {

Gene geneOf(const std::vector<std::vector<Interval>>& isoforms, Strand strand = Strand::Plus) {
    Gene gene{.strand = strand};
    for (const std::vector<Interval>& cds : isoforms)
        gene.transcripts.push_back({.exons = cds, .cds = cds});
    return gene;
}

std::array<std::int64_t, 4> countsOf(const Agreement& agreement) {
    return {agreement.found, agreement.reference, agreement.right, agreement.predicted};
}

} // namespace

class AccuracyTest : public QObject {
    Q_OBJECT

private slots:
    void countsAgainstTheClosestIsoform() {
        const std::vector reference{geneOf({{{0, 30}, {60, 90}}, {{0, 30}, {40, 50}, {60, 90}}}),
                                    geneOf({{{200, 230}, {260, 290}}}), geneOf({{{400, 430}}}), geneOf({{}})};
        const std::vector prediction{geneOf({{{0, 30}, {60, 90}}}), geneOf({{{210, 230}, {260, 290}}}),
                                     geneOf({{{400, 430}}}, Strand::Minus)};
        const GeneAccuracy accuracy = geneAccuracy(reference, prediction);
        QCOMPARE(countsOf(accuracy.gene), (std::array<std::int64_t, 4>{1, 3, 1, 3}));
        QCOMPARE(countsOf(accuracy.exon), (std::array<std::int64_t, 4>{3, 5, 3, 5}));
        QCOMPARE(countsOf(accuracy.base), (std::array<std::int64_t, 4>{110, 150, 110, 140}));
        QCOMPARE(accuracy.base.f1(), 220.0 / 290);
        QCOMPARE(geneAccuracy(reference, {}).gene.f1(), 0.0);
    }

    void calibrationErrorWeighsBinsBySize() {
        const std::vector<Forecast> forecasts{{0.25, false}, {0.25, true}, {1, true}, {1, true}, {1, true}, {1, false}};
        QCOMPARE(calibrationError(reliability(forecasts)), (2 * 0.25 + 4 * 0.25) / 6);
    }

    void recalibrationRecoversAKnownDistortion() {
        Random random(1);
        const Recalibration truth{0.6, -0.8};
        std::vector<Forecast> forecasts(20'000);
        for (Forecast& forecast : forecasts) {
            forecast.probability = random.uniform();
            forecast.right = random.chance(truth(forecast.probability));
        }
        const Recalibration fit = fitRecalibration(forecasts);
        QVERIFY(std::abs(fit.slope - truth.slope) < 0.04 && std::abs(fit.offset - truth.offset) < 0.04);
        QCOMPARE(fitRecalibration({}, truth).offset, truth.offset);
    }
};

QTEST_GUILESS_MAIN(AccuracyTest)
#include "accuracy_test.moc"
