#include "core/workflows/predict.h"
#include "app/cli/console.h"
#include "app/cli/genome_argument.h"
#include "app/cli/subcommands.h"
#include "core/genes/model_choice.h"
#include "core/io/gene_writers.h"
#include "core/io/locus_text.h"
#include "core/io/output_file.h"
#include "core/seq/genetic_code.h"
#include "core/workflows/locate.h"
#include "core/workflows/predict_project.h"
#include "core/workflows/project_models.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

struct Arguments {
    std::string genome;
    std::string model;
    std::string region;
    int geneticCode = 0;
    std::string output;
};

std::string chosenModel(const Genome& genome) {
    const ModelChoice choice = chooseModel(genome, consoleProgress());
    (choice.fitsWell ? say : warn)(fmt::format("Using the {} model. {}", choice.name, choice.reason));
    return choice.name;
}

void predict(const Arguments& arguments) {
    const GenomeArgument input(arguments.genome);
    const auto& [file, project, genome] = input;
    OutputFile output(arguments.output, input.inputsWith({arguments.model}));

    PredictOptions options;
    if (!arguments.region.empty())
        options.region = project ? locate(*project, arguments.region) : parseLocus(arguments.region, *genome);
    const std::string modelName = arguments.model.empty() ? chosenModel(*genome) : arguments.model;
    GeneModel model = project ? *loadModel(*project, modelName) : *loadModel(modelName);
    if (arguments.geneticCode != 0)
        model.geneticCode = GeneticCode::byId(arguments.geneticCode).id();

    const std::vector<Gene> genes = predictGenes(*genome, model, options, consoleProgress());
    writeGff3(output.stream(), *genome, genes);
    output.commit();
    if (Project* keeper = input.keeperOf("the genes"))
        storePrediction(*keeper, modelName, options, genes);
}

} // namespace

Command predictCommand() {
    const auto arguments = std::make_shared<Arguments>();
    return {
        "predict",
        "Predict protein-coding genes, as GFF3",
        {{"GENOME", &arguments->genome, "Sequences, or a project, which then keeps the genes too", true},
         {"--model", &arguments->model, "A model's name or file (default: the bundled one that fits best)"},
         {"--region", &arguments->region, "Only the genes that overlap this locus, such as chr1:1,000-2,000"},
         {"--genetic-code", &arguments->geneticCode, "NCBI's translation table (default: the model's)", false, {}, 1},
         {"-o,--output", &arguments->output, "The GFF3 file to write (default: standard output)"}},
        [arguments] { predict(*arguments); },
        true};
}

} // namespace gw::cli
