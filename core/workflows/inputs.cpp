#include "core/workflows/inputs.h"

#include "core/base/error.h"
#include "core/io/document.h"

namespace gw {
namespace {

template <class Sequences>
std::vector<Gene> readGenesOn(const std::filesystem::path& path, Sequences& sequences, Report& report,
                              const Progress& progress) {
    ReadContext context({path.string(), report}, sequences);
    const Document document = readDocument(path, report, progress);
    if (!document.annotate)
        context.fail(0, "this file holds sequences, not genes");
    Annotation annotation = document.annotate(context);
    if (annotation.genes.empty() && !annotation.evidence.empty())
        context.fail(0, "this file holds evidence, but no genes");
    return std::move(annotation.genes);
}

} // namespace

std::shared_ptr<const Genome> openGenome(const std::filesystem::path& path, Report& report, const Progress& progress) {
    Document document = readDocument(path, report, progress);
    if (document.sequences.sequences().empty())
        throw InputError(path.string(), "this file holds no sequence; give the genome as FASTA, 2bit, GenBank or EMBL");
    return std::make_shared<MemoryGenome>(std::move(document.sequences));
}

std::vector<Gene> readGenes(const std::filesystem::path& path, const Genome& genome, Report& report,
                            const Progress& progress) {
    return readGenesOn(path, genome, report, progress);
}

std::vector<Gene> readGenes(const std::filesystem::path& path, std::vector<std::string>& sequenceNames, Report& report,
                            const Progress& progress) {
    return readGenesOn(path, sequenceNames, report, progress);
}

} // namespace gw
