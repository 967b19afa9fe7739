#include "app/cli/genome_argument.h"

#include "app/cli/console.h"
#include "core/workflows/export.h"
#include "core/workflows/inputs.h"

#include <fmt/core.h>

namespace gw::cli {

GenomeArgument::GenomeArgument(const std::filesystem::path& path)
    : file(path), project(Project::isProject(path) ? Project::open(path) : nullptr) {
    Report report;
    genome = openGenome(path, report, consoleProgress());
    warnOf(report);
}

Project* GenomeArgument::keeperOf(std::string_view what) const {
    if (!project || !project->readOnly())
        return project.get();
    warn(fmt::format("{} is read-only, so it does not keep {}", file.string(), what));
    return nullptr;
}

std::vector<std::filesystem::path> GenomeArgument::inputsWith(std::vector<std::filesystem::path> others) const {
    if (project)
        std::ranges::copy(importedFiles(*project), std::back_inserter(others));
    others.push_back(file);
    return others;
}

} // namespace gw::cli
