#include "core/workflows/inputs.h"

#include "core/base/error.h"
#include "core/io/document.h"
#include "core/workflows/export.h"

namespace gw {
namespace {

/// The newest reference set with the curator's corrections; predictions only where there is nothing else.
ExportOptions knownGenes(const Project& project) {
    const GeneSetInfo chosen = chooseGeneSet(project);
    std::optional<GeneSetId> reference;
    for (const GeneSetInfo& set : project.geneSets())
        reference = set.role == GeneSetRole::Reference ? set.id : reference;
    return {.set = chosen.role == GeneSetRole::Curated ? chosen.id : reference.value_or(chosen.id), .base = reference};
}

std::vector<Gene> readProjectGenes(const std::filesystem::path& path, ReadContext& context) {
    const auto project = Project::open(path, Project::Access::ReadOnly);
    const auto genome = project->genome();
    std::vector<Gene> genes;
    for (Gene& gene : collectGenes(*project, context.genome() ? knownGenes(*project)
                                                              : ExportOptions{.set = chooseGeneSet(*project).id})) {
        const SequenceInfo& own = genome->info(gene.sequence);
        if (const auto sequence = context.sequence(own.name, 0)) {
            context.requireLength(*sequence, own.length, 0);
            gene.sequence = *sequence;
            genes.push_back(std::move(gene));
        }
    }
    context.requireSomeSequence();
    sortByPosition(genes);
    return genes;
}

template <class Sequences>
std::vector<Gene> readGenesOn(const std::filesystem::path& path, Sequences& sequences, Report& report,
                              const Progress& progress) {
    ReadContext context({path.string(), report}, sequences);
    if (Project::isProject(path))
        return readProjectGenes(path, context);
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
    const std::shared_ptr<const Genome> genome =
        Project::isProject(path) ? Project::open(path, Project::Access::ReadOnly)->genome()
                                 : std::make_shared<MemoryGenome>(readDocument(path, report, progress).sequences);
    if (genome->sequences().empty())
        throw InputError(path.string(), "this file holds no sequence; give the genome as FASTA, 2bit, GenBank or EMBL");
    return genome;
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
