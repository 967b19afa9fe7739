#include "app/cli/console.h"
#include "app/cli/splice/site_arguments.h"
#include "app/cli/splice/subcommands.h"
#include "core/base/error.h"
#include "core/io/output_file.h"
#include "core/splice/model_file.h"
#include "core/workflows/splice/stored_models.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

using namespace splice;

struct Arguments {
    std::string method;
    SiteArguments sites;
    int folds = 5;
    std::string output;
};

void train(Arguments& arguments) {
    const Method* const method = &methodNamed(arguments.method);
    const MethodSettings settings = arguments.sites.settings();
    if (arguments.output == "-")
        throw InputError("a model must go to a file; name one with -o");
    OutputFile output(arguments.output, arguments.sites.inputs());
    const auto data = std::make_shared<const SiteData>(arguments.sites.load({&method, 1}, settings));
    const GenomeArgument* genome = arguments.sites.genome();
    Project* const keeper = genome ? genome->keeperOf("the model") : nullptr;
    // Too few sites for the folds are refused before the file is replaced.
    const Folds folds =
        keeper && arguments.folds > 0 ? foldsOf(data->windows, arguments.folds, settings.seed) : Folds();
    warnOfThinning(*method, data->windows.size());

    SpliceModel model = trainModel(*method, data->windows, settings, consoleProgress());
    model.source = data->source;
    output.stream() << serialiseSpliceModel(model);
    output.commit();
    say(fmt::format("Trained {} on windows of {} bases. It calls {}s from {:g} {}.", method->name, model.flanks.width(),
                    nameOf(model.kind), model.cutoff, method->unit));

    if (keeper) {
        std::optional<HeldOutScores> heldOut;
        if (folds.count > 0)
            heldOut = {data, crossValidate(*method, data->windows, folds, settings, consoleProgress()).scores};
        const std::string name = std::filesystem::path(arguments.output).stem().string();
        say(fmt::format("The project keeps the model as \"{}\".", storeSpliceModel(*keeper, model, heldOut, name)));
    }
}

} // namespace

Command spliceTrainCommand() {
    const auto arguments = std::make_shared<Arguments>();
    Command command{"train",
                    "Train a classifier and save it; a project given as --genome keeps it too, as a track",
                    {{"--method", &arguments->method, methodNamesHelp(), true},
                     {"-o,--output", &arguments->output, "The model file to write", true},
                     {"--folds",
                      &arguments->folds,
                      "For the held-out scores that a project keeps with it, or 0 for none (default: 5)",
                      false,
                      {},
                      0}},
                    [arguments] { train(*arguments); },
                    true};
    arguments->sites.declare(command.arguments);
    return command;
}

} // namespace gw::cli
