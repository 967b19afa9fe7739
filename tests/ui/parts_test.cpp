#include "core/base/error.h"
#include "ui/browser/ruler.h"
#include "ui/browser/tracks/gene_layout.h"
#include "ui/browser/tracks/signal_plot.h"
#include "ui/document/selection.h"
#include "ui/panels/row_view.h"
#include "ui/theme/text.h"

#include <QAbstractItemModelTester>
#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>
#include <QTextDocumentFragment>

#include <random>

namespace gw::ui {

class PartsTest : public QObject {
    Q_OBJECT

    static Viewport randomView(std::mt19937& random) {
        Viewport view(0, 5'000'000'000, 300 + static_cast<int>(random() % 2000));
        const Position start = 4'000'000'000 + random() % 1000;
        view.show({start, start + 100 + static_cast<Position>(random() % 20'000)});
        view.setFlipped(random() % 2 == 0);
        if (random() % 2 == 0)
            view.setFolds({{start + 20, start + 70}, {start + 300, start + 9000}, {start + 9100, start + 9105}});
        return view;
    }

private Q_SLOTS:
    void pixelsAndPositionsAreInverse() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 500; ++trial) {
            const Viewport view = randomView(random);
            const double x = static_cast<double>(random() % view.width());
            QVERIFY(std::abs(view.x(view.position(x)) - x) < 0.01);
            QCOMPARE(view.position(x + 1) > view.position(x), !view.flipped());
            QVERIFY(view.range().contains(view.baseAt(x + 0.5)));
        }
    }

    void zoomKeepsTheBaseUnderThePointer() {
        std::mt19937 random(2);
        for (int trial = 0; trial < 500; ++trial) {
            Viewport view = randomView(random);
            const double x = static_cast<double>(random() % view.width()), before = view.position(x);
            view.zoom(trial % 2 ? 1.7 : 0.4, x);
            QVERIFY(std::abs(view.x(before) - x) < 0.01);
        }
    }

    void theViewStaysInsideItsSequence() {
        Viewport view(0, 1000, 500);
        view.show({900, 1000});
        view.pan(10'000);
        QCOMPARE(view.range(), (Interval{900, 1000}));
        view.zoom(1e-9, 0);
        QCOMPARE(view.range(), (Interval{0, 1000}));
        view.zoom(1e9, 250);
        QCOMPARE(view.pixelsPerBase(), Viewport::mostPixelsPerBase);
        Viewport tiny(0, 3, 500);
        tiny.zoom(4, 0);
        QCOMPARE(tiny.range(), (Interval{0, 3}));
    }

    void foldsGiveTheirRoomToTheRest() {
        Viewport view(0, 100'000, 1000);
        view.show({0, 10'184});
        view.setFolds({{100, 10'100}});
        QCOMPARE(view.range(), (Interval{0, 10'184}));
        QCOMPARE(view.pixelsPerBase(), 5.0);
        QCOMPARE(view.openRanges(), (std::vector<Interval>{{0, 100}, {10'100, 10'184}}));
    }

    void ticksCountFromOne() {
        Viewport view(0, 1000, 1000);
        view.show({0, 100});
        const Tick first = rulerTicks(view).front();
        QCOMPARE(first.label, "10");
        QCOMPARE(view.baseAt(first.x), 9);
    }

    void aSignalIsAveragedOverEachPixel() {
        const std::vector<SignalBin> bins{{2, 2, 2, 1}, {4, 4, 4, 1}, {10, 10, 10, 0.5}, {}};
        Viewport view(0, 400, 2);
        const SignalPlot plot(bins, {0, 400}, view);
        QCOMPARE(plot.at(0), 3.0F);
        QCOMPARE(plot.at(1), 2.5F);
        QCOMPARE(SignalPlot(bins, {0, 400}, view, SignalPlot::Gaps::Ignored).at(1), 10.0F);
        view.setFlipped(true);
        QCOMPARE(SignalPlot(bins, {0, 400}, view).at(1), 3.0F);
    }

    void genesNeverOverlapInTheirRows() {
        std::mt19937 random(3);
        std::vector<StoredGene> genes(50);
        Position start = 0;
        for (StoredGene& stored : genes) {
            start += random() % 1500;
            stored.gene.span = {start, start + 200 + static_cast<Position>(random() % 4000)};
            stored.gene.transcripts.resize(1 + random() % 4);
        }
        for (const int mostRows : {100, 12, 2}) {
            const GeneLayout layout = layOutGenes(genes, Viewport(0, 100'000, 1000), mostRows);
            QCOMPARE(layout.blocks.size(), genes.size());
            QVERIFY(layout.rowCount <= mostRows || !layout.labelled);
            const auto rows = [&](const GeneLayout::Block& block) {
                return Interval{block.row, block.row + block.isoforms + layout.labelled};
            };
            for (const GeneLayout::Block& one : layout.blocks)
                for (const GeneLayout::Block& other : layout.blocks)
                    QVERIFY(&one == &other || !rows(one).overlaps(rows(other)) ||
                            !one.stored->gene.span.overlaps(other.stored->gene.span));
        }
    }

    void intronPhaseCountsTheBasesBeforeTheIntron() {
        Transcript transcript;
        transcript.cds = transcript.exons = {{0, 10}, {100, 105}, {200, 209}};
        QCOMPARE(intronPhase(transcript, {SiteKind::Donor, Strand::Plus, 10}), 1);
        QCOMPARE(intronPhase(transcript, {SiteKind::Acceptor, Strand::Plus, 100}), 1);
        QCOMPARE(intronPhase(transcript, {SiteKind::Donor, Strand::Minus, 100}), 2);
        QCOMPARE(intronPhase(transcript, {SiteKind::Acceptor, Strand::Minus, 105}), 0);
    }

    void aSupersededRequestIsDropped() {
        Jobs jobs;
        QSemaphore started, mayFinish;
        std::vector<int> delivered;
        const auto keep = [&](int value) { delivered.push_back(value); };
        const auto slow = [&](const Progress&) {
            started.release();
            mayFinish.acquire();
            return 1;
        };
        Request request = jobs.request(slow, keep);
        started.acquire();
        request = jobs.request([](const Progress&) { return 2; }, keep);
        mayFinish.release();
        jobs.waitUntilIdle();
        QCOMPARE(delivered, std::vector{2});
    }

    void listedJobsCanFailOrBeCancelled() {
        Jobs jobs;
        QSignalSpy failures(&jobs, &Jobs::failed);
        const auto never = [](int) { QFAIL("delivered"); };
        const auto endless = [](const Progress& progress) -> int {
            for (;;)
                progress.report("Working", 0.5);
        };
        jobs.start("Endless", endless, never);
        QTRY_COMPARE(jobs.current()->fraction, 0.5);
        jobs.cancelListed();
        jobs.start("Broken", [](const Progress&) -> int { throw InputError("no such file"); }, never);
        jobs.waitUntilIdle();
        QCOMPARE(jobs.entries()[0].state, Jobs::State::Cancelled);
        QCOMPARE(jobs.entries()[1].state, Jobs::State::Failed);
        QCOMPARE(failures.size(), 1);
        QCOMPARE(failures[0][1].toString(), "no such file");
    }

    void rowsKeepTheModelContractAndStayPlainText() {
        const QString markup = "<b>bold</b> & <img src=x>";
        int chosen = -1;
        RowView view("Rows", {{"A"}, {"B", 3}}, [&](int, int) { return Cell{markup}; }, [&](int row) { chosen = row; });
        const QAbstractItemModelTester tester(view.model());
        for (const std::size_t count : {3, 3, 0, 5})
            view.setRowCount(count);
        const QString tip = view.model()->index(0, 0).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(tip).toPlainText(), markup);
        view.showChosen(2);
        QCOMPARE(chosen, -1);
        QTest::keyClick(&view, Qt::Key_Down);
        QCOMPARE(chosen, 3);
    }
};

} // namespace gw::ui

QTEST_MAIN(gw::ui::PartsTest)
#include "parts_test.moc"
