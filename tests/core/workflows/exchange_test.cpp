#include "core/annotation/edit.h"
#include "core/annotation/transcript.h"
#include "core/workflows/export.h"
#include "core/workflows/import.h"
#include "core/workflows/inputs.h"
#include "core/workflows/locate.h"
#include "core/workflows/project_models.h"
#include "core/workflows/review.h"
#include "tests/core/workflows/random_edits.h"
#include "tests/support/sample.h"
#include "tests/support/scratch.h"

#include <QProcess>
#include <QStandardPaths>

#include <fstream>
#include <regex>
#include <sstream>

using namespace gw;
using namespace gw::test;
namespace fs = std::filesystem;

namespace {

std::shared_ptr<Project> projectOf(const Scratch& scratch, const std::string& genes = "base/genes.gff3") {
    importFiles(scratch / "p.gwp", {dialectPath(genes), dialectPath(genes).replace_filename("genome.fa")});
    return Project::open(scratch / "p.gwp");
}

std::vector<Gene> genesIn(const Project& project, GeneSetId set) {
    return collectGenes(project, {.set = set, .includeRejected = true});
}

std::string exported(const Project& project, GeneSetId set, const std::string& format) {
    std::ostringstream out;
    exportGenes(project, {.format = format, .set = set, .includeRejected = true}, out);
    return out.str();
}

/// Without what a format cannot keep. GenBank has no source column or exon rows. In GFF3 an ID names one feature, so
/// a row that isoforms shared gets a numbered ID once they have been edited apart.
std::vector<Gene> keptBy(const std::string& format, std::vector<Gene> genes) {
    const auto unnumber = [](Attributes& attributes) {
        static const std::regex number("_[0-9]+$");
        setAttribute(attributes, "ID", std::regex_replace(std::string(attribute(attributes, "ID")), number, ""));
    };
    for (Gene& gene : genes) {
        gene.source = format == "genbank" ? "" : gene.source;
        for (Transcript& transcript : gene.transcripts) {
            if (format == "genbank")
                transcript.parts.clear();
            if (format != "gff3")
                continue;
            unnumber(transcript.cdsAttributes);
            for (Part& part : transcript.parts)
                unnumber(part.attributes);
        }
    }
    return genes;
}

/// Empty when the set, written in each format and imported again, is the same; otherwise the file at fault.
std::string roundTripFault(Project& project, GeneSetId set, const Scratch& scratch) {
    const std::vector<Gene> genes = genesIn(project, set);
    for (const std::string format : {"gff3", "gtf", "genbank"}) {
        const std::string text = exported(project, set, format);
        const ImportResult result = importFiles(project, {scratch.write("out", text)});
        const std::vector<Gene> again = genesIn(project, result.geneSets.at(0));
        const bool same = keptBy(format, again) == keptBy(format, genes);
        if (!result.report.empty())
            return format + ' ' + result.report[0].message;
        if (!same || exported(project, result.geneSets[0], format) != text)
            return format + '\n' + text + "\nbecame\n" + exported(project, result.geneSets[0], format);
    }
    return {};
}

/// Each /translation of a GenBank or EMBL file, by the line of its CDS.
std::map<std::int64_t, std::string> statedTranslations(const fs::path& file) {
    std::map<std::int64_t, std::string> translations;
    std::ifstream lines(file);
    std::int64_t number = 1, cds = 0;
    bool inside = false;
    for (std::string line; std::getline(lines, line); ++number) {
        cds = line.find("   CDS    ") == 2 ? number : cds;
        const bool begins = line.find("/translation=") == 21;
        if (begins || inside) {
            std::copy_if(line.begin() + 21, line.end(), std::back_inserter(translations[cds]), isupper);
            inside = !line.ends_with('"');
        }
    }
    return translations;
}

/// What a program prints; nothing if it fails.
std::optional<std::string> outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished() || process.exitCode() != 0) {
        qWarning() << process.readAllStandardError();
        return std::nullopt;
    }
    return process.readAllStandardOutput().toStdString();
}

} // namespace

class ExchangeTest : public QObject {
    Q_OBJECT
private slots:
    void dialect_data() {
        QTest::addColumn<QStringList>("row");
        const QStringList lines = QString::fromStdString(contentsOf(dialectPath("INDEX.tsv"))).trimmed().split('\n');
        for (const QString& line : lines.mid(1))
            QTest::newRow(qPrintable(line.section('\t', 0, 0))) << line.split('\t');
    }

    void dialect() {
        static const std::map<std::string, std::string> causes{
            {"bad-beyond-contig-end", "genes.gff3:38: gD.t1 ends at 1911, beyond the end of chr2 (length 1851)"},
            {"bad-fasta-duplicate-name", "genome.fa:100: duplicate sequence name \"chr2\""},
            {"bad-fasta-protein", "genome.fa:2: chr1 holds protein"},
            {"bad-fasta-truncated-gzip", "genome.fa.gz: the gzip file is truncated"},
            {"bad-genbank-no-sequence", ".gb:1: the record chr1 has no sequence"},
            {"bad-gff3-truncated", "genes.gff3:44: the row has too few columns"},
            {"bad-names-unrelated", "genes.gff3: no sequence name matches"}};
        QFETCH(QStringList, row);
        const std::string form = row[0].toStdString();
        const std::vector files{dialectPath(form) / row[2].toStdString(), dialectPath(form) / row[1].toStdString()};
        const Scratch scratch;
        if (row[3] == "refuse") {
            VERIFY_REFUSED(importFiles(scratch / "p.gwp", files), causes.at(form));
            QVERIFY(scratch.fileNames().empty());
            return;
        }
        const ImportResult result = importFiles(scratch / "p.gwp", files);
        const auto project = Project::open(scratch / "p.gwp");
        const std::vector<Gene> genes = genesIn(*project, result.geneSets.at(0));
        QCOMPARE(proteinsOf(*project->genome(), genes), sampleProteins());
        QCOMPARE(std::ranges::count_if(genes, isCoding), form == "genbank-augustus-training" ? 5 : 4);
        QCOMPARE(!result.report.empty(), row[3] == "same+warn");
        QCOMPARE(project->report(), result.report);
        const std::string fault = roundTripFault(*project, result.geneSets[0], scratch);
        QVERIFY2(fault.empty(), fault.c_str());
    }

    void aRefusedOrCancelledImportChangesNothing() {
        const Scratch scratch;
        projectOf(scratch);
        const fs::path path = scratch / "p.gwp", good = dialectPath("gtf-plain/genes.gtf");
        const std::string before = contentsOf(path);
        VERIFY_REFUSED(importFiles(path, {good, dialectPath("bad-gff3-truncated/genes.gff3")}), "too few columns");
        VERIFY_REFUSED(importFiles(path, {scratch.write("other.fa", ">chr1\nACGT\n")}),
                       "a different sequence is already named");
        VERIFY_REFUSED(importFiles(path, {scratch.write("none.gff", "##gff-version 3\n")}), "holds no genes");
        VERIFY_REFUSED(importFiles(path, {path}), "this is a project");
        VERIFY_REFUSED(importFiles(scratch / "other.fa", {good}), "name the project first");
        VERIFY_REFUSED(importFiles(scratch / "new.gwp", {good}), "import the genome first");
        std::stop_source stop;
        const Progress stopping([&](std::string_view, double) { stop.request_stop(); }, stop.get_token());
        QVERIFY_THROWS_EXCEPTION(Cancelled, importFiles(path, {good}, stopping));
        QVERIFY(contentsOf(path) == before);
    }

    void editsUndoneRestoreTheProjectAndExportsComeBack() {
        for (unsigned seed = 0; seed < 16; ++seed) {
            std::mt19937 random(seed);
            const Scratch scratch;
            auto project = projectOf(scratch, std::array{"gff3-ncbi", "gff3-partial-5prime", "gff3-transl-except",
                                                         "gff3-multi-parent"}[seed % 4] +
                                                  std::string("/genes.gff3"));
            const GeneSetId set = project->addGeneSet("Curated", GeneSetRole::Curated, {}, genesIn(*project, 1));
            std::vector<std::vector<StoredGene>> states{project->genes(set)};
            for (int step = 0; step < 40; ++step) {
                editAtRandom(*project, set, random);
                states.push_back(project->genes(set));
            }
            const std::string fault = roundTripFault(*project, set, scratch),
                              label = "seed " + std::to_string(seed) + ' ';

            QVERIFY2(fault.empty(), (label + fault).c_str());
            project.reset();
            project = Project::open(scratch / "p.gwp");
            for (auto state = states.rbegin() + 1; state != states.rend(); ++state)
                QVERIFY2(project->undo() && project->genes(set) == *state, label.c_str());
            QVERIFY(!project->undo());
            while (project->redo()) {
            }
            QVERIFY2(project->genes(set) == states.back(), label.c_str());
        }
    }

    void posteriorsAndPartialEndsComeBack() {
        const Scratch scratch;
        const auto project = projectOf(scratch);
        Gene gene = sampleGenes()[3];
        gene.transcripts[0].posterior = 0.125F;
        gene.transcripts[0].cdsPosteriors = {0.25F, 0.5F, 1};
        gene.transcripts[0].lacksStart = true;
        const GeneSetId set = project->addGeneSet("Predicted", GeneSetRole::Predicted, {}, {&gene, 1});
        Report report;
        for (const char* format : {"gff3", "gtf"})
            QCOMPARE(readGenes(scratch.write("out", exported(*project, set, format)), sampleGenome(), report),
                     std::vector{gene});
        VERIFY_CONTAINS(exported(*project, set, "gff3"),
                        "1781\t1911\t1\t-\t0\tID=gD.t1.cds;Parent=gD.t1;partial=true;end_range=1911,.\n");
        VERIFY_CONTAINS(exported(*project, set, "tbl"),
                        ">Feature chr2\n<1911\t1214\tgene\n\t\t\tgene\tgD\n\t\t\tlocus_tag\tgD\n"
                        "<1911\t1781\tmRNA\n1666\t1498\n1366\t1214\n");
        QCOMPARE(readGenes(scratch / "p.gwp", sampleGenome(), report), sampleGenes());
    }

    void tablesAndSequencesMatchTheSample() {
        const Scratch scratch;
        const auto project = projectOf(scratch);
        QCOMPARE(std::regex_replace(exported(*project, 1, "bed"), std::regex(",([\t\n])"), "$1"),
                 contentsOf(dialectPath("bed12-plain/genes.bed")));
        QCOMPARE(std::regex_replace(exported(*project, 1, "proteins"), std::regex(" gene=.*"), ""),
                 contentsOf(dialectPath("base/proteins.faa")));
        VERIFY_CONTAINS(exported(*project, 1, "cds"),
                        ">gC.t1 gene=gC\n" + sampleGenome().letters({1, {310, 370}}) + '\n');

        Gene gene = sampleGenes()[2];
        gene.name = "@SUM(1)\n>x";
        gene.transcripts[0].id = "=1+1\tx";
        const GeneSetId set = project->addGeneSet("Text", GeneSetRole::Curated, {}, {&gene, 1});
        VERIFY_CONTAINS(exported(*project, set, "bed"), "\t'=1+1_x\t");
        VERIFY_CONTAINS(exported(*project, set, "tbl"), "\tgene\t'@SUM(1) >x\n");
        VERIFY_CONTAINS(exported(*project, set, "proteins"), ">=1+1_x gene=gC name=@SUM(1)_>x\n");
    }

    void peersAcceptOurExports() {
        if (QStandardPaths::findExecutable("gt").isEmpty() || QStandardPaths::findExecutable("gffread").isEmpty())
            QSKIP("needs the packages genometools and gffread");
        const Scratch scratch;
        const auto project = projectOf(scratch, "gff3-multi-parent/genes.gff3");
        const fs::path fasta = scratch.write("genome.fa", contentsOf(dialectPath("base/genome.fa")));
        for (const char* format : {"gff3", "gtf", "bed"}) {
            const fs::path file = scratch.write(std::string("out.") + format, exported(*project, 1, format));
            std::string proteins = outputOf("gffread", {"-y", "-", "-g", fasta.c_str(), file.c_str()}).value_or("");
            std::erase(proteins, '\n');
            for (const std::string& expected : sampleProteins())
                VERIFY_CONTAINS(proteins, expected);
        }
        std::mt19937 random(7);
        const GeneSetId set = project->addGeneSet("Curated", GeneSetRole::Curated, {}, genesIn(*project, 1));
        for (int step = 0; step < 200; ++step)
            if (editAtRandom(*project, set, random); step % 20 == 0)
                QVERIFY(outputOf(
                    "gt", {"gff3validator", scratch.write("out.gff3", exported(*project, set, "gff3")).c_str()}));
    }

    void realEntriesGiveTheirOwnTranslations() {
        const fs::path root = "/usr/share/EMBOSS/test";
        if (!fs::exists(root))
            QSKIP("needs the package emboss-test");
        std::size_t matched = 0, excepted = 0;
        for (const char* folder : {"genbank", "embl"}) {
            for (const fs::directory_entry& listed : fs::directory_iterator(root / folder)) {
                const fs::path& file = listed.path();
                const bool isFlat = file.extension() == ".dat" ||
                                    (file.extension() == ".seq" && file.stem().string().starts_with("gb"));
                if (!isFlat || file.stem() == "condiv") // That one has no bases.
                    continue;
                const Scratch scratch;
                const ImportResult result = importFiles(scratch / "p.gwp", {file});
                const auto project = Project::open(scratch / "p.gwp");
                const auto ours = proteinsOf(*project->genome(),
                                             result.geneSets.empty() ? std::vector<Gene>() : genesIn(*project, 1));
                for (const auto& [line, translation] : statedTranslations(file)) {
                    const bool same = std::ranges::binary_search(ours, translation);
                    QVERIFY2(same || std::ranges::count(result.report, line, &Problem::line) == 1,
                             (file.string() + ':' + std::to_string(line)).c_str());
                    ++(same ? matched : excepted);
                }
            }
        }
        qInfo() << matched << "translations match;" << excepted << "are excepted in the report";
        QVERIFY(matched > 300 && excepted < 20);
    }

    void theCorrectedSetReplacesWhatWasCurated() {
        const Scratch scratch;
        const auto project = projectOf(scratch);
        std::vector<Gene> curated{deleteIsoform(sampleGenes()[1], 0), sampleGenes()[2]};
        curated[1].status = ReviewStatus::Rejected;
        const GeneSetId set = project->addGeneSet("Curated", GeneSetRole::Curated, {}, curated);
        QCOMPARE(collectGenes(*project, {.set = set, .base = 1}),
                 (std::vector{sampleGenes()[0], curated[0], sampleGenes()[3]}));
        QCOMPARE(chooseGeneSet(*project).id, set);
        QCOMPARE(chooseGeneSet(*project, "GENES").id, 1);
        VERIFY_REFUSED(chooseGeneSet(*project, "x"), "only \"genes\", \"Curated\"");
        QCOMPARE(locate(*project, "gc.T1"), sampleGenes()[2].locus());
    }

    void modelsAreKeptUnderFreeNames() {
        const Scratch scratch;
        const auto project = projectOf(scratch);
        GeneModel model = *loadModel("fly");
        model.card.description = "mine";
        QCOMPARE(storeModel(*project, model), "fly_2");
        QCOMPARE(storeModel(*project, model), "fly_3");
        QCOMPARE(projectModels(*project).at(1).name, "fly_3");
        QCOMPARE(loadModel(*project, "fly_2")->card.description, "mine");
        QVERIFY(loadModel(*project, "fly")->card.description != "mine");
    }

    void theQueuePutsFaultsAndDoubtFirst() {
        const Scratch scratch;
        const auto project = projectOf(scratch);
        std::vector<Gene> genes = sampleGenes();
        genes[0] = setStart(sampleGenome(), genes[0], 0, 532);
        genes[2] = moveEdge(sampleGenome(), genes[2], 0, 0, Side::Right, 732);
        for (std::size_t index = 0; index < genes.size(); ++index)
            genes[index].transcripts[0].posterior = std::array{0.5F, 0.9F, 0.99F, 0.2F}[index];
        genes[3].transcripts[0].cdsPosteriors = {0.3F, 1, 1};
        const GeneSetId set = project->addGeneSet("Predicted", GeneSetRole::Predicted, {}, genes);
        const auto reasons = [&](std::optional<GeneSetId> reference) {
            std::string text;
            for (const ReviewItem& item : reviewQueue(*project, set, reference))
                text += item.gene.label + ' ' + item.reason.substr(0, 21) + ';';
            return text;
        };
        QCOMPARE(
            reasons(1),
            "gC Out of frame: 422 cod;gD Matches the reference;gA Start differs from th;gB Matches the reference;");
        importFiles(*project, {scratch.write("SJ.out.tab", "chr1 650 780 1 1 0 9 0 30\n")});
        QCOMPARE(
            reasons({}),
            "gC Out of frame: 422 cod;gD Exon 3 is uncertain (;gA No RNA-seq for intron;gB No spliced reads in t;");
        QCOMPARE(compareGeneSets(*project, 1, set).differences.size(), 2);
    }
};

QTEST_GUILESS_MAIN(ExchangeTest)
#include "exchange_test.moc"
