#include "core/annotation/transcript.h"
#include "core/io/insdc/location.h"
#include "core/workflows/inputs.h"
#include "tests/core/io/reading.h"
#include "tests/support/sample.h"
#include "tests/support/scratch.h"

#include <random>
#include <regex>

using namespace gw;
using namespace gw::test;

namespace {

/// Rows of "TYPE START END STRAND PHASE ATTRIBUTES" on chr2, where 311-733 is a whole gene on the plus strand.
std::string gff(std::initializer_list<std::string> rows) {
    std::string text;
    for (const std::string& row : rows)
        text += std::regex_replace(row, std::regex(R"(^(\S+) (\S+) (\S+) (\S+) (\S+) ?)"),
                                   "chr2\tx\t$1\t$2\t$3\t.\t$4\t$5\t") +
                '\n';
    return text;
}

std::string genBank(const std::string& features, const std::string& bases = "atgaaatgacccgggtaattttcacat") {
    return "LOCUS       s " + std::to_string(bases.size()) + " bp DNA\nFEATURES             Location/Qualifiers\n" +
           std::regex_replace(features, std::regex("\n/"), "\n                     /") + "\nORIGIN\n        1 " +
           bases + "\n//\n";
}

std::string onlyProtein(const Reading& reading) {
    return proteinsOf(reading.sequences, reading.annotation.genes).at(0);
}

} // namespace

class GenesTest : public QObject {
    Q_OBJECT
private slots:
    void structure_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("expected");
        QTest::addColumn<std::string>("warning");
        const auto add = [](const char* name, const std::string& text, const std::string& expected,
                            const std::string& warning = "") { QTest::newRow(name) << text << expected << warning; };
        add("CDS under a gene", gff({"gene 311 733 + . ID=g", "CDS 311 733 + 0 ID=c;Parent=g"}), "g+ [g.t1 311-733]");
        add("CDS alone", gff({"CDS 311 733 + 0 ID=p1;product=x"}), "p1+ [p1.t1 311-733]");
        add("no attributes", gff({"CDS 311 733 + 0"}), "gene1+ [gene1.t1 311-733]");
        add("no gene rows",
            gff({"mRNA 311 733 + . ID=a.t1", "CDS 311 733 + 0 Parent=a.t1", "mRNA 311 733 + . ID=b",
                 "CDS 311 733 + 0 Parent=b"}),
            "a+ [a.t1 311-733] [b 311-733]");
        add("missing transcript", gff({"CDS 311 733 + 0 Parent=m"}), "m.gene+ [m 311-733]",
            "the parent m is not in the file");
        add("one ID for gene and mRNA",
            gff({"gene 311 733 + . ID=x", "mRNA 311 733 + . ID=x;Parent=x", "CDS 311 733 + 0 Parent=x"}),
            "x_2+ [x 311-733]", "used more than once");
        add("IDs restart on a sequence",
            gff({"gene 1 90 + . ID=g", "mRNA 1 90 + . ID=t;Parent=g", "gene 311 733 + . ID=g",
                 "mRNA 311 733 + . ID=t;Parent=g", "exon 1 90 + . Parent=t", "CDS 311 733 + 0 Parent=t"}),
            "g+ [t 1-90 / ] g_2+ [t_2 311-733]", "renamed t_2");
        add("CDS beside its mRNA",
            gff({"gene 301 740 + . ID=g", "mRNA 301 740 + . ID=t;Parent=g", "exon 301 740 + . Parent=t",
                 "CDS 311 733 + 0 Parent=g"}),
            "g+ [t 301-740 / 311-733]");
        add("two proteins on one mRNA",
            gff({"gene 311 733 + . ID=g", "mRNA 311 733 + . ID=t;Parent=g", "exon 311 733 + . Parent=t",
                 "CDS 311 733 + 0 ID=c1;Parent=t", "CDS 341 733 + 0 ID=c2;Parent=t"}),
            "g+ [t 311-733] [g.t1 311-733 / 341-733]");
        add("a miRNA in its precursor",
            gff({"gene 1 90 + . ID=g", "primary_transcript 1 90 + . ID=p;Parent=g", "miRNA 11 32 + . ID=m;Parent=p"}),
            "g+ [p 1-90 / ] [m 11-32 / ]");
        add("parents in a circle", gff({"mRNA 1 90 + . ID=a;Parent=b", "mRNA 101 190 + . ID=b;Parent=a"}),
            "a.gene+ [a 1-90 / ] b.gene+ [b 101-190 / ]");
        add("unescaped comma", gff({"gene 311 733 + . ID=a,b", "CDS 311 733 + 0 Parent=a,b"}), "a,b+ [a,b.t1 311-733]");
        add("other letter case",
            gff({"GENE 311 733 + . id=g", "Mrna 311 733 + . id=t; parent=g", "cds 311 733 + 0 PARENT=t"}),
            "g+ [t 311-733]");
        add("quoted GFF3", gff({"gene 311 733 + . ID=\"g\"", "CDS 311 733 + 0 Parent=\"g\""}), "g+ [g.t1 311-733]");
        add("GTF from a spreadsheet", gff({R"(CDS 311 733 + 0 "gene_id ""g""; transcript_id ""t"";")"}),
            "g+ [t 311-733]");
        add("GTF with a semicolon in quotes",
            gff({R"(CDS 311 733 + 0 note "a; gene_id b"; gene_id g; transcript_id "t" # why)"}), "g+ [t 311-733]");
        add("GTF from UCSC",
            gff({R"(CDS 311 733 + 0 gene_id "a"; transcript_id "a";)",
                 R"(CDS 341 733 + 0 gene_id "b"; transcript_id "b";)"}),
            "a.gene+ [a 311-733] [b 341-733]");
        add("stop across an intron",
            gff({R"(CDS 311 730 + 0 gene_id "g"; transcript_id "t";)",
                 R"(stop_codon 731 731 + 0 gene_id "g"; transcript_id "t";)",
                 R"(stop_codon 801 802 + 2 gene_id "g"; transcript_id "t";)"}),
            "g+ [t 311-731,801-802]");
        add("UTRs implied by the mRNA", gff({"mRNA 301 740 + . ID=g.t1", "CDS 311 733 + 0 Parent=g.t1"}),
            "g+ [g.t1 301-740 / 311-733]");
        add("a pseudogene stays broken", gff({"pseudogene 311 730 + . ID=g", "CDS 311 730 + 0 Parent=g"}),
            "g+ [g.t1 311-730]");
        add("a sequence named like a MAF line", "a\tx\tgene\t1\t2\t.\t+\t.\tID=g\n>a\nACGT\n", "g+ [g.t1 1-2 / ]");
        add("repeated rows", gff({"gene 311 733 + . ID=g", "CDS 311 733 + 0 Parent=g", "CDS 311 733 + 0 Parent=g"}),
            "g+ [g.t1 311-733]");
        add("ends swapped", gff({"gene 90 1 - . ID=g"}), "g- [g.t1 1-90 / ]", "swapped");
        add("numbers from R", gff({"gene 1 1e+03 + . ID=g"}), "g+ [g.t1 1-1000 / ]");
        add("no strand", gff({"gene 1 90 + . ID=g", "transcript 101 190 . . ID=t"}), "g+ [g.t1 1-90 / ]",
            "t has no strand");
        add("one unknown sequence", gff({"gene 1 90 + . ID=g"}) + "chrUn\tx\tgene\t1\t9\t.\t+\t.\tID=h\n",
            "g+ [g.t1 1-90 / ]", ":2: the genome has no sequence \"chrUn\"");
        add("across the origin",
            gff({"region 1 2264 + . ID=r;Is_circular=true", "gene 1 90 + . ID=g", "gene 2200 2400 + . ID=h"}),
            "g+ [g.t1 1-90 / ]", "h crosses the origin");
        add("non-coding BED12", "chr2 10 90 n 0 - 10 10 0 2 10,20, 0,60,\n", "n.gene- [n 11-20,71-90 / ]");
        add("GenBank without keys", genBank("     CDS             join(1..6,\n                     10..18)"),
            "gene1+ [gene1.t1 1-6,10-18]");
        add("GenBank minus by parts",
            genBank("     CDS             join(complement(25..27),complement(19..24))\n/locus_tag=\"L1\""),
            "L1- [L1.t1 19-27]");
        add("GenBank remote part", genBank("     CDS             join(X1.1:5..9,1..9)"), "",
            "partly in another record");
        add("GenBank origin", genBank("     CDS             join(22..27,1..9)"), "", "crosses the origin");
        add("GenBank wrong translation", genBank("     CDS             1..9\n/gene=\"g\"\n/translation=\"MW\""),
            "g+ [g.t1 1-9]", ":3: g.t1: the /translation differs");
    }

    void structure() {
        QFETCH(std::string, text);
        QFETCH(std::string, expected);
        QFETCH(std::string, warning);
        const Reading reading = readText(text);
        QCOMPARE(outline(reading.annotation.genes), expected);
        VERIFY_CONTAINS(reading.warnings, warning);
        QVERIFY2(warning.empty() == reading.warnings.empty(), reading.warnings.c_str());
    }

    void brokenFilesNameTheLineAndCause() {
        const std::string first = gff({"gene 1 90 + . ID=g"});
        VERIFY_REFUSED(readText(first + gff({"gene 0 90 + . ID=h"})), ":2: position 0");
        VERIFY_REFUSED(readText(first + gff({"gene 90 1 + . ID=h"})), ":2: the start, 90, is after");
        VERIFY_REFUSED(readText(first + gff({"gene 1.200 1.500 + . ID=h"})), ":2: \"1.200\" is not a whole number");
        VERIFY_REFUSED(readText(first + gff({"gene 1 90 fwd . ID=h"})), "not a strand");
        VERIFY_REFUSED(readText(gff({"CDS 311 733 + 0 ID=c;transl_table=99"})), ":1: transl_table \"99\"");
        VERIFY_REFUSED(readText(gff({"CDS 1 90 + 0 t", "stop_codon 91 93 + 0 t", "CDS 311 730 + 0 t",
                                     "stop_codon 731 733 + 0 t"})),
                       "share the ID t");
        const auto exon = [](int start, int number) {
            return "exon " + std::to_string(start) + ' ' + std::to_string(start + 20) +
                   " + . transcript_id \"t\"; exon_number " + std::to_string(number);
        };
        VERIFY_REFUSED(readText(gff({exon(1, 1), exon(101, 2), exon(401, 1), exon(501, 2)})), "share the ID t");
        QCOMPARE(readText(gff({exon(1, 1), exon(101, 1)})).annotation.genes.size(), 1U);
        VERIFY_REFUSED(readText("chr2\t10\t90\tn\t0\t-\t10\t10\t0\t3\t10,20\t0,60\n"), "promises 3 blocks");
        VERIFY_REFUSED(readText(genBank("     CDS             join(1..9")), ":3: \"join(1..9\" is not a location");
        VERIFY_REFUSED(readText(genBank("     CDS             1..90")), "beyond the end");
        VERIFY_REFUSED(readText(genBank("").substr(0, 90)), "truncated");
        VERIFY_REFUSED(readText("LOCUS       p 9 aa\n//\n"), "protein");
    }

    void anyOrderOfRowsGivesTheSameProteins() {
        std::mt19937 random(3);
        for (const char* file :
             {"base/genes.gff3", "gff3-multi-parent/genes.gff3", "gff3-ncbi/genes.gff3", "gtf-plain/genes.gtf",
              "gtf-augustus/genes.gff", "gff2-jgi/genes.gff", "gff-snap/genes.gff", "bed12-plain/genes.bed"}) {
            QStringList lines = QString::fromStdString(contentsOf(dialectPath(file))).split('\n');
            const std::size_t count = readFile(dialectPath(file)).annotation.genes.size();
            for (int trial = 0; trial < 10; ++trial) {
                std::shuffle(lines.begin(), lines.end(), random);
                const Reading reading = readText(lines.join('\n').toStdString());
                QVERIFY2(proteinsOf(sampleGenome(), reading.annotation.genes) == sampleProteins(), file);
                QVERIFY2(reading.annotation.genes.size() == count && reading.warnings.empty(), file);
            }
        }
    }

    void attributesAreKeptAndUnescaped() {
        const Gene gene = readText(gff({"gene 311 733 + . ID=g;Name=a%3Bb;Dbxref=x:1,y:2;Note=one; two;tag=100%"}))
                              .annotation.genes[0];
        QCOMPARE(gene.name, "a;b");
        QCOMPARE(gene.attributes,
                 (Attributes{{"Dbxref", "x:1"}, {"Dbxref", "y:2"}, {"Note", "one; two"}, {"tag", "100%"}}));
        const Reading flat =
            readText(genBank("     gene            1..9\n/gene=\"g\"\n/note=\"says \"\"hi\"\"\n/and more\"\n/pseudo"));
        QCOMPARE(flat.annotation.genes[0].attributes,
                 (Attributes{{"Note", "says \"hi\" /and more"}, {"pseudo", "true"}}));
    }

    void recodedAndPartialProteins() {
        QCOMPARE(onlyProtein(readText(genBank("     CDS             1..18\n/transl_except=(pos:7..9,aa:Sec)"))),
                 "MKUPG");
        QCOMPARE(onlyProtein(readText(genBank("     CDS             1..18\n/transl_table=4"))), "MKWPG");
        QCOMPARE(onlyProtein(readText(genBank("     CDS             1..7\n/transl_except=(pos:7,aa:TERM)"))), "MK");
        QCOMPARE(onlyProtein(readText(genBank("     CDS             1..9\n/transl_table=11", "gtgaaatga"))), "MK");
        QCOMPARE(onlyProtein(readText(genBank("     CDS             <1..>9\n/codon_start=2", "agtgaaagg"))), "VKG");
        QCOMPARE(onlyProtein(readText(genBank("     CDS             join(1..9,9..17)", "atgaaacccggaaataa"))), "MKPRK");
        const Reading gencode =
            readText("s\tx\tCDS\t1\t18\t.\t+\t0\ttranscript_id "
                     "\"t\";\ns\tx\tSelenocysteine\t7\t9\t.\t+\t.\ttranscript_id \"t\";\n>s\nATGAAATGACCCGGGTAA\n");
        QCOMPARE(onlyProtein(gencode), "MKUPG");
    }

    void everySpellingOfALocation() {
        const auto read = [](std::string_view text) {
            const auto location = parseInsdcLocation(text, "self.1");
            return !location ? "none" : spell(location->pieces) + (location->strand == Strand::Minus ? " minus" : "");
        };
        QCOMPARE(read("467"), "467-467");
        QCOMPARE(read("<1..888>"), "1-888");
        QCOMPARE(read("102.110"), "102-110");
        QCOMPARE(read("123^124"), "123-123");
        QCOMPARE(read("(23.45)..one-of(600,603)"), "23-600");
        QCOMPARE(read("complement(order(1..2, self.1:5..6))"), "5-6,1-2 minus");
        QCOMPARE(read("join(complement(5..6),complement(1..2))"), "5-6,1-2 minus");
        for (const char* bad : {"", "9..1", "0..5", "join(1..2))", "1..", "complement(complement("})
            QCOMPARE(read(bad), "none");
    }

    void withoutAGenomeFilesShareOneTableOfNames() {
        const Scratch scratch;
        std::vector<std::string> names;
        Report report;
        const auto first = readGenes(scratch.write("a.gff", gff({"CDS 311 730 + 0 ID=c"})), names, report);
        const auto second = readGenes(dialectPath("gtf-plain/genes.gtf"), names, report);
        QCOMPARE(names, (std::vector<std::string>{"chr2", "chr1"}));
        QCOMPARE(outline(first), "c+ [c.t1 311-730]");
        QCOMPARE(outline({second[0]}), "gC+ [gC.t1 311-733]");
    }
};

QTEST_APPLESS_MAIN(GenesTest)
#include "genes_test.moc"
