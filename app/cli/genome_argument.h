#pragma once

#include "core/project/project.h"

namespace gw::cli {

/// What GENOME names: a file of sequences, or a project, which then keeps the command's result too.
struct GenomeArgument {
    /// Prints the reader's warnings.
    explicit GenomeArgument(const std::filesystem::path& path);

    /// The project, if there is one that can be written. Warns that `what` is not kept in one that cannot.
    [[nodiscard]] Project* keeperOf(std::string_view what) const;
    /// The files that an output must not replace: `others`, and those that the genome came from.
    [[nodiscard]] std::vector<std::filesystem::path> inputsWith(std::vector<std::filesystem::path> others) const;

    std::filesystem::path file;
    std::shared_ptr<Project> project;
    std::shared_ptr<const Genome> genome;
};

} // namespace gw::cli
