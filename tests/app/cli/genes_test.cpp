#include "tests/support/paths.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

using namespace gw;

namespace {

QString text(const std::filesystem::path& path) {
    return QString::fromStdString(path.string());
}

struct Outcome {
    int status = -1;
    QByteArray output;
    QByteArray messages;
};

} // namespace

/// The subcommands around gene models, as a user runs them.
class GenesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const QString m_genome = text(test::sourcePath("resources/demo/chr16.fa.gz"));
    const QString m_reference = text(test::sourcePath("resources/demo/RefSeq.gtf.gz"));

    Outcome run(const QStringList& arguments, const QString& program = text(test::programPath("genewright"))) const {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(program, arguments);
        process.waitForFinished(-1);
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }

private slots:
    void initTestCase() { QCOMPARE(run({"predict", m_genome, "--model", "human", "-o", "genes.gff3"}).status, 0); }

    void predictChoosesAModelAndSaysWhich() {
        const Outcome outcome = run({"predict", m_genome, "--threads", "1"});
        QVERIFY(outcome.messages.contains("Using the human model"));
        QFile expected(m_folder.filePath("genes.gff3"));
        QVERIFY(expected.open(QFile::ReadOnly));
        QCOMPARE(outcome.output, expected.readAll());
        QVERIFY(outcome.output.count("\tmRNA\t") >= 5);
    }

    void predictionIsValidGff3() {
        if (QStandardPaths::findExecutable("gt").isEmpty())
            QSKIP("GenomeTools is not installed");
        QCOMPARE(run({"gff3validator", "genes.gff3"}, "gt").output, "input is valid GFF3\n");
    }

    void projectKeepsItsPredictionsAndModels() {
        QCOMPARE(run({"import", "p.gwp", m_genome, m_reference}).status, 0);
        const Outcome predicted = run({"predict", "p.gwp", "--model", "human", "--region", "PDIA2"});
        QVERIFY(predicted.output.contains("\tCDS\t"));
        QCOMPARE(run({"export", "p.gwp", "--set", "Predicted"}).output, predicted.output);

        QCOMPARE(run({"train", "p.gwp", m_reference, "--steps", "2", "-o", "mine.gwm"}).status, 0);
        QVERIFY(!QFile::exists(m_folder.filePath("mine.gwm.checkpoint")));
        QVERIFY(run({"models", "mine.gwm"}).output.contains("\nmine "));
        const Outcome fromFile = run({"predict", m_genome, "--model", "mine.gwm"});
        QVERIFY(QFile::remove(m_folder.filePath("mine.gwm")));
        QCOMPARE(run({"predict", "p.gwp", "--model", "mine"}).output, fromFile.output);
    }

    void aMethodLearnsFromAnAlignmentAndReads() {
        const QString alignment = text(test::sourcePath("resources/demo/Vertebrates.maf.gz"));
        const QString introns = text(test::sourcePath("resources/demo/RNA-seq-introns.gff.gz"));
        const QStringList inputs{"--alignment", alignment, "--evidence", introns};
        QCOMPARE(run(QStringList{"train", "--method", "contrast", "--steps", "4", "-o", "c.gwm"} + inputs +
                     QStringList{m_genome, m_reference})
                     .status,
                 0);
        const Outcome fromFiles = run(QStringList{"predict", "--model", "c.gwm"} + inputs + QStringList{m_genome});
        QVERIFY(fromFiles.output.count("\tCDS\t") > 40);
        QVERIFY(run({"predict", m_genome, "--model", "c.gwm"}).messages.contains("none is given"));

        QCOMPARE(run({"import", "e.gwp", m_genome, alignment, introns}).status, 0);
        QCOMPARE(
            run({"predict", "e.gwp", "--model", "c.gwm", "--alignment", "Vertebrates", "--evidence", "RNA-seq-introns"})
                .output,
            fromFiles.output);
    }

    void moreSensitivityFindsMoreExons() {
        const auto exonsAt = [&](const char* credit) {
            return run({"predict", m_genome, "--model", "general", "--sensitivity", credit}).output.count("\tCDS\t");
        };
        QVERIFY(exonsAt("0.1") < exonsAt("20"));
    }

    void evaluateAgreesWithTheIndependentScorer() {
        const std::filesystem::path script = test::sharedPath("tools/score_genes.py");
        if (!std::filesystem::exists(script))
            QSKIP("the shared folder is not beside the checkout");
        const QString genome = text(test::sharedPath("data/genes/arabidopsis/train.fa.gz"));
        const QString reference = text(test::sharedPath("data/genes/arabidopsis/train.gff3.gz"));
        QCOMPARE(run({"predict", genome, "--model", "fly", "-o", "plant.gff3"}).status, 0);
        for (const QStringList& files : {QStringList{reference, "plant.gff3"}, {"plant.gff3", reference}})
            QCOMPARE(run(QStringList{"evaluate"} + files).output,
                     run(QStringList{"-B", text(script)} + files, "python3").output);
    }

    void evaluateReportsJson() {
        const QJsonDocument figures =
            QJsonDocument::fromJson(run({"evaluate", "genes.gff3", "genes.gff3", "--json"}).output);
        QCOMPARE(figures["exon"]["f1"].toDouble(), 100);
        QVERIFY(figures["gene"]["calibration_error"].toDouble() > 0);
    }

    void everyBundledModelHasACard() {
        QStringList names;
        for (const QJsonValue card : QJsonDocument::fromJson(run({"models", "--json"}).output).array()) {
            names << card["name"].toString();
            QVERIFY(card["training_genes"].toInt() > 100 && card["held_out"]["exon_f1"].toDouble() > 50);
        }
        QCOMPARE(names, (QStringList{"arabidopsis", "fly", "general", "human", "pombe", "worm"}));
    }

    void refusesWithTheCause_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QStringList& arguments, int status, const char* cause) {
            QTest::newRow(name) << arguments << status << cause;
        };
        row("no genome", {"predict"}, 2, "GENOME");
        row("no threads", {"predict", m_genome, "--threads", "0"}, 2, "1 or more");
        row("missing file", {"predict", "absent.fa"}, 1, "absent.fa");
        row("unknown model", {"predict", m_genome, "--model", "mouse"}, 1, "bundled models are");
        row("genes as model", {"predict", m_genome, "--model", "genes.gff3"}, 1, "not a Genewright model");
        row("unknown code", {"predict", m_genome, "--genetic-code", "7"}, 1, "7");
        row("unknown sequence", {"predict", m_genome, "--region", "chr99:1-10"}, 1, "chr99");
        row("part past the last", {"predict", m_genome, "--part", "4/3"}, 1, "3/20");
        row("output over input", {"train", m_genome, "genes.gff3", "-o", "genes.gff3"}, 1, "genes.gff3");
        row("no reads to weigh", {"train", m_genome, m_reference, "--only-evidence", "-o", "m"}, 1, "spliced reads");
        row("unknown method", {"train", m_genome, "--method", "snap", "-o", "m"}, 2, "conrad");
        row("genome as evidence", {"predict", m_genome, "--evidence", m_genome}, 1, "holds no intron");
        row("nothing to start from", {"train", m_genome, "--from", "none", "-o", "m"}, 1, "from nothing");
    }

    void refusesWithTheCause() {
        QFETCH(QStringList, arguments);
        QFETCH(int, status);
        QFETCH(QString, cause);
        const Outcome outcome = run(arguments);
        QCOMPARE(outcome.status, status);
        QVERIFY2(QString(outcome.messages).section("error: ", 1).contains(cause), outcome.messages);
        QVERIFY(outcome.output.isEmpty());
    }
};

QTEST_GUILESS_MAIN(GenesTest)
#include "genes_test.moc"
