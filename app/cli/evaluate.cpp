#include "core/workflows/evaluate.h"
#include "app/cli/accuracy_json.h"
#include "app/cli/console.h"
#include "app/cli/subcommands.h"
#include "core/io/json.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

struct Arguments {
    std::string reference;
    std::string prediction;
    bool json = false;
};

void evaluate(const Arguments& arguments) {
    Report report;
    const nlohmann::ordered_json figures = toJson(evaluateFiles(arguments.reference, arguments.prediction, report));
    warnOf(report);
    if (arguments.json)
        return fmt::print("{}\n", figures.dump());

    const std::array columns{"sensitivity", "precision", "f1", "reference", "predicted"};
    std::string table = "level";
    for (const char* column : columns)
        table += fmt::format("\t{}", column);
    for (const auto& level : figures.items()) {
        table += "\n" + level.key();
        for (const char* column : columns)
            table += "\t" + level.value()[column].dump();
    }
    fmt::print("{}\n", table);
}

} // namespace

Command evaluateCommand() {
    const auto arguments = std::make_shared<Arguments>();
    return {"evaluate",
            "Score predicted genes against a reference, by gene, exon and base",
            {{"REFERENCE", &arguments->reference, "The genes that are right", true},
             {"PREDICTION", &arguments->prediction, "The genes to judge", true},
             {"--json", &arguments->json, "Print JSON, with the calibration error of any posteriors"}},
            [arguments] { evaluate(*arguments); }};
}

} // namespace gw::cli
