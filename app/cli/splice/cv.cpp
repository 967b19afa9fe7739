#include "app/cli/console.h"
#include "app/cli/splice/figures.h"
#include "app/cli/splice/site_arguments.h"
#include "app/cli/splice/subcommands.h"
#include "core/base/error.h"
#include "core/io/json.h"
#include "core/io/output_file.h"
#include "core/io/text.h"
#include "core/splice/cross_validation.h"
#include "core/splice/similarity.h"
#include "core/splice/studies.h"

#include <numeric>

namespace gw::cli {
namespace {

using namespace splice;
using Json = nlohmann::ordered_json;

struct Arguments {
    std::vector<std::string> methods;
    SiteArguments sites;
    std::vector<std::string> testTrue, testFalse;
    int folds = 10;
    bool study = false;
    bool similarity = false;
    bool json = false;
    std::string output;
};

std::vector<const Method*> methodsNamed(const std::vector<std::string>& lists, bool hasGenes) {
    std::vector<const Method*> chosen;
    for (std::string_view list : lists) {
        for (const Method& method : methods())
            if (list == "all" && (hasGenes || !method.needsGenes))
                chosen.push_back(&method);
        while (!list.empty() && list != "all")
            chosen.push_back(&methodNamed(trimmed(takeUntil(list, ','))));
    }
    return chosen;
}

Json figuresOf(const HeldOut& result, SpliceKind kind) {
    const Confusion counts = result.counts();
    Json ofFolds = Json::array();
    for (const Confusion& fold : result.ofFold)
        ofFolds.push_back(fold.mcc());
    return {{"method", result.method->name},
            {"site", nameOf(kind)},
            {"width", result.flanks.width()},
            {"accuracy", counts.accuracy()},
            {"mcc", counts.mcc()},
            {"auroc", result.curve.auroc()},
            {"auprc", result.curve.auprc()},
            {"sensitivity", counts.sensitivity()},
            {"specificity", counts.specificity()},
            {"precision", counts.precision()},
            {"f1", counts.f1()},
            {"g_mean", std::sqrt(counts.sensitivity() * counts.specificity())},
            {"best_mcc", result.curve.at(result.curve.bestMcc()).mcc()},
            {"cutoff", result.cutoff},
            {"train_seconds", result.trainSeconds},
            {"counts",
             {{"found", counts.found},
              {"false", counts.falseHits},
              {"missed", counts.missed},
              {"rejected", counts.rejected}}},
            {"fold_mcc", ofFolds}};
}

/// Each study is a list of named tables.
Json tablesOf(const ForestStudy& study, const SiteWindows& sites) {
    constexpr int marginBins = 10;
    Json errors = Json::array(), margins = Json::array(), importance = Json::array();
    for (const ForestStudy::Trial& trial : study.trials)
        for (std::size_t trees = 1; trees <= trial.errors.size(); ++trees)
            if (trees == trial.errors.size() || trees == 10 || trees == 25 || trees % 50 == 0)
                errors.push_back({{"mtry", trial.mtry}, {"trees", trees}, {"error", trial.errors[trees - 1]}});
    std::array<std::array<int, 2>, marginBins> counts{};
    for (std::size_t site = 0; site < sites.size(); ++site)
        ++counts[std::min(static_cast<int>((study.margins[site] + 1) / 2 * marginBins), marginBins - 1)]
                [sites.truth[site]];
    for (int bin = 0; bin < marginBins; ++bin)
        margins.push_back({{"margin_from", (2.0 * bin - marginBins) / marginBins},
                           {"true", counts[bin][1]},
                           {"false", counts[bin][0]}});
    for (int pair = 0; pair < std::ssize(study.importance); ++pair)
        importance.push_back({{"position", study.flanks.label(pair)}, {"importance", study.importance[pair]}});
    return {{"out_of_bag", errors}, {"margins", margins}, {"importance", importance}};
}

Json studyOf(const Method& method, const SiteWindows& sites, const MethodSettings& settings) {
    if (forestScheme(method))
        return tablesOf(studyForest(method, sites, settings, consoleProgress()), sites);
    if (method.name != "brunak")
        return Json::object();
    Json rows = Json::array();
    for (const SweepPoint& point : sweepBrunak(sites, settings.seed, consoleProgress()))
        rows.push_back(
            {{"window", point.window}, {"hidden", point.hidden}, {"mcc", point.mcc}, {"auroc", point.auroc}});
    return {{"sweep", rows}};
}

Json tablesOf(const Similarity& similarity) {
    Json rows = Json::array();
    for (const Likeness& likeness : similarity.pairs) {
        const auto mean = [](const std::vector<float>& values) {
            return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
        };
        rows.push_back({{"class", likeness.ofTrue ? "true" : "false"},
                        {"against", likeness.toTrue ? "true" : "false"},
                        {"mean_identity", likeness.meanIdentity},
                        {"closest_identity", mean(likeness.closest)},
                        {"share_similar", mean(likeness.similar)},
                        {"duplicates",
                         likeness.ofTrue == likeness.toTrue ? Json(similarity.duplicates[likeness.ofTrue]) : Json()}});
    }
    return {{"similarity", rows}};
}

SiteWindows testSites(const Arguments& arguments, const SiteWindows& training) {
    Report report;
    SiteData data = sitesFromFiles(pathsOf(arguments.testTrue), pathsOf(arguments.testFalse),
                                   {{training.kind, arguments.sites.hint().position}}, report, consoleProgress());
    warnOf(report);
    say("Testing on " + data.description());
    return std::move(data.windows);
}

void compare(Arguments& arguments) {
    const MethodSettings settings = arguments.sites.settings();
    const std::vector<const Method*> chosen = methodsNamed(arguments.methods, arguments.sites.genome());
    if (arguments.study &&
        std::ranges::none_of(chosen, [](const Method* one) { return forestScheme(*one) || one->name == "brunak"; }))
        throw InputError("--study is for the forests and brunak");
    std::vector<std::string> testFiles = arguments.testTrue;
    testFiles.insert(testFiles.end(), arguments.testFalse.begin(), arguments.testFalse.end());
    OutputFile output(arguments.output, arguments.sites.inputs(pathsOf(testFiles)));

    const SiteWindows sites = arguments.sites.load(chosen, settings).windows;
    for (const Method* method : chosen)
        flanksFor(*method, sites, settings);
    const std::optional<SiteWindows> test =
        testFiles.empty() ? std::nullopt : std::optional(testSites(arguments, sites));
    const Folds folds = test ? Folds() : foldsOf(sites, arguments.folds, settings.seed);
    const Json shared = arguments.similarity ? tablesOf(similarityOf(sites, consoleProgress())) : Json::object();

    Json rows = Json::array();
    std::string details;
    const auto addDetails = [&](const std::string& subject, const Json& tables) {
        for (const auto& table : tables.items())
            details += "\n# " + subject + table.key() + "\n" + tableText(table.value());
    };
    for (const Method* method : chosen) {
        warnOfThinning(*method, test ? sites.size() : folds.outside(0).size());
        Json row = figuresOf(test ? trainAndTest(*method, sites, *test, settings, consoleProgress())
                                  : crossValidate(*method, sites, folds, settings, consoleProgress()),
                             sites.kind);
        const Json tables = arguments.study ? studyOf(*method, sites, settings) : Json::object();
        addDetails(method->name + ": ", tables);
        row.update(tables);
        row.update(shared);
        rows.push_back(std::move(row));
    }
    addDetails({}, shared);
    if (arguments.json)
        for (const Json& row : rows)
            output.stream() << jsonText(row);
    else
        output.stream() << tableText(rows) << details;
    output.commit();
}

} // namespace

Command spliceCvCommand() {
    const auto arguments = std::make_shared<Arguments>();
    Command command{
        "cv",
        "Cross-validate classifiers on true and false sites",
        {{"--method", &arguments->methods, "all, or some of these with commas between: " + methodNamesHelp(), true},
         {"--folds", &arguments->folds, "How many (default: 10)", false, {}, 2},
         {"--test-true", &arguments->testTrue, "In place of folds: train on all the sites, and test on these windows"},
         {"--test-false", &arguments->testFalse, "The false windows of that test"},
         {"--study", &arguments->study, "Add a forest's out-of-bag errors, margins and importance, and brunak's sweep"},
         {"--similarity", &arguments->similarity, "Add how alike the windows are, within and between the classes"},
         {"--json", &arguments->json, "Print a line of JSON for each method"},
         {"-o,--output", &arguments->output, "The file to write (default: standard output)"}},
        [arguments] { compare(*arguments); },
        true};
    arguments->sites.declare(command.arguments);
    return command;
}

} // namespace gw::cli
