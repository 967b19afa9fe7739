#include "tests/support/paths.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

using namespace gw::test;

/// `genewright splice`, as a user runs it.
class SpliceTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const QString m_genome = sourcePath("resources/demo/chr16.fa.gz").c_str();
    const QString m_genes = sourcePath("resources/demo/RefSeq.gtf.gz").c_str();

    /// Its output, and then its messages if it fails. The words are split at blanks, and `more` follow them.
    std::string run(const QString& words, const QStringList& more = {}) const {
        QProcess process;
        process.setWorkingDirectory((m_scratch / "").c_str());
        process.start(programPath("genewright").c_str(), words.split(' ') + more);
        process.waitForFinished(-1);
        return (process.readAllStandardOutput() + (process.exitCode() == 0 ? "" : process.readAllStandardError()))
            .toStdString();
    }
    QJsonObject json(const QString& words, const QStringList& more = {}) const {
        return QJsonDocument::fromJson(run(words + " --json", more).c_str()).object();
    }

private slots:
    void initTestCase() {
        m_scratch.write("true.fa", QByteArray(">=t\nCAGGTAAGT\n>t\nCCTGTGCGC\n").repeated(10).toStdString());
        m_scratch.write("false.fa", QByteArray(">f\nTTTGTCCCA\n>f\nACAGTTTCC\n").repeated(20).toStdString());
        run("import demo.gwp", {m_genome, m_genes});
    }

    void cvPrintsFractionsAndStudies() {
        const QJsonObject figures = json("splice cv --method forest-p1 --genome demo.gwp --site acceptor --balanced "
                                         "--folds 3 --trees 30 --study --similarity");
        for (const char* key : {"accuracy", "mcc", "auroc", "auprc"})
            QVERIFY2(figures[key].toDouble() > 0.2 && figures[key].toDouble() <= 1, key);
        QCOMPARE(figures["fold_mcc"].toArray().size(), 3);
        QCOMPARE(figures["importance"].toArray().size(), 101);
        QCOMPARE(figures["similarity"].toArray().size(), 4);
        VERIFY_CONTAINS(run("splice cv --method wmm,mm1 --true true.fa --false false.fa"), "\nmm1\tdonor\t9\t1.0000\t");
    }

    void badSitesAreRefused() {
        m_scratch.write("ragged.fa", ">a\nCAGGTAAGT\n>b\nCAGGTAAGT\n>c\nCAGGTAA\n");
        VERIFY_CONTAINS(run("splice cv --method wmm --true ragged.fa --false false.fa"), "error: ragged.fa:5:");
        VERIFY_CONTAINS(run("splice cv --method wmm --true true.fa"), "both classes are needed");
        VERIFY_CONTAINS(run("splice cv --method wmm --true true.fa --false false.fa --unique"),
                        "too few true donor sites: 2");
        VERIFY_CONTAINS(run("splice cv --method brunak-joint --true true.fa --false false.fa"),
                        "needs a genome with genes");
        const std::string before = contentsOf(m_scratch / "false.fa");
        VERIFY_CONTAINS(run("splice train --method wmm --true true.fa --false false.fa -o false.fa"), "error:");
        QCOMPARE(contentsOf(m_scratch / "false.fa"), before);
        VERIFY_CONTAINS(run("splice train --method wmm --genome demo.gwp --most-true 7 -o few.gws"), "in 5 folds");
        QVERIFY(!std::filesystem::exists(m_scratch / "few.gws"));
    }

    void aSavedModelScoresLettersAndWindows() {
        QCOMPARE(run("splice train --method wmm --true true.fa --false false.fa -o wmm.gws"), "");
        const std::string bed = run("splice score wmm.gws --threshold 20 --sequence ccCAGGTAAGTcccACTTACCTGcc");
        const std::string table = run("splice score wmm.gws true.fa --windows");
        const std::string score = table.substr(table.find("'=t\t") + 4, 6);
        QCOMPARE(bed, "sequence\t4\t5\tdonor\t0\t+\t" + score + "\nsequence\t20\t21\tdonor\t0\t-\t" + score + "\n");
    }

    void sitesAtTheEndsStayInsideTheSequence() {
        run("splice train --method wmm --true true.fa --false false.fa -o ends.gws");
        const std::string bed = run("splice score ends.gws --all --sequence GTAAGGCCAC");
        QVERIFY2(bed.starts_with("sequence\t0\t0\tdonor\t0\t+\t"), bed.c_str());
        VERIFY_CONTAINS(bed, "\nsequence\t10\t10\tdonor\t0\t-\t");
    }

    void aProjectKeepsAModelByName() {
        QCOMPARE(run("splice train --method mm1 --genome demo.gwp -o mine.gws"), "");
        const std::string bed = run("splice score mine demo.gwp --region PDIA2");
        VERIFY_CONTAINS(bed, "chr16\t97629\t97630\tdonor\t0\t+\t");
        VERIFY_CONTAINS(run("splice score mine.gws", {m_genome}), bed);
        VERIFY_CONTAINS(run("splice score other demo.gwp"), "it has: mine");
    }

    void printedRulesCanBeRefinedAgain() {
        QCOMPARE(run("splice rules --genome demo.gwp --folds 2 -o rules.txt"), "");
        const QJsonArray stages =
            json("splice rules --genome demo.gwp --folds 2 --rules rules.txt")["stages"].toArray();
        QVERIFY(stages[0][u"donor_recognised"].toInt() > 50);
        QCOMPARE(stages[1][u"donor_recognised"], stages[0][u"donor_recognised"]);
        run("splice train --method mlp2ln --true true.fa --false false.fa -o rules.gws");
        VERIFY_CONTAINS(run("splice rules rules.gws"), "donor :- donor-rule1");
    }
};

QTEST_GUILESS_MAIN(SpliceTest)
#include "splice_test.moc"
