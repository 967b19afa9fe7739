#include "core/io/text.h"
#include "core/workflows/evidence.h"
#include "core/workflows/teaching/splicing.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"
#include "tests/ui/driver.h"
#include "ui/document/predictor.h"
#include "ui/panels/threshold/threshold_panel.h"
#include "ui/theme/text.h"
#include "ui/workspaces/lessons/lesson_card.h"
#include "ui/workspaces/lessons/sandbox/base_strip.h"
#include "ui/workspaces/lessons/site_grid.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QButtonGroup>
#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QTableView>
#include <QTest>
#include <QTextDocumentFragment>

namespace gw::ui {

class LessonsTest : public QObject {
    Q_OBJECT

    static constexpr QSize smallScreen{1280, 720};

    std::unique_ptr<Driver> m_user;

    [[nodiscard]] LessonCard& card() const { return m_user->find<LessonCard>("lesson"); }
    [[nodiscard]] QString label(const QString& name) const { return m_user->find<QLabel>(name).text(); }
    [[nodiscard]] QString textOf(const QWidget& widget) const {
        QString text;
        for (const QLabel* label : widget.findChildren<QLabel*>())
            if (label->isVisible())
                text +=
                    (label->textFormat() == Qt::RichText ? QTextDocumentFragment::fromHtml(label->text()).toPlainText()
                                                         : label->text()) +
                    '\n';
        return text;
    }
    void click(const QString& name) {
        QTest::mouseClick(&m_user->find<QWidget>(name), Qt::LeftButton);
        m_user->settle();
    }
    void clickAt(QWidget& widget, QPointF point) {
        QTest::mouseClick(&widget, Qt::LeftButton, {}, point.toPoint());
        m_user->settle();
    }
    void show(const QString& workspace) {
        m_user->window().showWorkspace(workspace);
        m_user->settle();
    }
    void answer(const QString& text) {
        for (QRadioButton* choice : card().findChildren<QRadioButton*>())
            if (choice->isVisible() && choice->group()->id(choice) == text.toInt())
                return clickAt(*choice, choice->rect().center());
        m_user->fillIn("Your answer", text);
    }
    void selectInBrowser(std::string_view what) {
        const NamedGene found = requireGene(*m_user->document().project(), takeWord(what));
        const Gene& gene = found.stored.gene;
        const std::string_view part = takeWord(what);
        const Interval bases = part == "exon" ? gene.transcripts[0].exons[*parseInteger(trimmed(what)) - 1]
                                              : gene.span.clippedTo(m_user->view().range());
        const Position cut =
            part == "donor" ? CodingAxis(gene, 0).site(SiteKind::Donor, what).cut : (bases.start + bases.end) / 2;
        m_user->click(m_user->pointAt("RefSeq", cut));
    }
    void typeThreshold(std::string_view aim) {
        const ThresholdView& view = m_user->window().browser()->thresholdPanel().view();
        const ScoreCurve& curve = view.judged()->curve();
        const std::string_view measure = takeWord(aim);
        if (measure == "best")
            return m_user->clickButton("Best MCC");
        const double number = readNumber(aim).value();
        m_user->fillIn("Threshold value", QString::number(measure == "false" ? curve.forFalseHits(std::lround(number))
                                                                             : curve.forSensitivity(number / 100)));
        m_user->type({});
    }
    /// Does by mouse and keys what a lesson's solution describes.
    void carryOut(std::string_view command) {
        const std::string_view verb = takeWord(command);
        std::string_view rest = trimmed(command);
        if (verb == "select") {
            selectInBrowser(rest);
        } else if (verb == "strand" || verb == "forbid") {
            m_user->clickButton(verb == "strand" ? "Flip strand" : "Forbid");
        } else if (verb == "table") {
            takeWord(rest);
            for (auto more = parseInteger(trimmed(rest)).value_or(2) - 1; more > 0; --more)
                m_user->clickButton(rest.ends_with("all") ? "Add all" : "Add a site");
        } else if (verb == "column") {
            auto& grid = m_user->find<SiteGrid>("Logo and table");
            const int number = static_cast<int>(*readNumber(rest));
            clickAt(grid, {grid.centreOf(number + (number < 0 ? 3 : 2)), 80});
        } else if (verb == "numbers" || verb == "background") {
            m_user->pick(capitalised(qs(verb)), rest == "false" ? "Decoy" : qs(rest));
        } else if (verb == "splicing") {
            m_user->pick("Splicing", qs(splicingTitle(rest)));
        } else if (verb == "word" || verb == "variant") {
            m_user->fillIn(verb == "word" ? "Your site" : "Variant", qs(rest));
        } else if (verb == "methods") {
            auto& list = m_user->find<QAbstractItemView>("Methods");
            list.setCurrentIndex(list.model()
                                     ->match(list.model()->index(0, 0), Qt::DisplayRole,
                                             qs(rest.substr(rest.rfind(' ') + 1)), 1, Qt::MatchExactly)
                                     .at(0));
            QTest::keyClick(&list, Qt::Key_Space);
        } else if (verb == "run") {
            m_user->clickButton("Cross-validate");
        } else if (verb == "threshold") {
            typeThreshold(rest);
        } else {
            QFAIL(qPrintable("no way to " + qs(verb)));
        }
    }
    void requireSoundText() {
        const QString text = textOf(card());
        QVERIFY2(!text.contains(
                     QRegularExpression(R"([{}*]|has a fault|That is not it|(at|of|to|scores) none|none (bits|%))")),
                 qPrintable(text));
    }

private Q_SLOTS:
    void initTestCase() {
        m_user = std::make_unique<Driver>();
        m_user->window().resize(smallScreen);
        m_user->openDemo();
    }
    void cleanupTestCase() { m_user.reset(); }

    void everyLessonCanBeCompleted_data() {
        QTest::addColumn<QString>("title");
        const Syllabus syllabus(m_user->document());
        QCOMPARE(syllabus.entries().size(), 8U);
        for (const Syllabus::Entry& entry : syllabus.entries())
            QTest::newRow(entry.lesson->file.substr(0, 1).c_str()) << qs(entry.lesson->title);
    }
    void everyLessonCanBeCompleted() {
        QFETCH(QString, title);
        const auto evidence = m_user->document().predictor().chosenTracks();
        show("lessons");
        click("Take " + title);
        const Lesson lesson = card().lesson();
        Facts facts(m_user->document().project(), m_user->document().predictor().model());
        for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
            const QString picture = QString("lesson-%1-%2").arg(QTest::currentDataTag()).arg(step + 1);
            QCOMPARE(card().step(), step);
            QCOMPARE(m_user->window().size(), smallScreen);
            requireSoundText();
            const Solution solution = solveStep(lesson, step, facts, card().views());
            if (!solution.answer.empty())
                answer(solution.answer == "1" ? "2" : presentStep(lesson, step, facts).choices.empty() ? "7777" : "1");
            m_user->clickButton("Check");
            QVERIFY2(label("lesson-verdict") == "× Not yet", qPrintable(textOf(card())));
            requireSoundText();
            m_user->clickButton("Hint");
            requireSoundText();
            m_user->photograph(picture + "a");

            for (const std::string& command : solution.commands)
                carryOut(command);
            if (!solution.answer.empty())
                answer(qs(solveStep(lesson, step, facts, card().views()).answer));
            m_user->clickButton("Check");
            m_user->photograph(picture + "b");
            QVERIFY2(label("lesson-verdict") == "✓ Right", qPrintable(textOf(card())));
            requireSoundText();
            if (qEnvironmentVariableIsSet("GENEWRIGHT_PICTURES"))
                qInfo().noquote() << picture << textOf(card());
            m_user->clickButton(step + 1 < lesson.steps.size() ? "Next" : "Finish");
        }
        QCOMPARE(m_user->find<QAbstractButton>("Take " + title).text(), "Again");
        QCOMPARE(m_user->document().history().done, 0U);
        QVERIFY(m_user->document().predictor().chosenTracks() == evidence);
    }

    void aTeachersLessonIsKeptWithItsProgress() {
        show("lessons");
        m_user->photograph("lessons");
        m_user->clickAndName(
            "Add a lesson file…",
            m_user->write("bad.lesson", "format: 1\ntitle: Bad\nstep: One\ntask: Count {exons NOSUCH}.\nanswer: 1\n"));
        QVERIFY2(m_user->notice().contains("bad.lesson:4: this project has no gene"), qPrintable(m_user->notice()));
        m_user->clickAndName("Add a lesson file…", test::sourcePath("tests/data/teaching/format-1.lesson"));
        click("Take Delta-globin");
        QVERIFY(textOf(card()).contains("<b>stays text</b>"));
        for (QLabel* prose : card().findChildren<QLabel*>()) {
            if (prose->isVisible() && prose->text().contains("paralogue")) {
                prose->setFocus();
                QTest::keyClick(prose, Qt::Key_Tab);
                QTest::keyClick(prose, Qt::Key_Return);
            }
        }
        QVERIFY(label("Definition").startsWith("Paralogue: A gene that arose"));
        m_user->photograph("definition");
        m_user->clickButton("Hint");
        m_user->clickButton("Show me");
        m_user->clickButton("Check");
        QCOMPARE(label("lesson-verdict"), "✓ Right");
        QVERIFY(m_user->document().project()->setting("window/lessons")->find(R"("Delta-globin":["Count"])") !=
                std::string::npos);

        const auto evidence = usualEvidence(*m_user->document().project());
        m_user->restart();
        m_user->openDemo();
        QVERIFY(m_user->document().predictor().chosenTracks() == evidence);
        show("lessons");
        click("Take Delta-globin");
        QCOMPARE(card().step(), 1U);
        m_user->clickButton("All lessons");
    }

    void theSandboxEditsByMouseAndKeys() {
        show("browser");
        m_user->goTo("MRPL28");
        const Gene gene = m_user->selection().gene();
        const std::string before = m_user->document().genome().letters(gene.locus());
        m_user->window().commands()["gene.sandbox"]->trigger();
        m_user->settle();
        QCOMPARE(m_user->find<QLineEdit>("Gene to mutate").text(), "MRPL28");
        auto& strip = m_user->find<BaseStrip>("Bases");
        const auto variant = [&] { return m_user->find<QLineEdit>("Variant").text(); };
        const CodingAxis axis(gene, 0);
        const SiteLocation donor = strip.saturation().value().site;
        const QString next = qs(axis.name(donor.cut - 1));

        strip.save(m_user->path("map.tsv"));
        QVERIFY(test::contentsOf(m_user->path("map.tsv")).find(next.toStdString() + "\tG\t\t\t") != std::string::npos);
        clickAt(strip, strip.cell(donor.cut - 1, 1).center());
        QCOMPARE(variant(), next + "G>A");
        const QAbstractItemModel& sites = *m_user->find<QTableView>("Sites").model();
        QVERIFY(!sites.match(sites.index(0, 3), Qt::DisplayRole, "destroyed", 1, Qt::MatchContains).empty());
        m_user->press("G");
        QCOMPARE(variant(), "");

        m_user->fillIn("Variant", "c.4del");
        m_user->pick("Splicing", "As annotated");
        QVERIFY(label("protein-summary").contains("Frameshift"));
        strip.setFocus();
        m_user->press("Right Del Right Del");
        QCOMPARE(variant(), "c.4_6del");
        m_user->press("Right Right Right Right Shift+G Shift+C Shift+C");
        QCOMPARE(variant(), "c.[4_6del;9_10insGCC]");
        QVERIFY(m_user->find<QPlainTextEdit>("mRNA").toPlainText().contains(
            qs("AUG" + unmasked(reverseComplement(
                           m_user->document().genome().letters({gene.sequence, {axis.base("c.9"), axis.base("c.6")}}))))
                .replace('T', 'U') +
            "GCC"));
        applyAppearance(Appearance::Dark);
        m_user->settle();
        m_user->photograph("sandbox-dark");
        applyAppearance(Appearance::Light);

        m_user->fillIn("Variant", "c.1C>T");
        QVERIFY(label("sandbox-message").contains("this sequence has \"A\""));
        QVERIFY(label("protein-summary").contains("Unchanged"));
        QCOMPARE(m_user->document().genome().letters(gene.locus()), before);
    }

    void anExerciseGoesFromTeacherToStudentsToMarks() {
        const Gene hbb = requireGene(*m_user->document().project(), "HBB").stored.gene;
        const std::string start = m_user->document().genome().letters({hbb.sequence, hbb.transcripts[0].cds[0]});
        show("exercises");
        m_user->fillIn("Title", "Week 3");
        m_user->fillIn("Find a gene", "hbb");
        auto& genes = m_user->find<QAbstractItemView>("Genes to set");
        genes.setCurrentIndex(genes.model()->index(0, 0));
        QTest::keyClick(&genes, Qt::Key_Space);
        m_user->photograph("exercise-set");
        m_user->clickAndName("Write an exercise of 1 gene…", "week3.gwp");
        std::filesystem::create_directory(m_user->path("returned"));

        m_user->window().resize(smallScreen);
        m_user->open({m_user->path("week3.gwp")});
        QVERIFY(m_user->document().geneSets().empty());
        QTRY_VERIFY(m_user->view().width() > smallScreen.width() / 3);
        const auto found = m_user->document().genome().letters(m_user->document().genome().whole(0)).find(start);
        std::vector<Interval> cds = hbb.transcripts[0].cds;
        for (Interval& piece : cds)
            piece = piece.shifted(static_cast<Position>(found) - hbb.transcripts[0].cds[0].start);
        const auto markAndPress = [&](Interval bases, const QString& keys) {
            m_user->document().setMark(Locus{0, bases});
            m_user->window().browser()->setFocus();
            m_user->press(keys);
        };
        markAndPress(cds[0].hull(cds[2]), "G");
        markAndPress({cds[0].end + 12, cds[1].start}, "I");
        markAndPress({cds[1].end, cds[2].start}, "I L");
        m_user->fillIn("Your name", "Student 1");
        m_user->clickButton("Check my work");
        m_user->photograph("exercise-student");
        QCOMPARE(m_user->window().size(), smallScreen);
        QVERIFY2(
            textOf(m_user->window()).contains("This GT keeps the frame, but the gene uses another. Look upstream."),
            qPrintable(textOf(m_user->window())));
        m_user->clickAndName("Hand in…", "returned/one.gwp");
        markAndPress({cds[0].end, cds[1].start}, "I");
        m_user->fillIn("Your name", "Student 2");
        m_user->clickAndName("Hand in…", "returned/two.gwp");

        m_user->window().openDemo();
        m_user->settle();
        show("exercises");
        m_user->clickAndName("Open a folder…", "returned");
        m_user->photograph("exercise-marks");
        QCOMPARE(m_user->find<QTableView>("Where they differ").model()->index(0, 0).data(), "Donor of exon 1");
        m_user->clickAndName("Export marks…", "marks.tsv");
        QCOMPARE(qs(test::contentsOf(m_user->path("marks.tsv"))),
                 "student\tfile\tpercent\tright\tpossible\ttask1 HBB right\ttask1 possible\tchecks\tproblem\n"
                 "Student 1\tone.gwp\t83.3\t5\t6\t5\t6\t1\t\n"
                 "Student 2\ttwo.gwp\t100.0\t6\t6\t6\t6\t1\t\n");
    }
};

} // namespace gw::ui

QTEST_MAIN(gw::ui::LessonsTest)
#include "lessons_test.moc"
