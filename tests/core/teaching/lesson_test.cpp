#include "core/workflows/teaching/tutor.h"
#include "tests/core/teaching/demo_project.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

#include <cmath>

namespace gw {

class LessonTest : public QObject {
    Q_OBJECT

    test::Scratch m_scratch;
    Facts m_facts{test::makeDemoProject(m_scratch / "demo.gwp"), loadModel("human")};
    Glossary m_glossary = parseGlossary(readLessonText(test::sourcePath("resources/lessons/glossary.txt")), "glossary");
    std::string m_sample = test::contentsOf(test::sourcePath("tests/data/teaching/format-1.lesson"));

    std::string say(std::string_view text) {
        return withFacts(text, [&](auto name, auto arguments) { return m_facts.value(name, arguments, {}); });
    }
    double number(std::string_view text) { return readNumber(say(text)).value(); }

private Q_SLOTS:
    void formatOneStillTeaches() {
        const Lesson lesson = parseLesson(m_sample, "sample", m_glossary);
        const StepPage page = presentStep(lesson, 0, m_facts);
        QCOMPARE(page.paragraphs.at(0),
                 "HBD is a [paralogue] of **HBB**. Its first [intron] begins `GTTGGT`, and markup <b>stays text</b>.");
        QCOMPARE(solveStep(lesson, 0, m_facts, {}).answer, "259");
        const auto judge = [&](std::size_t step, ViewFacts views) {
            const Judgement judgement = judgeStep(lesson, step, m_facts, std::move(views));
            return judgement.right ? "right" : judgement.feedback.at(0);
        };
        for (const char* typed : {"259", " 260 bases", "259.0", "258,5"})
            QCOMPARE(judge(0, {{"answer", typed}}), "right");
        QCOMPARE(judge(0, {{"answer", "142 bp"}}), "That is the first exon.");
        QCOMPARE(judge(0, {{"answer", "{exon-length HBD 3}"}}), "Rest the pointer on the last box.");
        QCOMPARE(judge(0, {}), "Type your answer in the box first.");
        QCOMPARE(judge(1, {{"answer", "1"}}), "Click the middle box.");
        ViewFacts views{{"selected.gene", "hbd"}, {"selected.exon", "2"}, {"answer", "2"}};
        QCOMPARE(judge(1, views), "An acceptor comes before an exon.");
        views["answer"] = "1";
        QCOMPARE(judge(1, views), "right");
    }

    void aFileFromWindowsReadsTheSame() {
        const QByteArray saved = "\xEF\xBB\xBF" + QByteArray::fromStdString(m_sample).replace("\n", "\r\n");
        QCOMPARE(readLessonText(m_scratch.write("saved.lesson", saved.toStdString())), m_sample);
        VERIFY_REFUSED(readLessonText(m_scratch.write("long.lesson", std::string(300'000, 'a'))), "at most 200 kB");
    }

    void aMalformedLessonNamesTheLineAndCause() {
        const std::pair<const char*, const char*> cases[] = {
            {"txet: Hello", "x:6: \"txet: Hello\" does not begin with a key"},
            {"text: {exons HBB", "x:6: a { is never closed"},
            {"text: {exon HBB}", "x:6: there is no fact called \"exon\""},
            {"text: {exons}", "x:6: \"exons\" takes exactly 1"},
            {"text: An [exxon].", "x:6: \"exxon\" is not in the glossary"},
            {"text:", "x:6: nothing follows"},
            {"text if {answer}=2: Hello", "x:6: \"{answer}=2\" compares nothing"},
            {"view: teleport HBB", "x:6: \"teleport\" is not a command"},
            {"because: Why", "x:6: \"because:\" belongs straight after"},
            {"within: a bit", "x:6: \"within:\" takes a number"},
            {"choice: Only one\nanswer: 2", "x:3: this step's answer must be the number of a choice"},
            {"step: One", "x:6: another step has this title"},
            {"step: Two\ntask: Look", "x:6: this step checks nothing"},
            {"step: Two\nanswer: 1", "x:6: this step has no \"task:\""},
            {"let: loop = {loop}", "x:6: there is no fact called \"loop\""},
            {"title: Late", "x:6: \"title:\" belongs at the top"}};
        for (const auto& [line, cause] : cases)
            VERIFY_REFUSED(
                parseLesson(std::string("format: 1\ntitle: T\nstep: One\ntask: Do\nanswer: 1\n") + line, "x"), cause);
        VERIFY_REFUSED(parseLesson("", "x"), "not a lesson");
        VERIFY_REFUSED(parseLesson(">chr1\nACGT", "x"), "not a lesson");
        VERIFY_REFUSED(parseLesson("format: 2", "x"), "from a newer Genewright");
        VERIFY_REFUSED(parseLesson("format: 1\ntitle: T", "x"), "at least one");
        VERIFY_REFUSED(say("{exon-length HBB 4}"), "from 1 to 3");
    }

    /// The name of a fact may itself be worked out, which hides the loop from parseLesson.
    void aFactThatComesToNameItselfIsRefused() {
        const Lesson lesson = parseLesson("format: 1\ntitle: T\nlet: none = 1\nlet: name = loop\nlet: loop = {{name}}\n"
                                          "step: One\ntask: {loop}\nanswer: 1",
                                          "x");
        VERIFY_REFUSED(presentStep(lesson, 0, m_facts), "x:7: \"loop\" is defined in terms of itself");
    }

    void numbersReadAsPeopleWriteThem() {
        const std::pair<const char*, double> cases[] = {{"1,234", 1234}, {"1,234.5", 1234.5}, {"0,125", 0.125},
                                                        {"−1,5", -1.5},  {"+5", 5},           {"95 %", 95}};
        for (const auto& [text, value] : cases)
            QCOMPARE(readNumber(text), value);
        for (const char* text : {"", "none", "nan", "inf", "c.92", "1 2"})
            QVERIFY2(!readNumber(text), text);
        QCOMPARE(numberText(-1234.56, 1), "−1,234.6");
        QCOMPARE(numberText(-0.01, 1), "0.0");
    }

    /// The gene's figures are those of GenBank U01317.1.
    void factsAgreeWithTheRecordAndEachOther() {
        QCOMPARE(say("{exons HBB} {gene-length HBB} {intron-length HBB 2} {coding-length HBB} {protein-length HBB}"),
                 "3 1,606 850 444 147");
        QCOMPARE(say("{phase HBB 1} {phase HBB 2} {position HBB c.93-21} {bases MRPL28 c.1 c.3}"), "2 0 62,388 ATG");
        const double sites = number("{sites donor}"), fives = number("{count donor +5 G}");
        QCOMPARE(number("{count donor +1 G}"), sites);
        QVERIFY(std::abs(number("{log-odds donor +5 G uniform}") - std::log2((fives + 1) / (sites + 4) * 4)) < 0.051);
        QCOMPARE(number("{share-given donor +5 G -1 N}"), std::round(100 * fives / sites));
        QCOMPARE(say("{information donor +1} {log-odds donor +1 G false} {sum {selected.exon} 1}"), "2.00 0.0 none");
    }

    /// What the bundled lessons say in words about the demo's sequence.
    void theLessonsStatementsHold() {
        const QString intronEnd = QString::fromStdString(say("{bases HBB c.93-45 c.96}"));
        QCOMPARE(intronEnd.count(QRegularExpression("[CT]T.A[CT]")), 1);
        QCOMPARE(say("{bases HBB c.93-40 c.93-36} {bases HBB c.316-273 c.316-272} {bases HBB c.77 c.78}"),
                 "CTGAC AG GT");
        QCOMPARE(say("{bases PDIA2 c.540+1 c.540+2} {phase PDIA2 1} {phase PDIA2 2} {phase PDIA2 3}"), "GT 1 1 0");
        QCOMPARE(say("{effect HBB c.316-197C>T exon c.316-271_316-199}"), "frameshift");
        QCOMPARE(say("{effect PDIA2 none skip 2}, {effect PDIA2 none skip 3}, {effect PDIA2 none skip 4}"),
                 "early stop, frameshift, in frame");
        QVERIFY(number("{better-decoys PDIA2 donor}") > 1);
        QVERIFY(number("{share-given donor +4 A +3 G}") > 2 * number("{share-given donor +4 A +3 H}"));
    }
};

} // namespace gw

QTEST_GUILESS_MAIN(gw::LessonTest)
#include "lesson_test.moc"
