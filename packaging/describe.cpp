// Writes the command line's manual page and bash completions, from the same data as its parser.
//
// usage: genewright-describe PAGE COMPLETIONS

#include "app/cli/program.h"
#include "core/base/version.h"
#include "core/io/output_file.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <ostream>

namespace gw::cli {
namespace {

/// Calls `visit` with each command and the words that lead to it, such as "genewright motif scan".
void forEachCommand(const Command& command, const std::string& words,
                    const std::function<void(const Command&, const std::string&)>& visit) {
    visit(command, words);
    for (const Command& subcommand : command.subcommands)
        forEachCommand(subcommand, words + ' ' + subcommand.name, visit);
}

bool isOption(const Argument& argument) {
    return argument.names.starts_with('-');
}

bool takesValue(const Argument& argument) {
    return !std::holds_alternative<bool*>(argument.target);
}

std::vector<std::string_view> spellings(const Argument& argument) {
    std::vector<std::string_view> all;
    for (std::string_view names = argument.names; !names.empty();)
        all.push_back(takeUntil(names, ','));
    return all;
}

/// Those of --instructions are the building machine's, which need not be the user's.
std::vector<std::string> choicesOf(const Argument& argument) {
    return argument.names == "--instructions" ? std::vector<std::string>() : argument.choices;
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text)
        escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    return escaped;
}

void writeSection(std::ostream& out, const Command& command, const std::string& words) {
    std::string usage = words + " [OPTIONS]";
    for (const Argument& argument : command.arguments) {
        const bool several = std::holds_alternative<std::vector<std::string>*>(argument.target);
        if (const std::string name = argument.names + (several ? "..." : ""); !isOption(argument))
            usage += argument.required ? ' ' + name : " [" + name + ']';
    }
    out << fmt::format(".SS {}\n{}.\n", roff(usage), roff(command.summary));
    for (const Argument& argument : command.arguments) {
        const std::vector<std::string> choices = choicesOf(argument);
        out << fmt::format(".TP\n\\fB{}\\fR{}\n{}.{}{}\n",
                           roff(fmt::format("{}", fmt::join(spellings(argument), ", "))),
                           isOption(argument) && takesValue(argument) ? " \\fIVALUE\\fR" : "", roff(argument.help),
                           choices.empty() ? "" : roff(fmt::format(" One of: {}.", fmt::join(choices, ", "))),
                           isOption(argument) && argument.required ? " Required." : "");
    }
}

void writeManual(std::ostream& out, const Command& program) {
    out << fmt::format(R"(.TH GENEWRIGHT 1 "" "Genewright {}" "User Commands"
.ad l
.SH NAME
genewright \- {}
.SH SYNOPSIS
\fBgenewright\fR \fICOMMAND\fR [\fIOPTIONS\fR] [\fIFILE\fR...]
.br
\fBgenewright\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBgenewright \-\-version\fR
.SH DESCRIPTION
Results go to standard output unless \fB\-o\fR is given; progress, warnings and errors go to standard error.
An output file appears whole or not at all, and never replaces an input.
A file's format is told from its content, and text may be gzipped.
Wherever a genome is asked for, a project (\fINAME.gwp\fR) will do, and keeps the result too.
.SH COMMANDS
)",
                       programVersion(), lowerCase(program.summary));
    forEachCommand(program, program.name, [&](const Command& command, const std::string& words) {
        if (command.subcommands.empty())
            writeSection(out, command, words);
    });
    out << R"(.SH EXIT STATUS
0 when done, 1 for bad input, 2 for bad usage.
.SH SEE ALSO
.BR genewright\-gui (1),
and the manual, which starts at \fIshare/doc/genewright/README.md\fR under the prefix of the installation.
)";
}

void writeCompletions(std::ostream& out, const Command& program) {
    std::vector<std::string> groups;
    std::string cases;
    forEachCommand(program, program.name, [&](const Command& command, const std::string& words) {
        std::vector<std::string_view> offered{"--help"};
        for (const Command& subcommand : command.subcommands)
            offered.push_back(subcommand.name);
        for (const Argument& argument : command.arguments) {
            for (const std::string_view name :
                 isOption(argument) ? spellings(argument) : std::vector<std::string_view>()) {
                offered.push_back(name);
                if (const std::vector<std::string> choices = choicesOf(argument); !choices.empty())
                    cases += fmt::format("    '{}:{}') words='{}' ;;\n", words, name, fmt::join(choices, " "));
            }
        }
        const bool isGroup = !command.subcommands.empty();
        if (isGroup)
            groups.push_back(words);
        cases += fmt::format("    '{}:'*) {}words='{}' ;;\n", words, isGroup ? "" : "[[ $2 == -* ]] && ",
                             fmt::join(offered, " "));
    });
    out << fmt::format(R"(# shellcheck shell=bash
# Bash completion for genewright. Where it offers no word, bash offers files.
_genewright() {{
    local command=genewright words='' word
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case $command in '{}') command+=" $word" ;; esac
    done
    case $command:$3 in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _genewright genewright
)",
                       fmt::join(groups, "' | '"), cases);
}

} // namespace
} // namespace gw::cli

int main(int argc, char** argv) try {
    if (argc != 3)
        throw std::invalid_argument("name the two files to write");
    gw::cli::MachineOptions machine;
    const gw::cli::Command program = gw::cli::programCommand(machine);
    gw::OutputFile page(argv[1]), completions(argv[2]);
    gw::cli::writeManual(page.stream(), program);
    gw::cli::writeCompletions(completions.stream(), program);
    page.commit();
    completions.commit();
} catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 1;
}
