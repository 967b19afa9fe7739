#include "tests/core/io/reading.h"
#include "tests/support/paths.h"
#include "tests/support/sample.h"
#include "tests/support/scratch.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fstream>

using namespace gw;
using namespace gw::test;

namespace {

std::filesystem::path evidencePath(const std::string& name) {
    return sourcePath("tests/data/evidence") / name;
}

std::string signalOf(const Reading& reading, TrackKind kind = TrackKind::Signal) {
    std::string text;
    for (const auto& [sequence, data] : reading.annotation.evidence.at(kind).sequences)
        for (const SignalRun& run : data.signal)
            text += fmt::format("{}:{}={} ", sequence, spell({&run.range, 1}), run.value);
    return text;
}

const SequenceEvidence& onChr1(const Reading& reading, TrackKind kind) {
    return reading.annotation.evidence.at(kind).sequences.at(0);
}

/// Listens on this machine, at a port that the system picks.
class Listener {
public:
    Listener() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (::bind(m_socket, generic, size) == 0 && ::listen(m_socket, 4) == 0 &&
            ::getsockname(m_socket, generic, &size) == 0)
            url = fmt::format("http://127.0.0.1:{}/", ntohs(address.sin_port));
    }
    ~Listener() { ::close(m_socket); }
    [[nodiscard]] bool wasCalled() const { return ::accept(m_socket, nullptr, nullptr) >= 0; }

    std::string url;

private:
    int m_socket = ::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
};

} // namespace

class EvidenceTest : public QObject {
    Q_OBJECT
private slots:
    void threeFormatsGiveOneSignal() {
        const std::string expected = "0:11-20=1.5 0:21-25=-2 0:101-105=3 0:111-115=4 1:51-52=7 1:61-62=8 1:71-72=9 ";
        QCOMPARE(signalOf(readFile(evidencePath("signal.bw"))), expected);
        QCOMPARE(signalOf(readText(
                     "track type=bedGraph\nchrom start end value\nchr2 50 52 7\nchr1 100 105 3\nchr1 10 20 1.5\r\n"
                     "chr1\t20\t25\t-2\n\nchr1 110 115 4e0\nchr2 60 62 8\nchr2 70 72 9\nchr2 80 82 NaN")),
                 expected);
        QCOMPARE(signalOf(readText("variableStep chrom=chr1 span=5\n11 1.5\n16 1.5\n21\t-2\n101 3\n111 4\n"
                                   "FIXEDSTEP chrom=chr2 start=51 step=10 span=2\n7\n8\n9\n")),
                 expected);
    }

    void badSignalIsRefusedOrReported() {
        VERIFY_REFUSED(readText("chr1 0 5 1\nchr1 5 9 1,5\n"),
                       ":2: \"1,5\" is not a number; write decimals with a point");
        VERIFY_REFUSED(readText("chr1\t0\t5\t1\nchr1\t\t7\t9\t1\n"), ":2: \"\", in column 2");
        VERIFY_REFUSED(readText("chr1 9000 9001 1\n"), "beyond the end of chr1");
        VERIFY_REFUSED(readText("fixedStep chrom=chr1 start=0 step=1\n1\n"), "counts from 1");
        VERIFY_REFUSED(readText("other 0 5 1\n"), "no sequence name matches");
        VERIFY_REFUSED(readText(contentsOf(evidencePath("signal.bw")).substr(0, 300)), "truncated");
        const Reading overlapping = readText("chr1 0 10 1\nchr1 5 4000 2\n");
        QCOMPARE(signalOf(overlapping), "0:1-10=1 0:11-3509=2 ");
        VERIFY_CONTAINS(overlapping.warnings, "two values");
    }

    void everyListOfIntronsGivesTheSameJunctions() {
        const std::vector<Junction> expected{{{649, 780}, Strand::Plus, 12}, {{2377, 2525}, Strand::Minus, 1}};
        for (const char* text :
             {"chr1\tb2h\tintron\t650\t780\t0\t.\t.\tmult=12;src=E\nchr1\tb2h\tintron\t2378\t2525\t0\t.\t.\tsrc=E\n",
              "chr1\t650\t780\t1\t1\t0\t10\t2\t30\nchr1\t2378\t2525\t2\t2\t0\t1\t0\t30\n",
              "chr1 649 780 a 5 +\nchr1 2377 2525 b 1 -\nchr1 649 780 c 7 +\n",
              "track name=junctions\nchr1 629 790 JUNC1 12 + 629 790 255,0,0 2 20,10 0,151\n"
              "chr1 2367 2535 JUNC2 1 - 2367 2535 255,0,0 2 10,10 0,158\n"})
            QVERIFY2(onChr1(readText(text), TrackKind::Junctions).junctions == expected, text);
        VERIFY_CONTAINS(readText("chr1\t650\t9999\t1\t1\t0\t10\t2\t30\n").warnings, "runs past the end");
    }

    void featuresKeepNamesAndBlocks() {
        const Reading bed = readText("chr1\t5\t20\tAlu Y\t7\t-\nchr1\t10\t30\n");
        QCOMPARE(onChr1(bed, TrackKind::Features).features[0], (Feature{{5, 20}, Strand::Minus, "Alu Y", "", 7}));
        QCOMPARE(signalOf(bed, TrackKind::Features), "0:6-10=1 0:11-20=2 0:21-30=1 ");
        const Reading gff = readText("chr1 x match_part 50 60 . + . Parent=m\nchr1 x match 1 60 . + . ID=m;Name=hit\n"
                                     "chr1 x match_part 1 9 . + . Parent=m\nchr1 x cDNA_match 70 75 . + . ID=c\n"
                                     "chr1 x cDNA_match 80 85 . + . ID=c\n");
        std::string text;
        for (const Feature& feature : onChr1(gff, TrackKind::Features).features)
            text += feature.name + ' ' + spell(feature.blocks) + ';';
        QCOMPARE(text, "hit 1-9,50-60;c 70-75,80-85;");
    }

    void coverageIsThatOfSamtools() {
        std::map<Locus, float> expected;
        std::ifstream depths(evidencePath("reads.depth.tsv"));
        std::string name;
        for (Position at = 0, depth = 0; depths >> name >> at >> depth;)
            if (depth > 0)
                expected[{*sampleGenome().find(name), {at - 1, at}}] = depth;
        QVERIFY(expected.size() > 500);
        for (const char* file : {"reads.sam", "reads.bam", "reads.cram"}) {
            const Reading reading = readFile(evidencePath(file));
            std::map<Locus, float> found;
            for (const auto& [sequence, data] : reading.annotation.evidence.at(TrackKind::Reads).sequences)
                for (const SignalRun& run : data.signal)
                    for (Position at = run.range.start; at < run.range.end; ++at)
                        found[{sequence, {at, at + 1}}] = run.value;
            QVERIFY2(found == expected, file);
            QCOMPARE(onChr1(reading, TrackKind::Reads).junctions,
                     (std::vector<Junction>{{{649, 780}, Strand::Plus, 9}}));
        }
    }

    void damagedOrForeignReadsAreRefused() {
        for (const char* file : {"reads.bam", "reads.cram"}) {
            const std::string bytes = contentsOf(evidencePath(file));
            VERIFY_REFUSED(readText(bytes.substr(0, bytes.size() - 100)), "truncated");
        }
        VERIFY_REFUSED(readText(std::string("BAM\1\0\0\0\0\2\0\0\0", 12)), "truncated");
        VERIFY_REFUSED(readText("@SQ\tSN:chr1\tLN:99\nr\t0\tchr1\t1\t9\t1M\t*\t0\t0\tA\t*\n"), "another assembly");
    }

    void nothingIsFetched() {
        const Listener server;
        QVERIFY(!server.url.empty());
        qputenv("REF_PATH", QByteArray::fromStdString(server.url + "%s"));
        QVERIFY(!readFile(evidencePath("reads.cram")).annotation.evidence.empty());
        VERIFY_REFUSED(readFile(server.url + "reads.bam"), "only local files");
        VERIFY_REFUSED(readText("{\"htsget\": {\"urls\": [{\"url\": \"" + server.url + "\"}]}}"), "not recognised");
        QVERIFY(!server.wasCalled());
    }

    void alignmentsAreProjectedOnTheGenome() {
        // chr1 begins ACAGAGTTGA.
        const Reading reading =
            readText("##maf version=1\na score=1\ns mouse.chr1 0 5 + 99 ACTT-G\ns demo.chr1 0 5 + 3509 AC-AGA\n"
                     "i mouse.chr1 N 0 C 0\n\na\ns demo.chr1 3499 4 - 3509 TCAA\ns rat.x 0 3 + 9 TC-C\n"
                     "s mouse.chr2 0 4 + 9 tcaa\na\ns rat.x 5 1 + 9 A\n");
        QCOMPARE(reading.annotation.evidence.at(TrackKind::Alignment).species,
                 (std::vector<std::string>{"mouse", "rat"}));
        QCOMPARE(onChr1(reading, TrackKind::Alignment).rows,
                 (std::vector<AlignedRow>{{{0, 5}, 0, "ACT-G"}, {{6, 10}, 1, "G-GA"}, {{6, 10}, 0, "ttga"}}));
        QCOMPARE(signalOf(reading, TrackKind::Alignment), "0:1-2=0.5 0:3-5=0 0:7-8=0.5 0:9-10=1 ");
        VERIFY_CONTAINS(reading.warnings, ":12: blocks with no row on the genome");
        VERIFY_REFUSED(readText("a\ns demo.chr1 0 2 + 77 AC\n"), "another assembly");
        VERIFY_REFUSED(readText("a\ns demo.chr1 0 5 + 3509 AC"), "cut short");
    }
};

QTEST_APPLESS_MAIN(EvidenceTest)
#include "evidence_test.moc"
