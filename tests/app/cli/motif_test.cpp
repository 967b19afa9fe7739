#include "core/workflows/motif/library.h"
#include "tests/support/paths.h"
#include "tests/support/sample.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

using namespace gw;
using namespace gw::test;

namespace {

using Rows = QList<QByteArrayList>;

Rows rowsOf(const QByteArray& table) {
    Rows rows;
    for (const QByteArray& line : table.split('\n'))
        if (!line.isEmpty() && !line.startsWith('#') && !line.startsWith(';'))
            rows << line.split('\t');
    return rows;
}

Rows rowsIn(const std::filesystem::path& file) {
    return rowsOf(QByteArray::fromStdString(contentsOf(file)));
}

} // namespace

/// `genewright motif`, as a user runs it.
class MotifTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const std::string m_matrices = sourcePath("tests/data/motifs/two.jaspar");
    const std::string m_genome = dialectPath("base/genome.fa");
    const std::string m_genes = dialectPath("base/genes.gff3");
    const std::filesystem::path m_shared = sharedPath("data/motifs");
    QByteArray m_output;
    std::string m_messages;

    int run(const std::vector<std::string>& words) {
        QStringList arguments;
        for (const std::string& word : words)
            arguments << QString::fromStdString(word);
        QProcess process;
        process.start(programPath("genewright").c_str(), arguments);
        process.waitForFinished(-1);
        m_output = process.readAllStandardOutput();
        m_messages = process.readAllStandardError().toStdString();
        return process.exitCode();
    }

private slots:
    void rsatsSitesComeOutWithItsWeightsAndPValues() {
        const std::filesystem::path folder = m_shared / "rsat_eve";
        if (!std::filesystem::exists(folder))
            QSKIP("needs the shared data");
        QCOMPARE(run({"motif", "scan", folder / "Dmelanogaster_segmentation_12matrices.tf",
                      folder / "Dmelanogaster_eve_up5000.fasta", "--background",
                      m_scratch.write("fly.bg", "A 0.30372\nC 0.20053\nG 0.19830\nT 0.29744\n"), "--format", "tsv"}),
                 0);
        const Rows ours = rowsOf(m_output).mid(1),
                   theirs = rowsIn(folder / "drosophila_eve_segmentation_sites.ft").mid(1);
        QCOMPARE(ours.size(), 32);
        QCOMPARE(theirs.size(), 32);
        for (int row = 0; row < 32; ++row) {
            const QByteArrayList &hit = ours[row], &site = theirs[row];
            QCOMPARE(hit[1].toInt() + 5861245, site[4].toInt());
            QCOMPARE(QByteArrayList({hit[3], hit[4], hit[5], hit[8]}),
                     QByteArrayList({site[2], site[7], site[3] == "D" ? "+" : "-", site[6]}));
            QVERIFY(std::abs(std::log(hit[6].toDouble()) - site[9].toDouble()) < 0.006);
        }
    }

    void flyAccuraciesMatchTheReference() {
        const std::filesystem::path folder = m_shared / "sites_fly";
        if (!std::filesystem::exists(folder))
            QSKIP("needs the shared data");
        QCOMPARE(run({"motif", "evaluate", folder / "matrices.jaspar", folder / "promoters.fa", folder / "sites.bed",
                      "--pseudo-frequency", "0", "--permutations", "2", "--json"}),
                 0);
        const QJsonValue trial = QJsonDocument::fromJson(m_output)["backgrounds"][0];
        QVERIFY(std::abs(trial["median"]["accuracy"].toDouble() - 0.689) < 0.001);
        QVERIFY(trial["median"]["permuted_accuracy"].toDouble(1) < 0.5);
        const Rows reference = rowsIn(folder / "reference_accuracy.tsv").mid(1);
        QCOMPARE(trial["matrices"].toArray().size(), reference.size());
        for (int row = 0; row < reference.size(); ++row) {
            QVERIFY(std::abs(trial["matrices"][row]["accuracy"].toDouble() - reference[row][2].toDouble()) < 0.001);
            QCOMPARE(trial["matrices"][row]["threshold"].toDouble() + 1, reference[row][3].toDouble() + 1);
        }
    }

    void hitsAreWrittenInEachFormatWithTheirBackground() {
        const std::vector<std::string> scan{"motif",
                                            "scan",
                                            m_scratch.write("m.jaspar", ">=1+1 a;b\n9 0 0\n0 9 9\n0 0 0\n0 0 0\n"),
                                            m_scratch.write("s.fa", ">s\nTTACCNGGTT\n"),
                                            "--weight",
                                            "3",
                                            "--background",
                                            "uniform",
                                            "--format"};
        const auto written = [&](const char* format) {
            std::vector<std::string> words = scan;
            words.emplace_back(format);
            run(words);
            return m_output.toStdString();
        };
        VERIFY_CONTAINS(written("bed"), "# background: uniform\n");
        VERIFY_CONTAINS(written("bed"),
                        "s\t2\t5\t'=1+1\t3.9\t+\t1.56e-02\ta;b\ns\t6\t9\t'=1+1\t3.9\t-\t1.56e-02\ta;b\n");
        VERIFY_CONTAINS(written("tsv"), "s\t7\t9\t'=1+1\t3.9\t-\t1.56e-02\ta;b\tACC\n");
        VERIFY_CONTAINS(written("gff3"), "\t3\t5\t3.9\t+\t.\tName=a%3Bb;matrix=%3D1+1;p_value=1.56e-02;site=ACC\n");
        m_scratch.write("s.fa", ">#a,b\nTTACC\n");
        VERIFY_CONTAINS(written("gff3"), "\n%23a,b\tgenewright\t");
    }

    void aSavedBackgroundGivesTheSameHitsAsItsSequences() {
        const std::string table = m_scratch / "order2.bg";
        QCOMPARE(run({"motif", "background", m_genome, "--order", "2", "-o", table}), 0);
        run({"motif", "scan", m_matrices, m_genome, "--pvalue", "0.002", "--order", "2"});
        const Rows expected = rowsOf(m_output);
        QVERIFY(expected.size() > 5);
        for (const std::string& background : {table, m_genome}) {
            run({"motif", "scan", m_matrices, m_genome, "--pvalue", "0.002", "--order", "2", "--background",
                 background});
            QCOMPARE(rowsOf(m_output), expected);
        }
    }

    void aProjectKeepsTheScanOfItsPromoters() {
        const std::string project = m_scratch / "p.gwp";
        QCOMPARE(run({"import", project, m_genome, m_genes}), 0);
        QCOMPARE(run({"motif", "scan", m_matrices, project, "--only", "BETA", "--pvalue", "0.01", "--promoters",
                      "--background", "promoters", "--order", "5"}),
                 0);
        VERIFY_CONTAINS(m_messages, "too little sequence for a background of order 5");
        QVERIFY(!rowsOf(m_output).isEmpty() && rowsOf(m_output)[0].size() == 9);
        const auto opened = Project::open(project);
        const motif::SavedScan scan = motif::loadScan(*opened, motif::scanKeys(*opened).at(0));
        QVERIFY(scan.name == "beta" && scan.settings.background.order() == 5 && !scan.regions.genes.empty());

        QCOMPARE(run({"motif", "evaluate", "genes", project, "--min-sites", "2", "--background", "uniform,window:100",
                      "--order", "0,1"}),
                 0);
        QCOMPARE(rowsOf(m_output).size(), 1 + 3 * 4);
        QCOMPARE(rowsOf(m_output)[1][2], "genes:donor");
    }

    void sitesInAnotherCaseCountOnlyWhereNoneHasTheSame() {
        const char* counts = "9 0 0\n0 9 9\n0 0 0\n0 0 0\n";
        QCOMPARE(run({"motif", "evaluate",
                      m_scratch.write("case.jaspar", std::string(">M1 Dl\n") + counts + ">kr Kr\n" + counts),
                      m_scratch.write("case.fa", ">s\nTTACCAGGTT\n"),
                      m_scratch.write("case.bed", "s\t0\t3\tDl\ns\t1\t4\tdl\ns\t2\t5\tM1\n"
                                                  "s\t3\t6\tKR\ns\t4\t7\tKr2\n"),
                      "--min-sites", "1"}),
                 0);
        QCOMPARE(rowsOf(m_output)[1][4], "2");
        QCOMPARE(rowsOf(m_output)[2][4], "1");
    }

    void logosAreDrawnOrTabulated() {
        QCOMPARE(run({"motif", "logo", m_matrices}), 0);
        QVERIFY(m_output.startsWith("<svg") && m_output.contains("beta · M2"));
        run({"motif", "logo", m_matrices, "--format", "tsv", "--no-correction", "--reverse"});
        VERIFY_CONTAINS(m_output.toStdString(), "M2\t1\t0.5000\t0.0000\t0.0000\t0.5000\n");
    }

    void badRequestsAreRefusedWithTheirCause() {
        const std::pair<std::vector<std::string>, const char*> cases[] = {
            {{"--pvalue", "2"}, "at most 1"},
            {{"--background", "window:5"}, "must have from 20 to 10000 bases"},
            {{"--background", "windows"}, "neither a file nor one of"},
            {{"--promoters"}, "this needs genes"},
            {{"--only", "gamma"}, "no matrix is called \"gamma\""},
            {{"-o", m_scratch.write("in.bg", "A 1\nC 1\nG 1\nT 1\n"), "--background", m_scratch / "in.bg"},
             "this is an input"}};
        for (auto [words, cause] : cases) {
            words.insert(words.begin(), {"motif", "scan", m_matrices, m_genome});
            QCOMPARE(run(words), 1);
            VERIFY_CONTAINS(m_messages, cause);
        }
        QCOMPARE(run({"motif", "scan", m_matrices, m_genome, "--order", "6"}), 2);
        QCOMPARE(run({"motif", "evaluate", "genes", m_genome, m_genes, "-o", m_scratch / "both.tsv", "--profiles",
                      m_scratch / "./both.tsv"}),
                 1);
        VERIFY_CONTAINS(m_messages, "name the same file");
    }
};

QTEST_GUILESS_MAIN(MotifTest)
#include "motif_test.moc"
