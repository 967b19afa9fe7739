#include "core/io/limits.h"
#include "core/io/locus_text.h"
#include "core/io/output_file.h"
#include "tests/core/io/reading.h"
#include "tests/support/paths.h"
#include "tests/support/sample.h"
#include "tests/support/scratch.h"

#include <random>

using namespace gw;
using namespace gw::test;

namespace {

std::string lettersOf(std::string_view fasta) {
    const MemoryGenome genome = readText(fasta).sequences;
    std::string text;
    for (SequenceId id = 0; id < std::ssize(genome.sequences()); ++id)
        text += genome.info(id).name + '=' + genome.letters(genome.whole(id)) + ' ';
    return text;
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT
private slots:
    void fastaAsPeopleSaveIt() {
        for (const char* text :
             {">a\nACgt\nN\n>b\nTT\n", "\xEF\xBB\xBF>a\r\nACgt\r\nN\r\n\xEF\xBB\xBF>b\r\nTT", ">a x\rACgtN\r>b\rTT\r",
              "\n; note\n> a\tx\n 1 ACg t\n5 N \n\n>b\nUU\n", "My genome\n>a\nACgtX>b\nTT\n>empty\n"})
            QCOMPARE(lettersOf(text), "a=ACgtN b=TT ");
    }

    void aChromosomeOnOneLineAndLineEndsAcrossBuffers() {
        std::mt19937 random(4);
        std::string letters(3'000'001, 'A'), wrapped;
        std::ranges::generate(letters, [&] { return "ACGTacgtN"[random() % 9]; });
        for (std::size_t at = 0; at < letters.size(); at += 3)
            wrapped.append(letters, at, 3) += "\r\n";
        QVERIFY(lettersOf(">a\n" + letters + "\n>b\nT") == "a=" + letters + " b=T ");
        for (const char* header : {">a\r\n", ">a \r\n", ">a  \r\n", ">a   \r\n", ">a    \r\n"})
            VERIFY_REFUSED(readText(header + wrapped + "?\r\n"), ":1000003: a has a character");
    }

    void twoBitKeepsMaskAndGaps() {
        const MemoryGenome genome = readFile(dialectPath("twobit/genome.2bit")).sequences;
        const std::string letters = genome.letters(genome.whole(0)) + genome.letters(genome.whole(1));
        const std::string plain = sampleGenome().letters(genome.whole(0)) + sampleGenome().letters(genome.whole(1));
        QVERIFY(std::ranges::equal(letters, plain, [](char a, char b) { return std::toupper(a) == b || a == 'N'; }));
        QVERIFY(letters.find('N') != std::string::npos && letters.find('a') != std::string::npos);
        VERIFY_REFUSED(readText(contentsOf(dialectPath("twobit/genome.2bit")).substr(0, 900)), "truncated");
    }

    void whatCannotBeReadIsNamed() {
        VERIFY_REFUSED(readText(""), "empty");
        VERIFY_REFUSED(readText("<!DOCTYPE html>"), "web page");
        VERIFY_REFUSED(readText("\xFF\xFE>"), "UTF-16");
        VERIFY_REFUSED(readText("BZh91AY"), "bzip2");
        VERIFY_REFUSED(readText("@r1\nACGT\n+\nIIII\n"), "FASTQ");
        VERIFY_REFUSED(readText(">a\nAC--GT\n"), "alignment");
        VERIFY_REFUSED(readText(">\nACGT\n"), "no name");
        VERIFY_REFUSED(readFile(dialectPath("base")), "folder");
        const std::string blocks = contentsOf(dialectPath("fasta-bgzip/genome.fa.gz"));
        constexpr std::size_t endMarker = 28;
        VERIFY_REFUSED(readText(blocks.substr(0, blocks.size() - endMarker)), "truncated");
    }

    void filesOfModelsAreToldFromSequences() {
        for (const char* name : {"two.jaspar", "two.meme", "two.transfac"})
            VERIFY_REFUSED(readFile(sourcePath("tests/data/motifs") / name), "motif scan");
        VERIFY_REFUSED(readText("\xEF\xBB\xBF>m\r\n\r\n1 2\r\n3 4\r\n0 0\r\n2 0\r\n"), "motif scan");
        VERIFY_REFUSED(readFile(sourcePath("resources/profiles/fn3.hmm")), "profile search");
        VERIFY_REFUSED(readFile(sourcePath("resources/models/fly.gwm")), "--model");
        QCOMPARE(readText(">numbered\n1 A\n2 C\n").sequences.totalLength(), 2);
    }

    void limitsAreRefused() {
        VERIFY_REFUSED(readText('>' + std::string(limits::nameBytes + 1, 'x') + "\nA\n"), "limit of 1000 bytes");
        VERIFY_REFUSED(readText("##gff-version 3\n" + std::string(limits::lineBytes + 1, 'x')),
                       ":2: the line is longer");
    }

    void namesMatchOnlyWhereThereIsNoDoubt() {
        const MemoryGenome genome{{"chr1", "A"},    {"chrM", "A"},       {"gi|5|ref|NC_001.2|", "A"},
                                  {"Dmel_2L", "A"}, {"scaffold_7", "A"}, {"a.chrX", "A"},
                                  {"b.chrX", "A"},  {"AB123456.1", "A"}};
        SequenceAliases aliases(genome);
        for (const auto& [name, id] : std::initializer_list<std::pair<const char*, int>>{{"1", 0},
                                                                                         {"Chr01", 0},
                                                                                         {"CHROMOSOME_1", 0},
                                                                                         {"lcl|chr1", 0},
                                                                                         {"hg38.chr1", 0},
                                                                                         {"MT", 1},
                                                                                         {"NC_001.2", 2},
                                                                                         {"2L", 3},
                                                                                         {"AB123456", 7},
                                                                                         {"AB123456.2", -1},
                                                                                         {"7", -1},
                                                                                         {"scaffold_1", -1},
                                                                                         {"chrX", -1},
                                                                                         {"chr11", -1}})
            QVERIFY2(aliases.find(name).value_or(-1) == id, name);
    }

    void everyFormOfALocus() {
        const MemoryGenome genome{{"chr1", std::string(3'000'000, 'A')}, {"HLA:01:02", std::string(5000, 'A')}};
        const auto read = [&](std::string_view text) {
            return formatLocus(genome, parseLocus(text, genome, 1, [](std::string_view name) {
                                   return name == "abc-1" ? std::optional(Locus{0, {4, 9}}) : std::nullopt;
                               }));
        };
        for (const char* text : {"chr1:1,000-2,000", "chr1:1000..2000", " chr1 1000 2000 ", "chr1\t1000\t2000",
                                 "chr1:1000–2000", "chr1: 1kb - 2kb", "chr1:2000-1000", "1:1000-2000", "Chr1:1000-2k"})
            QCOMPARE(read(text), "chr1:1,000-2,000");
        QCOMPARE(read("chr1:1.5Mb-2Mb"), "chr1:1,500,000-2,000,000");
        QCOMPARE(read("chr1:1.5-2Mb"), "chr1:1,500,000-2,000,000");
        QCOMPARE(read("chr1:1500"), "chr1:1,500-1,500");
        QCOMPARE(read("HLA:01:02"), "HLA:01:02:1-5,000");
        QCOMPARE(read("HLA:01:02:10-99999"), "HLA:01:02:10-5,000");
        QCOMPARE(read("10-20"), "HLA:01:02:10-20");
        QCOMPARE(read("abc-1"), "chr1:5-9");
        VERIFY_REFUSED(read("chr9:1-5"), "no sequence named \"chr9\"");
        VERIFY_REFUSED(read("chr1:4Mb-5Mb"), "only 3,000,000 bases");
        VERIFY_REFUSED(read("chr1:1.5-2.5"), "is not a sequence");
        VERIFY_REFUSED(read(""), "is not a sequence");
    }

    void outputAppearsWholeOrNotAtAll() {
        const Scratch scratch;
        const auto path = scratch.write("out", "old");
        OutputFile(path).stream() << std::string(200'000, 'x');
        QCOMPARE(contentsOf(path), "old");
        OutputFile output(path);
        output.stream() << std::string("n\0w", 3);
        QCOMPARE(contentsOf(path), "old");
        output.commit();
        QCOMPARE(contentsOf(path), std::string("n\0w", 3));
        QCOMPARE(scratch.fileNames(), std::vector<std::string>{"out"});
    }

    void outputSparesInputsAndReportsAFullDisk() {
        const Scratch scratch;
        const auto input = scratch.write("in", "mine");
        std::filesystem::create_symlink(input, scratch / "link");
        VERIFY_REFUSED(OutputFile(scratch / "link", {input}), "this is an input");
        VERIFY_REFUSED(OutputFile(scratch.write("p.gwp", "SQLite format 3")), "this is a project");
        VERIFY_REFUSED(OutputFile(scratch / "no/such/folder"), "cannot be written");
        OutputFile full("/dev/full");
        VERIFY_REFUSED(full.stream() << std::string(200'000, 'x'), "No space left");
    }
};

QTEST_APPLESS_MAIN(FilesTest)
#include "files_test.moc"
