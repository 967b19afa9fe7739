#include "app/cli/program.h"
#include "core/base/parallel.h"
#include "core/base/version.h"
#include "core/numeric/instruction_set.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <limits>
#include <type_traits>

namespace gw::cli {
namespace {

constexpr int badInput = 1;
constexpr int badUsage = 2;

void declare(CLI::App& parser, const Argument& argument) {
    CLI::Option* option = std::visit(
        [&]<class T>(T* target) {
            if constexpr (std::is_same_v<T, bool>)
                return parser.add_flag(argument.names, *target, argument.help);
            else
                return parser.add_option(argument.names, *target, argument.help);
        },
        argument.target);
    option->required(argument.required);
    if (option->nonpositional()) // Else a list would swallow the positional arguments after it.
        option->allow_extra_args(false);
    if (!argument.choices.empty())
        option->check(CLI::IsMember(argument.choices));
    if (argument.minimum) {
        const auto check = [least = *argument.minimum](const std::string& text) {
            return std::strtod(text.c_str(), nullptr) >= least ? "" : fmt::format("must be {} or more", least);
        };
        option->check(check);
    }
}

/// Parsing sets `chosen` to the command that was named.
void declare(CLI::App& parent, const std::vector<Command>& commands, const Command*& chosen) {
    parent.require_subcommand(1);
    for (const Command& command : commands) {
        CLI::App& parser = *parent.add_subcommand(command.name, command.summary);
        for (const Argument& argument : command.arguments)
            declare(parser, argument);

        if (command.subcommands.empty())
            parser.callback([&] { chosen = &command; });
        else
            declare(parser, command.subcommands, chosen);
    }
}

int run(int argc, char** argv) {
    MachineOptions machine;
    const Command root = programCommand(machine);
    CLI::App program(root.summary, root.name);
    program.set_version_flag("--version", fmt::format("genewright {}", programVersion()));

    const Command* chosen = nullptr;
    declare(program, root.subcommands, chosen);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        fmt::print(stderr, "error: {}\nRun with --help to see the usage.\n", error.what());
        return badUsage;
    }

    const ThreadLimit limit(machine.threads);
    if (!machine.instructions.empty())
        useInstructionSet(machine.instructions);
    chosen->run();
    return 0;
}

} // namespace
} // namespace gw::cli

int main(int argc, char** argv) {
    try {
        return gw::cli::run(argc, argv);
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", error.what());
        return gw::cli::badInput;
    }
}
