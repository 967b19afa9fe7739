#include "core/workflows/import.h"
#include "app/cli/console.h"
#include "app/cli/subcommands.h"
#include "core/io/locus_text.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

struct Arguments {
    std::string project;
    std::vector<std::string> files;
    bool allWarnings = false;
};

void importInto(const Arguments& arguments) {
    const ImportResult result =
        importFiles(arguments.project, {arguments.files.begin(), arguments.files.end()}, consoleProgress());
    if (arguments.allWarnings)
        std::ranges::for_each(reportLines(result.report, SIZE_MAX), warn);
    else
        warnOf(result.report);

    const auto project = Project::open(arguments.project, Project::Access::ReadOnly);
    if (result.sequenceCount > 0)
        say(fmt::format("Added {}", counted(static_cast<std::int64_t>(result.sequenceCount), "sequence")));
    for (const GeneSetInfo& set : project->geneSets())
        if (std::ranges::count(result.geneSets, set.id) > 0)
            say(fmt::format("Added the gene set \"{}\", with {}", set.name, counted(set.geneCount, "gene")));
    for (const TrackInfo& track : project->tracks())
        if (std::ranges::count(result.tracks, track.id) > 0)
            say(fmt::format("Added the track \"{}\"", track.name));
}

} // namespace

Command importCommand() {
    const auto arguments = std::make_shared<Arguments>();
    return {"import",
            "Add a genome, genes and evidence to a project, making it if need be",
            {{"PROJECT", &arguments->project, "The project file, NAME.gwp", true},
             {"FILE", &arguments->files, "Files of any supported format, in any order", true},
             {"--all-warnings", &arguments->allWarnings, "List every repair, not only the first five of each kind"}},
            [arguments] { importInto(*arguments); },
            true};
}

} // namespace gw::cli
