#include "core/seq/genetic_code.h"
#include "core/seq/memory_genome.h"
#include "core/seq/search.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

#include <fstream>
#include <random>
#include <regex>

using namespace gw;

namespace {

/// Stretches of plain, masked, unknown and mixed letters.
std::string randomLetters(std::mt19937& random, std::size_t length) {
    const std::array<std::string_view, 6> alphabets{"ACGT", "ACGT", "acgt", "N", "n", "ACGTacgtRYKMSWBDHVNrykmswbdhvn"};
    std::string letters;
    while (letters.size() < length) {
        const std::string_view alphabet = alphabets[random() % alphabets.size()];
        for (auto count = random() % 70; count > 0; --count)
            letters += alphabet[random() % alphabet.size()];
    }
    return letters.substr(0, length);
}

} // namespace

class SeqTest : public QObject {
    Q_OBJECT
private slots:
    void complementsEveryCode() {
        QCOMPARE(reverseComplement("ACGTRYKMSWBDHVNacgtn"), "nacgtNBDHVWSKMRYACGT");
        QCOMPARE(baseOf('g'), baseG);
        QCOMPARE(baseOf('R'), unknownBase);
    }

    void packedLettersComeBackExactly() {
        std::mt19937 random(1);
        for (const std::size_t length : {1, 7, 8, 9, 65535, 65536, 65537, 200'003}) {
            const std::string letters = randomLetters(random, length);
            const MemoryGenome genome{{"s", letters}};
            QVERIFY(genome.letters(genome.whole(0)) == letters);
            for (int trial = 0; trial < 50; ++trial) {
                const Position start = random() % length, size = random() % (length - start + 1);
                QVERIFY(genome.letters({0, {start, start + size}}) == letters.substr(start, size));
            }
        }
    }

    void packingRefusesAllButDna() {
        for (int code = 0; code < 256; ++code) {
            const bool isDna = std::string_view("ACGTURYKMSWBDHVN").find(std::toupper(code)) != std::string_view::npos;
            QCOMPARE(PackedChunk::pack(std::string(8, static_cast<char>(code))).has_value(), isDna);
        }
        QCOMPARE((MemoryGenome{{"rna", "AUGu"}}.letters({0, {0, 4}})), "ATGt");
    }

    void codesAreNcbis() {
        std::ifstream table(test::sourcePath("tests/data/genetic_codes.tsv"));
        std::size_t count = 0;
        for (std::string id, aminoAcids, starts, stops; table >> id >> aminoAcids >> starts >> stops; ++count) {
            const GeneticCode& code = GeneticCode::byId(std::stoi(id));
            for (int index = 0; index < 64; ++index) {
                const std::string codon{"TCAG"[index / 16], "TCAG"[index / 4 % 4], "TCAG"[index % 4]};
                QVERIFY2(code.translate(codon) == aminoAcids.substr(index, 1), (id + codon).c_str());
                QVERIFY2(code.canStart(codon) == (starts[index] == 'M'), (id + codon).c_str());
                QVERIFY2(code.canEnd(codon) == (stops[index] == '*'), (id + codon).c_str());
            }
        }
        QCOMPARE(count, GeneticCode::all().size());
        VERIFY_REFUSED(GeneticCode::byId(7), "no genetic code 7");
    }

    void ambiguousCodonsTranslateWhereTheyAgree() {
        QCOMPARE(GeneticCode::standard().translate("GCNaarTRAMGRNNNAANat"), "AK*RXX");
    }

    void searchAgreesWithARegularExpression() {
        std::mt19937 random(2);
        std::string letters = randomLetters(random, 20'000);
        const MemoryGenome genome{{"s", letters}};
        std::vector<SequenceMatch> expected;
        const std::regex plus("G[AGR]T.C", std::regex::icase), minus("G.A[CTY]C", std::regex::icase);
        for (Position at = 0; at + 5 <= std::ssize(letters); ++at)
            for (const Strand strand : {Strand::Plus, Strand::Minus})
                if (std::regex_match(letters.substr(at, 5), strand == Strand::Plus ? plus : minus))
                    expected.push_back({{0, {at, at + 5}}, strand});
        QVERIFY(expected.size() > 20);
        QCOMPARE(findSequence(genome, "grt nc", 10'000), expected);
        QCOMPARE(findSequence(genome, "GRTNC", 3), std::vector(expected.begin(), expected.begin() + 3));
        VERIFY_REFUSED(findSequence(genome, "GENE", 1), "IUPAC");
    }

    void searchFindsLongPatternsAcrossWindowsAndPalindromesOnce() {
        const std::string pattern = std::string(70, 'C') + "GAATTCG";
        const Position at = (1 << 20) - 30;
        const MemoryGenome genome{{"s", std::string(at, 'A') + pattern + std::string(70, 'C') + "TT"}};
        QCOMPARE(findSequence(genome, pattern, 9), (std::vector<SequenceMatch>{{{0, {at, at + 77}}, Strand::Plus}}));
        QCOMPARE(findSequence(genome, "GAATTC", 9).size(), 1);
    }
};

QTEST_APPLESS_MAIN(SeqTest)
#include "seq_test.moc"
