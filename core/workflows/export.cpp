#include "core/workflows/export.h"

#include "core/annotation/identity.h"
#include "core/annotation/stand_ins.h"
#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/io/gene_writers.h"
#include "core/io/text.h"
#include "core/workflows/thresholds.h"

#include <fmt/format.h>

namespace gw {
namespace {

constexpr ExportFormat formats[] = {
    {"gff3", "GFF3", "gff3", writeGff3},
    {"gtf", "GTF", "gtf", writeGtf},
    {"bed", "BED12", "bed", writeBed12},
    {"genbank", "GenBank", "gb", writeGenBank},
    {"tbl", "NCBI feature table", "tbl", writeFeatureTable},
    {"cds", "Coding sequences", "fna", writeCodingSequences},
    {"proteins", "Proteins", "faa", writeProteins},
};

std::vector<Gene> genesOf(const Project& project, GeneSetId set, bool applyThreshold) {
    const double least = applyThreshold ? savedThreshold(project, geneThresholdKey(set)).value_or(0) : 0;
    std::vector<Gene> genes;
    for (StoredGene& stored : project.genes(set))
        if (posterior(stored.gene).value_or(1) >= least)
            genes.push_back(std::move(stored.gene));
    return genes;
}

void removeReplaced(std::vector<Gene>& base, const std::vector<Gene>& replacements) {
    std::vector<const Gene*> genes;
    for (const Gene& gene : replacements)
        genes.push_back(&gene);
    const StandIns standIns(genes);
    std::erase_if(base, [&](const Gene& old) { return standIns.replace(old); });
}

} // namespace

std::span<const ExportFormat> exportFormats() {
    return formats;
}

GeneSetInfo chooseGeneSet(const Project& project, std::string_view name) {
    const std::vector<GeneSetInfo> sets = project.geneSets();
    if (sets.empty())
        throw InputError(project.path().string(), "the project has no genes; import or predict some first");
    const auto newest = [&](auto suits) { return std::find_if(sets.rbegin(), sets.rend(), suits); };
    if (name.empty()) {
        auto found =
            newest([](const GeneSetInfo& set) { return set.role == GeneSetRole::Curated && set.geneCount > 0; });
        found = found != sets.rend() ? found : newest([](const GeneSetInfo& set) { return set.geneCount > 0; });
        return found != sets.rend() ? *found : sets.back();
    }
    for (const auto& found : {newest([&](const GeneSetInfo& set) { return set.name == name; }),
                              newest([&](const GeneSetInfo& set) { return equalsIgnoringCase(set.name, name); })})
        if (found != sets.rend())
            return *found;
    std::vector<std::string> names;
    for (const GeneSetInfo& set : sets)
        names.push_back(excerpt(set.name));
    throw InputError(project.path().string(),
                     fmt::format("there is no gene set {}, only {}", excerpt(name), fmt::join(names, ", ")));
}

std::optional<double> exportThreshold(const Project& project, const ExportOptions& options) {
    const std::optional<double> ofBase =
        options.base ? savedThreshold(project, geneThresholdKey(*options.base)) : std::nullopt;
    return ofBase ? ofBase : savedThreshold(project, geneThresholdKey(options.set));
}

std::vector<std::filesystem::path> importedFiles(const Project& project) {
    std::vector<std::filesystem::path> files;
    for (const GeneSetInfo& set : project.geneSets())
        if (set.role == GeneSetRole::Reference)
            files.push_back(project.path().parent_path() / set.provenance.source);
    for (const TrackInfo& track : project.tracks())
        files.push_back(track.source);
    return files;
}

std::vector<Gene> collectGenes(const Project& project, const ExportOptions& options) {
    std::vector<Gene> genes = genesOf(project, options.set, options.applyThreshold);
    if (options.base && options.base != options.set) {
        std::vector<Gene> base = genesOf(project, *options.base, options.applyThreshold);
        removeReplaced(base, genes);
        std::ranges::move(base, std::back_inserter(genes));
    }
    if (!options.includeRejected)
        std::erase_if(genes, [](const Gene& gene) { return gene.status == ReviewStatus::Rejected; });
    IdPool ids;
    for (Gene& gene : genes)
        ids.claimAll(gene);
    sortByPosition(genes);
    return genes;
}

std::size_t exportGenes(const Project& project, const ExportOptions& options, std::ostream& out) {
    const auto* format = std::ranges::find(formats, options.format, &ExportFormat::name);
    if (format == std::end(formats))
        throw InputError(fmt::format("{} is not a format for export", excerpt(options.format)));
    const std::vector<Gene> genes = collectGenes(project, options);
    format->write(out, *project.genome(), genes);
    return genes.size();
}

} // namespace gw
