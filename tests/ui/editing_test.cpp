#include "core/annotation/transcript.h"
#include "core/workflows/curate.h"
#include "tests/ui/driver.h"
#include "ui/document/advisor.h"
#include "ui/theme/text.h"

#include <QLabel>
#include <QLineEdit>
#include <QTest>

namespace gw::ui {

/// Every edit, made on the demo's genes once with the mouse and once with the keyboard.
class EditingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> m_user;
    Gene m_original;
    bool m_mouse = false;

    [[nodiscard]] const Transcript& original() const { return m_original.transcripts.front(); }
    [[nodiscard]] const Transcript& transcript() const { return m_user->selection().transcript(); }
    [[nodiscard]] std::size_t steps() const { return m_user->document().history().done; }

    [[nodiscard]] std::vector<StoredGene> curated() const {
        const std::optional<GeneSetId> set = curatedSet(*m_user->document().project());
        return set ? m_user->document().project()->genes(*set) : std::vector<StoredGene>{};
    }
    /// On the selected gene, whichever set it is in by now.
    [[nodiscard]] QPoint on(Position cut) const {
        return m_user->pointAt(m_user->document().selectionIsCurated() ? "Curated" : "RefSeq", cut);
    }
    static Position middle(Interval range) { return (range.start + range.end) / 2; }

    void start(const QString& gene) {
        m_user->goTo(gene);
        m_original = m_user->selection().gene();
    }
    /// From the context menu at a place, or by its key.
    void command(QPoint where, const QString& entry, const QString& key) {
        m_mouse ? m_user->choose(where, entry) : m_user->press(key);
    }
    void selectExon(std::size_t exon) {
        if (m_mouse)
            return m_user->click(on(middle(transcript().exons[exon])));
        for (int presses = 0; m_user->selection().exon != exon && presses < 50; ++presses)
            m_user->press("]");
    }
    /// Returns a point inside the mark, on the ruler.
    QPoint mark(Interval bases) {
        const QString text = QString("%1-%2").arg(bases.start + 1).arg(bases.end);
        if (!m_mouse) {
            m_user->answer("M", text);
            return {};
        }
        m_user->goTo(QString("%1-%2").arg(bases.start - 60).arg(bases.end + 60));
        const auto over = [&](Position base) {
            return QPoint(qRound(m_user->view().centreX(base)), Scene::headerHeight() - 5);
        };
        m_user->drag(over(bases.start), over(bases.end - 1), Qt::ShiftModifier);
        return over(middle(bases));
    }
    /// Selects the first site of the transcript that has a rival which leaves the protein whole.
    std::optional<Rival> selectContestedSite() {
        for (std::size_t i = 0; i < sitesOf(m_original, original()).size(); ++i) {
            m_user->press("]");
            const SiteLocation site = *m_user->selection().edge;
            for (const Rival& rival : m_user->document().advisor().rivals(m_user->selection()))
                if (intronPhase(original(), site) && std::abs(rival.cut - site.cut) > 5 && rival.effect->intact)
                    return rival;
        }
        return {};
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("mouse");
        QTest::newRow("mouse") << true;
        QTest::newRow("keyboard") << false;
    }

    void init() {
        QFETCH_GLOBAL(bool, mouse);
        m_mouse = mouse;
        m_user = std::make_unique<Driver>();
        m_user->openDemo();
        start("ARHGDIG");
    }

    /// Whatever a test did, the source is untouched, and the history survives reopening and undoes to nothing.
    void cleanup() {
        const auto user = std::move(m_user);
        if (QTest::currentTestFailed())
            return;
        QCOMPARE(user->notice(), "");
        const auto contents = [&] {
            const Project& project = *user->document().project();
            return curatedSet(project) ? project.genes(*curatedSet(project)) : std::vector<StoredGene>{};
        };
        const std::vector<StoredGene> edited = contents();
        const std::size_t count = user->document().history().done;
        user->restart();
        user->openDemo();
        for (std::size_t i = 0; i < count; ++i)
            user->press("Ctrl+Z");
        QVERIFY(contents().empty());
        for (std::size_t i = 0; i < count; ++i)
            user->press("Ctrl+Shift+Z");
        QVERIFY(contents() == edited);
        const auto sources = user->document().project()->genes(user->document().geneSets().front().id);
        QCOMPARE(std::ranges::count(sources, m_original, &StoredGene::gene), 1);
    }

    void adopt() {
        command(on(middle(original().exons[0])), "Adopt into the curated set", "D");
        QCOMPARE(curated().size(), 1);
        QVERIFY(curated()[0].gene == m_original);
        QVERIFY(m_user->document().selectionIsCurated());
        command(on(middle(original().exons[0])), "Delete from the curated set", "Ctrl+Del");
        QVERIFY(curated().empty());
    }

    void draw() {
        const Interval bases = original().exons.back();
        command(mark(bases), "Draw a gene on the minus strand", "Shift+G");
        QCOMPARE(curated().size(), 1);
        QCOMPARE(curated()[0].gene.strand, Strand::Minus);
        QCOMPARE(transcript().exons, std::vector{bases});
    }

    void moveAnEdgeToAScoredSite() {
        start("PDIA2");
        const std::optional<Rival> rival = selectContestedSite();
        QVERIFY(rival);
        const SiteLocation edge = *m_user->selection().edge;
        if (m_mouse) {
            const Interval both = Interval{edge.cut, edge.cut}.hull({rival->cut, rival->cut}).padded(80);
            m_user->goTo(QString("%1-%2").arg(both.start).arg(both.end));
            const QString before = m_user->find<QLabel>("protein-heading").text();
            m_user->drag(on(edge.cut), {on(rival->cut).x() + 1, on(edge.cut).y()}, {}, [&] {
                QVERIFY(m_user->find<QLabel>("protein-heading").text() != before);
                QCOMPARE(steps(), 0);
            });
            QCOMPARE(m_user->selection().edge->cut, rival->cut);
        } else {
            m_user->press(rival->cut > edge.cut ? "." : ",");
            QCOMPARE(m_user->selection().edge->cut > edge.cut, rival->cut > edge.cut);
        }
        QCOMPARE(steps(), 1);
        QVERIFY(m_user->selection().edge->cut != edge.cut);
        QCOMPARE(totalLength(transcript().cds) % 3, 0);
    }

    void moveAnEdgeFreely() {
        const Position cut = original().exons[1].end;
        selectExon(1);
        if (m_mouse) {
            m_user->goTo(QString("%1-%2").arg(cut - 40).arg(cut + 40));
            m_user->drag(on(cut), {on(cut + 2).x(), on(cut).y()}, Qt::ControlModifier);
        } else {
            m_user->press("] > > > <");
        }
        std::vector<Interval> expected = original().exons;
        expected[1].end += 2;
        QCOMPARE(transcript().exons, expected);
        QCOMPARE(transcript().cds.back(), original().cds.back()); // The broken frame is shown, not mended.
        const auto labels = m_user->find<QWidget>("checks").findChildren<QLabel*>();
        QVERIFY(std::ranges::any_of(labels,
                                    [](QLabel* label) { return label->isVisible() && label->toolTip() == "Error"; }));
    }

    void escapeCallsADragOff() {
        const Position end = original().span().end;
        m_user->drag(on(end), on(end) + QPoint(30, 0), {}, [&] {
            QVERIFY(m_user->document().preview());
            m_user->press("Esc");
        });
        QCOMPARE(steps(), 0);
        m_user->drag(on(end), on(end) + QPoint(30, 0));
        QVERIFY(transcript().span().end > end);
        QCOMPARE(transcript().cds, original().cds);
    }

    void deleteAndAddAnExon() {
        const Interval exon = original().exons[2];
        selectExon(2);
        command(on(middle(exon)), "Delete the exon", "Del");
        QCOMPARE(transcript().exons.size(), original().exons.size() - 1);
        command(mark(exon), "Make the marked bases an exon", "X");
        QCOMPARE(transcript().exons, original().exons);
        QCOMPARE(transcript().cds, original().cds);
    }

    void mergeAndSplitExons() {
        selectExon(2);
        m_user->press("]");
        command(on(middle(original().exons[2])), "Merge exons across the intron", "J");
        QCOMPARE(transcript().exons[2], original().exons[2].hull(original().exons[3]));
        command(mark(introns(original().exons)[2]), "Make the marked bases an intron", "I");
        QCOMPARE(transcript().cds, original().cds);
    }

    void mergingAtAnAcceptorRemovesItsOwnIntron() {
        m_user->press("] ] ]");
        QCOMPARE(m_user->selection().edge->kind, SiteKind::Acceptor);
        command(on(m_user->selection().edge->cut), "Merge exons across the intron", "J");
        QCOMPARE(transcript().exons[0], original().exons[0].hull(original().exons[1]));
    }

    void takeAnIntronFromTheRnaSeq() {
        start("MRPL28");
        const Interval intron = introns(original().exons)[1];
        m_user->click(on(middle(original().exons[2]))); // On the minus strand, the next exon lies to the left.
        m_user->press("J");
        m_user->click(m_user->pointAt("RNA-seq-introns", middle(intron)));
        QCOMPARE(m_user->document().mark()->range, intron);
        command(m_user->pointAt("RNA-seq-introns", middle(intron)), "Make the marked bases an intron", "I");
        QCOMPARE(transcript().exons, original().exons);
    }

    void setTheStartAndFindTheReadingFrame() {
        const Position codon = original().cds.front().start + 30;
        command(mark({codon, codon + 3}), "Start at the marked codon", "S");
        QCOMPARE(transcript().cds.front().start, codon);
        QCOMPARE(transcript().cds.back(), original().cds.back());
        command(on(codon), "Use the longest reading frame", "L");
        QCOMPARE(transcript().cds, original().cds);
    }

    void findTheStopAfterAFrameshift() {
        m_user->press("] ] >");
        command(on(middle(original().exons[2])), "End at the first stop in frame", "T");
        QCOMPARE(totalLength(transcript().cds) % 3, 0);
        QCOMPARE(protein(m_user->document().genome(), m_original, transcript()).find('*'), std::string::npos);
    }

    void addAndDeleteAnIsoform() {
        command(on(middle(original().exons[0])), "Add an isoform, as a copy", "O");
        QCOMPARE(m_user->selection().isoform, 1);
        QVERIFY(transcript().id != original().id);
        QCOMPARE(transcript().cds, original().cds);
        command(on(middle(original().exons[0])), "Delete the isoform", "Shift+Del");
        QCOMPARE(curated()[0].gene.transcripts.size(), 1);
    }

    void adoptIntoACuratedGene() {
        selectExon(2);
        m_user->press("Del");
        const auto reference = [&] { return m_user->pointAt("RefSeq", middle(original().exons[0])); };
        m_user->click(reference());
        command(reference(), "Adopt as another isoform", "Shift+D");
        QCOMPARE(curated()[0].gene.transcripts.back().cds, original().cds);
        m_user->click(reference());
        command(reference(), "Adopt in place of the curated structure", "Ctrl+D");
        QCOMPARE(curated()[0].gene.transcripts.front().cds, original().cds);
    }

    void splitAndMergeGenes() {
        selectExon(2);
        m_user->press("]");
        command(on(middle(original().exons[2])), "Split at the mark or the intron", "Shift+S");
        QCOMPARE(curated().size(), 2);
        QCOMPARE(curated()[0].gene.id, m_original.id);
        QCOMPARE(transcript().exons.size(), 3);
        command(on(middle(original().exons[2])), "Merge with the next gene", "Shift+J");
        QCOMPARE(curated().size(), 1);
        QCOMPARE(transcript().exons, original().exons);
    }

    void nameNoteAndStatus() {
        if (m_mouse) {
            for (const auto& [field, text] : {std::pair("Name", "rho <i>"), {"Note", "a;b=c"}}) {
                QTest::mouseClick(&m_user->find<QLineEdit>(field), Qt::LeftButton);
                m_user->type(text);
            }
            m_user->clickButton("Accept");
        } else {
            m_user->answer("F2", "rho <i>");
            m_user->answer("Shift+F2", "a;b=c");
            m_user->press("A");
        }
        Gene expected = m_original;
        expected.name = "rho <i>";
        expected.status = ReviewStatus::Accepted;
        setAttribute(expected.attributes, "Note", "a;b=c");
        QVERIFY(curated()[0].gene == expected);
    }

    void pinARivalAndKeepTheGene() {
        start("PDIA2");
        const std::optional<Rival> rival = selectContestedSite();
        QVERIFY(rival);
        SiteLocation wanted = *m_user->selection().edge;
        wanted.cut = rival->cut;
        for (int row = 1; m_user->selection().site != wanted && row < 50; ++row)
            m_user->clickRow("Rival sites", row);
        m_mouse ? m_user->clickButton("Pin and re-predict") : m_user->press("P");
        QVERIFY(m_user->lane("Re-predicted").bodyHeight > 0);
        QCOMPARE(steps(), 0);
        m_mouse ? m_user->clickButton("Keep") : m_user->press("Y");
        QCOMPARE(steps(), 1);
        QVERIFY(m_user->document().advisor().pins().empty());
        QVERIFY(std::ranges::any_of(curated(), [&](const StoredGene& stored) {
            return std::ranges::count(sitesOf(stored.gene, stored.gene.transcripts.front()), wanted) == 1;
        }));
        QCOMPARE(m_user->selection().gene().id, m_original.id);
    }

    void forbidASpan() {
        const Interval exon = original().exons[2];
        command(mark(exon), "Forbid coding in the marked bases", "Shift+K");
        const Advisor& advisor = m_user->document().advisor();
        QCOMPARE(advisor.pins().size(), 1);
        for (const Gene& gene : advisor.proposal())
            QVERIFY(clipped(gene.transcripts.front().cds, exon).empty());
        m_user->press("K"); // The opposite demand takes its place.
        QCOMPARE(advisor.pins().size(), 1);
        QVERIFY(std::ranges::any_of(advisor.proposal(), [&](const Gene& gene) {
            return totalLength(clipped(gene.transcripts.front().cds, exon)) == exon.length();
        }));
        m_mouse ? m_user->clickButton("Clear pins") : m_user->press("Shift+Y");
        QVERIFY(advisor.proposal().empty());
    }
};

} // namespace gw::ui

QTEST_MAIN(gw::ui::EditingTest)
#include "editing_test.moc"
