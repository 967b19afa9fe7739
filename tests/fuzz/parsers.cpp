#include "tests/fuzz/parsers.h"

#include "core/genes/model_file.h"
#include "core/io/document.h"
#include "core/io/gene_writers.h"
#include "core/io/locus_text.h"
#include "core/io/newick.h"
#include "core/io/sealed_file.h"
#include "core/io/text.h"
#include "core/motif/background_file.h"
#include "core/motif/matrix_file.h"
#include "core/profile/build/builder.h"
#include "core/profile/hmmer_file.h"
#include "core/profile/proteins.h"
#include "core/project/codec.h"
#include "core/splice/model_file.h"
#include "core/splice/rules/rule_text.h"
#include "core/splice/window_file.h"
#include "core/workflows/teaching/hgvs.h"
#include "core/workflows/teaching/lesson.h"
#include "tests/support/paths.h"
#include "tests/support/sample.h"

#include <sys/mman.h>
#include <unistd.h>

#include <map>
#include <sstream>

namespace gw::test {
namespace {

/// Holds the bytes until the next call.
std::filesystem::path asFile(std::string_view bytes) {
    static const int file = ::memfd_create("input", 0);
    if (::ftruncate(file, 0) != 0 || ::pwrite(file, bytes.data(), bytes.size(), 0) < 0)
        std::abort();
    return "/proc/self/fd/" + std::to_string(file);
}

/// With a right checksum, which would otherwise turn every input away.
std::string resealed(const SealedFormat& format, std::string_view bytes) {
    const std::string_view header = takeUntil(bytes, '\n');
    return format.seal({header, bytes});
}

/// The formats that are told apart by content. The seeds decide which of them is fuzzed.
void document(std::string_view bytes) {
    if (bytes.starts_with("BAM") || bytes.starts_with("CRAM")) // htslib reserves whatever a header asks for.
        return;
    Report report;
    const Document document = readDocument(asFile(bytes), report);
    if (!document.annotate)
        return;
    const Genome& genome = document.sequences.sequences().empty() ? sampleGenome() : document.sequences;
    ReadContext context({"input", report}, genome);
    const Annotation annotation = document.annotate(context);
    std::ostringstream out;
    for (const auto write : {writeGff3, writeGtf, writeBed12, writeGenBank, writeFeatureTable, writeProteins})
        if (!annotation.genes.empty())
            write(out, genome, annotation.genes);
}

void locus(std::string_view bytes) {
    parseLocus(bytes, sampleGenome(), 0);
}

void newick(std::string_view bytes) {
    readNewick(asFile(bytes));
}

void matrices(std::string_view bytes) {
    Report report;
    const std::vector<motif::Matrix> read = motif::readMatrices(asFile(bytes), report);
    std::ostringstream out;
    motif::writeJaspar(out, read);
    out << motif::consensus(read.front()) << motif::information(read.front());
}

void background(std::string_view bytes) {
    Report report;
    std::ostringstream out;
    motif::writeBackground(out, motif::readBackground(asFile(bytes), report));
}

void windows(std::string_view bytes) {
    Report report;
    if (bytes.starts_with('~'))
        splice::parsePasted(bytes.substr(1), report);
    else
        splice::findSite(splice::readWindows(std::array{asFile(bytes)}, report));
}

void rules(std::string_view bytes) {
    Report report;
    splice::ruleText(splice::parseRules(bytes, "input", report));
}

void profiles(std::string_view bytes) {
    Report report;
    for (const profile::Profile& read : profile::readProfiles(asFile(bytes), report))
        profile::profileText(read);
}

void alignments(std::string_view bytes) {
    Report report;
    profile::readAlignments(asFile(bytes), report, [](const profile::Alignment& alignment) {
        const profile::ProfileDraft draft(alignment, {.effective = profile::EffectiveCount::All});
    });
}

void proteins(std::string_view bytes) {
    Report report;
    profile::readProteins(asFile(bytes), report);
}

void prior(std::string_view bytes) {
    profile::parsePrior(bytes);
    profile::priorText(profile::readPrior(asFile(bytes)));
}

void lesson(std::string_view bytes) {
    static const Glossary glossary = parseGlossary(readLessonText(sourcePath("resources/lessons/glossary.txt")), "");
    for (const LessonStep& step : parseLesson(bytes, "input", glossary).steps)
        for (const LessonLine& line : step.lines)
            styledRuns(line.value);
}

void variants(std::string_view bytes) {
    const Gene& gene = sampleGenes()[bytes.ends_with(' ') ? 1 : 0]; // One on each strand.
    formatVariants(parseVariants(bytes, sampleGenome(), gene, 0), sampleGenome(), gene, 0);
}

void geneModel(std::string_view bytes) {
    parseModel(resealed({"model", 2}, bytes), "input");
}

void spliceModel(std::string_view bytes) {
    const splice::SpliceModel model = splice::parseSpliceModel(resealed({"splice model", 1}, bytes), "input");
    const std::vector<Base> window(model.flanks.width(), baseG);
    std::array<float, 1> score{};
    model.classifier->score(std::array{window.data()}, score);
}

void blob(std::string_view bytes) {
    static const Connection project(sourcePath("tests/data/projects/format-1.gwp"), "input",
                                    Connection::Mode::Immutable);
    const std::string stored = sealed(std::string(bytes));
    if (bytes.size() % 8 == 0)
        decode<std::vector<GeneChange>>(stored, project);
    else
        decode<Gene>(stored, project);
}

} // namespace

const FuzzedParser& fuzzedParser(std::string_view name) {
    static const std::map<std::string_view, FuzzedParser> parsers{{"fasta", document},
                                                                  {"twobit", document},
                                                                  {"gff", document},
                                                                  {"bed", document},
                                                                  {"insdc", document},
                                                                  {"wig", document},
                                                                  {"bigwig", document},
                                                                  {"maf", document},
                                                                  {"psl", document},
                                                                  {"locus", locus},
                                                                  {"newick", newick},
                                                                  {"matrices", matrices},
                                                                  {"background", background},
                                                                  {"windows", windows},
                                                                  {"rules", rules},
                                                                  {"profiles", profiles},
                                                                  {"alignments", alignments},
                                                                  {"proteins", proteins},
                                                                  {"prior", prior},
                                                                  {"lesson", lesson},
                                                                  {"variants", variants},
                                                                  {"gene-model", geneModel},
                                                                  {"splice-model", spliceModel},
                                                                  {"blob", blob}};
    return parsers.at(name);
}

} // namespace gw::test
