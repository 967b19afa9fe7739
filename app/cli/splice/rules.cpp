#include "app/cli/console.h"
#include "app/cli/splice/figures.h"
#include "app/cli/splice/site_arguments.h"
#include "app/cli/splice/subcommands.h"
#include "core/base/error.h"
#include "core/io/json.h"
#include "core/io/output_file.h"
#include "core/io/text.h"
#include "core/splice/model_file.h"
#include "core/splice/rules/rule_classifiers.h"
#include "core/splice/rules/rule_study.h"
#include "core/splice/rules/rule_text.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

using namespace splice;
using Json = nlohmann::ordered_json;

struct Arguments {
    std::string model;
    std::string method = "kbann";
    SiteArguments sites;
    std::vector<std::string> donors, acceptors, neither;
    int folds = 10;
    bool brief = false;
    bool json = false;
    std::string output;

    [[nodiscard]] bool hasJunctions() const { return !donors.empty() || !acceptors.empty() || !neither.empty(); }
};

Json stagesOf(const RuleStudy& study) {
    Json rows = Json::array();
    for (const RuleVerdict& verdict : study.verdicts) {
        Json row{{"stage", verdict.stage}, {"error", study.error(verdict)}};
        for (std::size_t index = 0; index < study.classSizes.size(); ++index) {
            const std::string name(index == 0 ? "neither" : nameOf(study.kinds[index - 1]));
            row[name + "_recognised"] = verdict.recognised[index];
            row[name + "_error"] =
                static_cast<double>(verdict.wrong[index]) / static_cast<double>(study.classSizes[index]);
        }
        row["agreement"] = verdict.agreement ? Json(*verdict.agreement) : Json();
        rows.push_back(std::move(row));
    }
    return rows;
}

RuleExamples examplesOf(Arguments& arguments, const Method* method, const MethodSettings& settings) {
    if (!arguments.hasJunctions())
        return ruleExamples(*method, arguments.sites.load({&method, 1}, settings).windows, settings);
    if (arguments.sites.given() || arguments.donors.empty() || arguments.acceptors.empty() || arguments.neither.empty())
        throw InputError(
            "--donors, --acceptors and --neither go together; for one kind of site, use --true and --false");
    Report report;
    RuleExamples examples = junctionExamples(*method, pathsOf(arguments.donors), pathsOf(arguments.acceptors),
                                             pathsOf(arguments.neither), settings, report, consoleProgress());
    warnOf(report);
    return examples;
}

/// Fills in `figures` if it learns.
std::string rulesFor(Arguments& arguments, Json& figures) {
    const MethodSettings settings = arguments.sites.settings();
    const bool learns = arguments.sites.given() || arguments.hasJunctions();
    if (!arguments.model.empty()) {
        if (learns)
            throw InputError("give either a model, whose rules are printed, or sites to learn rules from");
        const SpliceModel model = readSpliceModel(arguments.model);
        if (const std::optional<RuleSet> rules = learnedRules(*model.classifier))
            return ruleText(*rules);
        throw InputError(arguments.model,
                         fmt::format("a {} model has no rules; kbann and mlp2ln do", model.method->name));
    }
    if (!learns && arguments.method == "kbann")
        return settings.rules.empty() ? std::string(textbookRules()) : ruleText(startingRules(settings));

    const RuleExamples examples = examplesOf(arguments, &methodNamed(arguments.method), settings);
    const RuleStudy study = (arguments.method == "kbann" ? studyKbann : studyMlp2ln)(examples, arguments.folds,
                                                                                     settings, consoleProgress());
    figures["stages"] = stagesOf(study);
    return ruleText(arguments.brief ? study.briefRules.value_or(study.rules) : study.rules);
}

void printRules(Arguments& arguments) {
    Files inputs{arguments.model};
    for (const std::vector<std::string>& names : {arguments.donors, arguments.acceptors, arguments.neither})
        inputs.insert(inputs.end(), names.begin(), names.end());
    OutputFile output(arguments.output, arguments.sites.inputs(inputs));
    Json figures = Json::object();
    const std::string rules = rulesFor(arguments, figures);
    if (arguments.json) {
        figures["rules"] = rules;
        output.stream() << jsonText(figures);
    } else {
        // As comments, so that the whole can be read back as rules.
        const std::string table = tableText(figures.value("stages", Json::array()));
        for (std::string_view rest = table; !rest.empty();)
            output.stream() << "% " << takeUntil(rest, '\n') << (rest.empty() ? "\n\n" : "\n");
        output.stream() << rules;
    }
    output.commit();
}

} // namespace

Command spliceRulesCommand() {
    const auto arguments = std::make_shared<Arguments>();
    Command command{
        "rules",
        "Refine rules on sites or learn them from nothing, and print them; without sites, print the starting rules",
        {{"MODEL", &arguments->model, "A kbann or mlp2ln model, whose rules to print"},
         {"--method", &arguments->method, "How to learn (default: kbann)", false, {"kbann", "mlp2ln"}},
         {"--donors", &arguments->donors, "To learn both kinds at once: windows of donors"},
         {"--acceptors", &arguments->acceptors, "Windows of acceptors, with the exon's edge in the same place"},
         {"--neither", &arguments->neither, "Windows that are neither"},
         {"--folds", &arguments->folds, "For the errors of what is learned (default: 10)", false, {}, 2},
         {"--brief", &arguments->brief, "Print kbann's M-of-N rules in place of its weighted ones"},
         {"--json", &arguments->json, "Print JSON"},
         {"-o,--output", &arguments->output, "The file to write (default: standard output)"}},
        [arguments] { printRules(*arguments); },
        true};
    arguments->sites.declare(command.arguments);
    return command;
}

} // namespace gw::cli
