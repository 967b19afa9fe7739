#include "core/workflows/project_models.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"
#include "tests/ui/driver.h"
#include "ui/document/advisor.h"
#include "ui/panels/threshold/threshold_panel.h"
#include "ui/theme/text.h"

#include <QApplication>
#include <QComboBox>
#include <QProcess>
#include <QRegularExpression>
#include <QSpinBox>
#include <QTableView>
#include <QTest>

namespace gw::ui {

/// Follows the three tutorials: their commands as they are printed, and their steps in the window.
/// docs/images/make.sh takes their pictures from here.
class TutorialsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> m_user;
    QStringList m_commands; ///< The blocks of the tutorial in hand that have yet to be run.

    void begin(const std::string& tutorial) {
        const QString page = qs(test::contentsOf(test::sourcePath("docs/tutorial-" + tutorial + ".md")));
        static const QRegularExpression block("```sh\n([^`]*)```");
        for (const QRegularExpressionMatch& match : block.globalMatch(page))
            m_commands << match.captured(1).replace("/usr/share/genewright", pathText(test::sourcePath("resources")));
    }
    /// In the home folder. The window that a command would open is only drawn.
    void runNextCommands() {
        QProcess shell;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", pathText(test::programPath("")) + ':' + environment.value("PATH"));
        shell.setProcessEnvironment(environment);
        shell.setWorkingDirectory(pathText(m_user->path(".")));
        shell.start("bash", {"-euc", "genewright-gui() { command genewright-gui \"$@\" --snapshot window.png; }\n" +
                                         m_commands.takeFirst()});
        shell.waitForFinished(-1);
        QVERIFY2(shell.exitStatus() == QProcess::NormalExit && shell.exitCode() == 0, shell.readAllStandardError());
    }
    [[nodiscard]] QString contents(const QString& file) const { return qs(test::contentsOf(m_user->path(file))); }

private Q_SLOTS:
    void init() {
        m_user = std::make_unique<Driver>();
        m_user->window().resize(1280, 800);
    }
    void cleanup() {
        m_user.reset();
        QCOMPARE(std::exchange(m_commands, {}), QStringList());
    }

    void curator() {
        begin("curator");
        runNextCommands();
        m_user->open(
            {m_user->path("chr16.fa.gz"), m_user->path("RefSeq.gtf.gz"), m_user->path("RNA-seq-introns.gff.gz")});

        m_user->turnTo("Training");
        m_user->pick("Starting model", "human");
        m_user->find<QSpinBox>("Steps").setValue(20);
        m_user->clickButton("Train");
        m_user->photograph("curator-train");
        m_user->clickButton("Predict with it");

        m_user->press("N");
        m_user->photograph("curator-review");
        m_user->press("A");

        m_user->goTo("MRPL28");
        const Interval known = m_user->selection().gene().span;
        m_user->click(m_user->pointAt("Predicted", (known.start + known.end) / 2));
        const Gene doubted = m_user->selection().gene();
        m_user->press("Shift+Z E Shift+P");
        QVERIFY(!m_user->document().advisor().proposal().empty());
        m_user->photograph("curator-correct");
        m_user->press("Y");
        QVERIFY(m_user->selection().transcript().cds != doubted.transcripts[0].cds);
        m_user->press("A");

        m_user->turnTo("Training");
        m_user->pick("Genes to learn from", "Curated");
        QCOMPARE(m_user->find<QComboBox>("Uncorrected genes").currentText(), "RefSeq");
        QTest::mouseClick(&m_user->find<QToolButton>("Train"), Qt::LeftButton);
        QVERIFY(!m_user->find<QToolButton>("Train").isEnabled());
        m_user->settle();
        QCOMPARE(projectModels(*m_user->document().project()).size(), 2U);

        runNextCommands();
        QCOMPARE(contents("corrected.gff3").count("review_status=accepted"), 2);
        QCOMPARE(contents("proteins.fa").count('>'), contents("corrected.gff3").count("\tmRNA\t"));
        runNextCommands();
        QVERIFY(contents("genes.gff3").count("\tgene\t") >= 5);
    }

    void analyst() {
        begin("analyst");
        runNextCommands();
        m_user->open({m_user->path("sites.gwp")});
        m_user->turnTo("Motifs");
        m_user->photograph("analyst-backgrounds");
        QTest::mouseClick(&m_user->find<QToolButton>("Adopt"), Qt::LeftButton);
        m_user->settle();

        m_user->goTo("PDIA2");
        m_user->press("Esc F9 Shift+F9");
        const ThresholdView& view = m_user->window().browser()->thresholdPanel().view();
        m_user->clickButton("Best MCC");
        const Confusion best = view.counts();
        m_user->photograph("analyst-threshold");
        m_user->chooseFrom("More", "95% sensitivity");
        QVERIFY(view.counts().sensitivity() > best.sensitivity() && view.counts().precision() < best.precision());
        m_user->turnTo("Errors");
        m_user->photograph("analyst-errors");
        m_user->chooseFrom("More", "Export the accepted sites…", pathText(m_user->path("accepted.tsv")));
        QCOMPARE(contents("accepted.tsv").count('\n'), 1 + view.counts().found + view.counts().falseHits);

        runNextCommands();
        QVERIFY(contents("backgrounds.tsv").contains("window:200"));
        QVERIFY(contents("donors.bed").count("\nchr16\t") > 50);
    }

    void teacher() {
        begin("teacher");
        runNextCommands();
        m_user->openDemo();
        m_user->turnTo("Exercises");
        m_user->fillIn("Title", "Week 3");
        m_user->fillIn("Find a gene", "ARHGDIG");
        auto& genes = m_user->find<QAbstractItemView>("Genes to set");
        genes.setCurrentIndex(genes.model()->index(0, 0));
        QTest::keyClick(&genes, Qt::Key_Space);
        m_user->photograph("teacher-set");
        m_user->clickAndName("Write an exercise of 1 gene…", "week3.gwp");

        runNextCommands();
        m_user->open({m_user->path("trial.gwp")});
        const std::shared_ptr<const Project> trial = m_user->document().project();
        const auto isJunctions = [](const TrackInfo& track) { return track.kind == TrackKind::Junctions; };
        const TrackId introns = std::ranges::find_if(m_user->document().tracks(), isJunctions)->id;
        std::vector<Junction> junctions = trial->junctions(introns, trial->genome()->whole(0), 1000).value();
        std::erase_if(junctions, [](const Junction& one) { return one.strand != Strand::Plus || one.reads < 5; });
        const auto markAndPress = [&](Interval bases, const QString& keys) {
            m_user->window().browser()->setFocus();
            m_user->document().setMark(Locus{0, bases});
            m_user->press(keys);
        };
        m_user->fillIn("Your name", "Student 1");
        markAndPress(junctions.front().range.hull(junctions.back().range).padded(220), "G");
        for (const Junction& junction : std::span(junctions).first(junctions.size() - 1))
            markAndPress(junction.range, "I L");
        m_user->clickButton("Check my work");
        m_user->photograph("teacher-try");
        m_user->clickAndName("Hand in…", "returned/one.gwp");
        markAndPress(junctions.back().range, "I L");
        m_user->fillIn("Your name", "Student 2");
        m_user->clickAndName("Hand in…", "returned/two.gwp");

        m_user->window().openDemo();
        m_user->settle();
        m_user->turnTo("Exercises");
        m_user->clickAndName("Open a folder…", "returned");
        m_user->photograph("teacher-marks");
        m_user->clickAndName("Export marks…", "marks.tsv");
        QVERIFY(contents("marks.tsv").contains("\nStudent 1\tone.gwp\t") &&
                contents("marks.tsv").contains("\nStudent 2\t"));
    }
};

} // namespace gw::ui

QTEST_MAIN(gw::ui::TutorialsTest)
#include "tutorials_test.moc"
