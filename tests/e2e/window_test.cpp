#include "core/io/locus_text.h"
#include "core/workflows/motif/library.h"
#include "core/workflows/profile/libraries.h"
#include "core/workflows/project_models.h"
#include "tests/support/paths.h"
#include "tests/ui/driver.h"
#include "ui/document/predictor.h"
#include "ui/plots/plot.h"
#include "ui/theme/text.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>
#include <QTest>
#include <QThread>
#include <QXmlStreamReader>

namespace gw::ui {

class WindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> m_user;

    [[nodiscard]] QString place() const { return m_user->find<QLineEdit>("Locus").text(); }
    [[nodiscard]] int rows(const QString& table) const { return m_user->find<QTableView>(table).model()->rowCount(); }

    static QByteArray read(const std::filesystem::path& path) {
        QFile file(path);
        file.open(QIODevice::ReadOnly);
        return file.readAll();
    }
    std::filesystem::path copyOfDemo(const QString& name) const {
        return m_user->write(name, read(test::sourcePath("resources/demo") / name.toStdString()));
    }
    /// Runs the real program with no environment at all.
    static int run(const QStringList& arguments, QString* errors = nullptr) {
        QProcess process;
        const QString sanitizer = "TSAN_OPTIONS=" + qEnvironmentVariable("TSAN_OPTIONS");
        process.start("env", QStringList{"-i", sanitizer, pathText(test::programPath("genewright-gui"))} + arguments);
        process.waitForFinished(-1);
        if (errors)
            *errors = process.readAllStandardError();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }
    /// Presses keys, accepts any dialog that they open, and names the file when asked.
    void exportTo(const QString& keys, const std::filesystem::path& file) {
        QTimer clerk;
        connect(&clerk, &QTimer::timeout, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (qobject_cast<QFileDialog*>(dialog))
                dialog->findChild<QLineEdit*>("fileNameEdit")->setText(pathText(file));
            if (dialog)
                dialog->accept();
        });
        clerk.start(5);
        m_user->press(keys);
    }

private Q_SLOTS:
    void init() { m_user = std::make_unique<Driver>(); }
    void cleanup() { m_user.reset(); }

    void openPredictSelectCloseReopen() {
        m_user->openDemo();
        QCOMPARE(m_user->document().geneSets().size(), 1);
        QCOMPARE(m_user->find<QComboBox>("Model").currentText(), "human");

        m_user->clickButton("Predict genes");
        const GeneSetInfo predicted = m_user->document().geneSets().back();
        QCOMPARE(predicted.role, GeneSetRole::Predicted);
        QVERIFY(predicted.geneCount >= 3);
        QCOMPARE(rows("Review queue"), predicted.geneCount);

        const StoredGene wanted = m_user->document().project()->genes(predicted.id, m_user->view().locus()).back();
        const Interval shown = wanted.gene.span.clippedTo(m_user->view().range());
        m_user->click(m_user->pointAt("Predicted", (shown.start + shown.end) / 2));
        QCOMPARE(m_user->selection().key(), wanted.key);
        QVERIFY(m_user->find<QLabel>("inspector-title").text().contains(qs(wanted.gene.label())));
        QCOMPARE(rows("Exons"), std::ssize(wanted.gene.transcripts.front().exons));
        m_user->press("+ Right Shift+F");
        const QString left = place();

        m_user->restart();
        m_user->clickButton("Demo.gwp");
        QCOMPARE(place(), left);
        QVERIFY(m_user->view().flipped());
        QVERIFY(m_user->selection().stored == wanted);
        m_user->press("Ctrl+W");
        QVERIFY(!m_user->window().document());
        QCOMPARE(QDir(m_user->path("data/genewright")).entryList(QDir::Files), QStringList{"Demo.gwp"});
    }

    void theWelcomePageLeadsToTheLessons() {
        m_user->clickButton("Take the lessons");
        const auto& tabs = m_user->find<QTabWidget>("workspaces");
        QCOMPARE(tabs.tabText(tabs.currentIndex()), "Lessons");
    }

    void navigation() {
        m_user->openDemo();
        m_user->goTo("chr16:10kb..20kb");
        QCOMPARE(place(), "chr16:10,000-20,000");
        m_user->press("End");
        QCOMPARE(place(), "chr16:20,001-30,001");
        m_user->goTo("nm_181050");
        QCOMPARE(m_user->selection().transcript().id, "NM_181050");
        m_user->press("Alt+Left");
        QCOMPARE(place(), "chr16:20,001-30,001");
        m_user->press("Alt+Right");
        const double scale = m_user->view().pixelsPerBase();
        m_user->clickButton("Collapse introns");
        QVERIFY(m_user->view().pixelsPerBase() > 3 * scale);
        m_user->press("Shift+C F");
        QCOMPARE(m_user->selection().gene().label(), "MRPL28");
        m_user->press("B B");
        QCOMPARE(m_user->selection().gene().label(), "PDIA2");

        const Position under = m_user->view().baseAt(500);
        const int blank = m_user->scene().height() + 5;
        m_user->drag({500, blank}, {300, blank});
        QCOMPARE(m_user->view().baseAt(300), under);
        const Interval swept{m_user->view().baseAt(200), m_user->view().baseAt(400) + 1};
        m_user->drag({200, Scene::headerHeight() - 5}, {400, Scene::headerHeight() - 5});
        QCOMPARE(m_user->view().range(), swept);
        m_user->doubleClick(m_user->pointAt("RefSeq", swept.start + 100));
        QVERIFY(m_user->view().range().contains(m_user->selection().gene().span));

        m_user->goTo("chr99:1-5");
        QVERIFY(m_user->notice().contains("chr99"));
    }

    void bookmarksAndTrackLayoutAreKept() {
        m_user->openDemo();
        const QString marked = place();
        m_user->answer("Ctrl+B", "R&D");
        const auto title = [&](const QString& name) { return QPoint(20, m_user->lane(name).top + 10); };
        m_user->drag(title("Vertebrates"), title("RefSeq"));
        m_user->choose(title("Site scores"), "Hide");
        const Lane before = m_user->lane("RefSeq");
        m_user->drag({300, before.bottom - 2}, {300, before.bottom + 38});
        m_user->press("End");

        m_user->restart();
        m_user->openDemo();
        QCOMPARE(m_user->scene().lanes().front().track->title(), "Vertebrates");
        QVERIFY(!m_user->window().browser()->tracks().find("sites")->style.visible);
        QCOMPARE(m_user->lane("RefSeq").bodyHeight, before.bodyHeight + 40);
        const Bookmark bookmark = m_user->window().browser()->navigator().bookmarks().at(0);
        QCOMPARE(bookmark.name, "R&D");
        QCOMPARE(qs(formatLocus(m_user->document().genome(), bookmark.locus)), marked);
    }

    void basesTypedAsAPlaceAreSearchedFor() {
        m_user->openDemo();
        const Locus source{0, {94'000, 94'024}};
        m_user->goTo(qs(m_user->document().genome().letters(source)).replace(3, 1, 'N'));
        QCOMPARE(rows("Matches"), 1);
        m_user->clickRow("Matches", 0);
        QCOMPARE(m_user->document().mark(), source);
        QVERIFY(m_user->lane("Sequence").bodyHeight > 0);
    }

    void reviewByKeyboardThenCompareAndExport() {
        m_user->openDemo();
        m_user->press("Ctrl+R N");
        const Gene accepted = m_user->selection().gene();
        m_user->press("A");
        const Gene rejected = m_user->selection().gene();
        QVERIFY(rejected.id != accepted.id);
        m_user->press("R E");
        QCOMPARE(m_user->selection().gene().status, ReviewStatus::NeedsWork);
        QVERIFY(m_user->selection().edge);

        exportTo("Ctrl+E", m_user->path("all.gff3"));
        const QByteArray written = read(m_user->path("all.gff3"));
        QCOMPARE(written.count("\tgene\t"), rows("Review queue") - 1);
        QVERIFY(written.contains("ID=" + QByteArray::fromStdString(accepted.transcripts[0].id) + ';'));
        QVERIFY(!written.contains("ID=" + QByteArray::fromStdString(rejected.transcripts[0].id) + ';'));

        m_user->press("Alt+5");
        QCOMPARE(rows("Accuracy"), 3);
        m_user->press("Esc Esc");
        m_user->clickRow("Differences", 0);
        QVERIFY(m_user->selection().gene().span.overlaps(m_user->view().range()));
    }

    void trainThenPredictWithTheStoredModel() {
        m_user->openDemo();
        m_user->goTo("PDIA2");
        m_user->window().showWorkspace("training");
        m_user->press("A"); // The browser's keys do nothing from another workspace.
        QCOMPARE(m_user->document().history().done, 0);
        m_user->find<QComboBox>("Starting model").setCurrentText("human");
        m_user->find<QSpinBox>("Steps").setValue(3);
        m_user->clickButton("Train");
        QVERIFY(m_user->find<QLabel>("training-report").text().contains("“Demo”"));
        m_user->find<Plot>("Loss").save(m_user->path("loss.tsv"));
        QVERIFY(read(m_user->path("loss.tsv")).contains("Training windows\t3\t"));
        m_user->find<Plot>("Loss").save(m_user->path("loss.svg"));
        QVERIFY(read(m_user->path("loss.svg")).contains("Nats per kb"));

        m_user->clickButton("Predict with it");
        QCOMPARE(m_user->document().geneSets().back().provenance.model, "Demo");
        m_user->restart();
        m_user->openDemo();
        QCOMPARE(m_user->find<QComboBox>("Model").currentText(), "Demo");
        QVERIFY(m_user->document().predictor().model());
    }

    void retrainsOnCuratedGenesOrTeachesItself() {
        m_user->openDemo();
        m_user->goTo("PDIA2");
        m_user->press("A");
        m_user->window().showWorkspace("training");
        m_user->settle();
        m_user->find<QSpinBox>("Steps").setValue(2);
        for (const QString& genes : {QString("Curated"), QString("No genes")}) {
            auto& box = m_user->find<QComboBox>("Genes to learn from");
            QVERIFY(box.findText(genes, Qt::MatchStartsWith) >= 0);
            box.setCurrentIndex(box.findText(genes, Qt::MatchStartsWith));
            m_user->clickButton("Train");
            QVERIFY(m_user->find<QLabel>("training-report").text().contains("Trained on"));
            m_user->find<QComboBox>("Starting model").setCurrentText("Demo");
            QCOMPARE(m_user->find<QComboBox>("Starting model").currentText(), "Demo");
        }
        QCOMPARE(projectModels(*m_user->document().project()).size(), 2U);
    }

    void geneticCodeIsChosenAndKept() {
        m_user->openDemo();
        for (QAction* action : m_user->window().findChildren<QAction*>())
            if (action->text().startsWith("6. "))
                action->trigger();
        m_user->settle();
        m_user->restart();
        m_user->openDemo();
        m_user->press("Ctrl+R");
        const Document& document = m_user->document();
        QCOMPARE(document.project()->genes(document.geneSets().back().id).at(0).gene.transcripts[0].geneticCode, 6);
        m_user->answer("M", "chr16:1,001-2,000");
        m_user->press("G");
        QCOMPARE(m_user->selection().transcript().geneticCode, 6);
    }

    void droppedModelsGoWhereTheyBelong() {
        const auto source = [](const char* name) { return test::sourcePath(name); };
        m_user->drop({source("tests/data/motifs/two.jaspar")});
        QVERIFY(m_user->notice().contains("open a genome or project first"));
        m_user->drop({source("tests/data/motifs/two.jaspar"), copyOfDemo("chr16.fa.gz")});
        const Project& project = *m_user->document().project();
        QCOMPARE(motif::libraryOf(project).size(), 2U);
        m_user->drop({source("resources/profiles/fn3.hmm"), source("tests/data/models/format-1.gwm"),
                      copyOfDemo("RefSeq.gtf.gz")});
        QCOMPARE(profile::libraries(project).size(), 2U);
        QCOMPARE(projectModels(project).size(), 1U);
        QCOMPARE(project.geneSets().size(), 1U);
    }

    void closingAsksBeforeItStopsAJob() {
        m_user->openDemo();
        m_user->window().jobs().start(
            "Wait",
            [](const Progress& progress) {
                for (;; QThread::msleep(1))
                    progress.throwIfCancelled();
                return 0;
            },
            [](int) {});
        for (const QString answer : {"Cancel", "Stop and close"}) {
            QTimer::singleShot(0, [&] {
                for (QAbstractButton* button : QApplication::activeModalWidget()->findChildren<QAbstractButton*>())
                    if (button->text().remove('&') == answer)
                        button->click();
            });
            QCOMPARE(m_user->window().close(), answer != "Cancel");
            QCOMPARE(m_user->window().document() != nullptr, answer == "Cancel");
        }
    }

    void aPlotsTableKeepsNamesAsText() {
        Plot plot("Plot", {}, {});
        plot.present({.title = "@x", .categories = {"+1"}}, {"y"}, {{.name = "=1+1", .points = {{0, -2}}}});
        plot.save(m_user->path("plot.tsv"));
        QCOMPARE(read(m_user->path("plot.tsv")), "Series\t'@x\ty\n'=1+1\t'+1\t-2\n");
    }

    void plainFilesNeverOverwriteEarlierWork() {
        const Paths files{copyOfDemo("RefSeq.gtf.gz"), copyOfDemo("chr16.fa.gz")};
        m_user->drop(files);
        QCOMPARE(m_user->document().project()->path(), m_user->path("chr16.gwp"));
        QVERIFY(m_user->find<QComboBox>("Model").currentText().contains(" fit"));
        m_user->goTo("PDIA2");
        m_user->press("D");
        m_user->drop({copyOfDemo("Vertebrates.maf.gz")});
        QCOMPARE(m_user->document().tracks().size(), 1);

        m_user->restart();
        m_user->open(files);
        m_user->clickButton("Start a new one");
        QCOMPARE(m_user->document().project()->path(), m_user->path("chr16-2.gwp"));
        m_user->drop(files);
        m_user->clickButton("Open as another genome");
        m_user->clickButton("Open that project");
        QCOMPARE(m_user->document().history().done, 1);
    }

    void aBadFileIsExplainedAndChangesNothing() {
        m_user->open({m_user->write("notes.txt", "Dear reader,\nthis is no genome.\n")});
        QVERIFY(m_user->notice().contains("notes.txt"));
        QVERIFY(!std::filesystem::exists(m_user->path("notes.gwp")));
        m_user->openDemo();
        m_user->drop({m_user->path("notes.txt")});
        QVERIFY(m_user->notice().contains("notes.txt"));
        QCOMPARE(m_user->document().tracks().size(), 3);
    }

    void usersTextStaysText() {
        const QByteArray name = "<b>x&amp;</b>";
        m_user->open(
            {copyOfDemo("chr16.fa.gz"),
             m_user->write("<i>genes.gff3", "##gff-version 3\nchr16\t.\tgene\t101\t40000\t.\t+\t.\tID=a;Name=" +
                                                name.toPercentEncoding() +
                                                "\nchr16\t.\tmRNA\t101\t40000\t.\t+\t.\tID=b;Parent=a"
                                                "\nchr16\t.\tCDS\t101\t40000\t.\t+\t0\tParent=b\n")});
        m_user->press("N");
        QVERIFY(m_user->find<QLabel>("inspector-title").text().startsWith(name));
        for (const QLabel* label : m_user->window().findChildren<QLabel*>())
            QVERIFY(label->textFormat() == Qt::PlainText || label->text().isEmpty());

        exportTo("Ctrl+Shift+E", m_user->path("view.svg"));
        QXmlStreamReader svg(read(m_user->path("view.svg")));
        QStringList texts;
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::Characters)
                texts << svg.text().toString();
        QVERIFY(!svg.hasError());
        QVERIFY(texts.contains(name) && texts.contains("<i>genes"));
    }

    void snapshotNeedsNoDisplay() {
        const QString picture = pathText(m_user->path("demo.png"));
        QCOMPARE(run({"--demo", "--predict", "--locus", "g2", "--workspace", "browser", "--snapshot", picture}), 0);
        QCOMPARE(QImage(picture).size(), QSize(1600, 900));
        QCOMPARE(run({pathText(copyOfDemo("chr16.fa.gz")), "--snapshot", pathText(m_user->path("plain.pdf"))}), 0);
        QVERIFY(read(m_user->path("plain.pdf")).startsWith("%PDF"));
        QVERIFY(!std::filesystem::exists(m_user->path("chr16.gwp")));

        QString errors;
        QCOMPARE(run({"--demo", "--locus", "nowhere", "--snapshot", picture}, &errors), 1);
        QVERIFY(errors.contains("nowhere"));
        QCOMPARE(run({"--demo"}, &errors), 1);
        QVERIFY(errors.contains("no display"));
        QCOMPARE(run({"--demo", "--snapshot", "out.bmp"}), 2);
        QCOMPARE(run({"--workspace", "kitchen"}), 2);
    }
};

} // namespace gw::ui

QTEST_MAIN(gw::ui::WindowTest)
#include "window_test.moc"
