#include "app/cli/program.h"

#include "app/cli/subcommands.h"
#include "core/numeric/instruction_set.h"

namespace gw::cli {
namespace {

void addMachineOptions(Command& command, MachineOptions& machine) {
    if (command.threaded) {
        command.arguments.push_back(
            {"--threads", &machine.threads, "Most threads to use (default: all cores)", false, {}, 1});
        command.arguments.push_back({"--instructions", &machine.instructions,
                                     "The vector instructions to use (default: the fastest)", false,
                                     instructionSets()});
    }
    for (Command& subcommand : command.subcommands)
        addMachineOptions(subcommand, machine);
}

} // namespace

Command programCommand(MachineOptions& machine) {
    Command program{.name = "genewright",
                    .summary = "Predict genes, score splice sites, and search for motifs and protein domains",
                    .subcommands = {predictCommand(), trainCommand(), evaluateCommand(), modelsCommand(),
                                    importCommand(), exportCommand(), spliceCommand(), motifCommand(),
                                    profileCommand()}};
    addMachineOptions(program, machine);
    return program;
}

} // namespace gw::cli
