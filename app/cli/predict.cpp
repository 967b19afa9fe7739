#include "core/workflows/predict.h"
#include "app/cli/console.h"
#include "app/cli/evidence_arguments.h"
#include "app/cli/subcommands.h"
#include "core/base/error.h"
#include "core/genes/gene_calls.h"
#include "core/genes/given_ends.h"
#include "core/genes/model_choice.h"
#include "core/io/gene_writers.h"
#include "core/io/locus_text.h"
#include "core/io/output_file.h"
#include "core/seq/genetic_code.h"
#include "core/workflows/inputs.h"
#include "core/workflows/locate.h"
#include "core/workflows/predict_part.h"
#include "core/workflows/predict_project.h"
#include "core/workflows/project_models.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

struct Arguments {
    std::string genome;
    std::string model;
    std::string region;
    std::string part;
    int geneticCode = 0;
    std::string output;
    EvidenceArguments evidence;
    std::string ends;
    double sensitivity = -1;
};

std::string chosenModel(const Genome& genome) {
    const ModelChoice choice = chooseModel(genome, consoleProgress());
    (choice.fitsWell ? say : warn)(fmt::format("Using the {} model. {}", choice.name, choice.reason));
    return choice.name;
}

std::vector<Gene> spliceGenesOf(const std::string& file, InformedGenome subject, const GeneModel& model) {
    Report report;
    const std::vector<Gene> given = readGenes(file, subject.genome, report, consoleProgress());
    warnOf(report);
    std::vector<Gene> genes;
    auto original = given.begin();
    for (std::optional<Gene>& gene : spliceBetweenEnds(subject, model, given, consoleProgress())) {
        if (gene)
            genes.push_back(std::move(*gene));
        else
            warn(fmt::format("not splicing {}: no gene runs from its start to its stop codon", original->label()));
        ++original;
    }
    sortByPosition(genes);
    nameGenes(genes);
    return genes;
}

void predict(const Arguments& arguments) {
    if (!arguments.ends.empty() + !arguments.region.empty() + !arguments.part.empty() > 1)
        throw InputError("give only one of --ends, --region and --part");
    const std::optional<GenomePart> part =
        arguments.part.empty() ? std::nullopt : std::optional(parseGenomePart(arguments.part));
    const GenomeArgument input(arguments.genome);
    const auto& [file, project, genome] = input;
    OutputFile output(arguments.output,
                      input.inputsWith(arguments.evidence.filesWith({arguments.model, arguments.ends})));

    PredictOptions options{.evidence = arguments.evidence.open(input)};
    if (!arguments.region.empty())
        options.region = project ? locate(*project, arguments.region) : parseLocus(arguments.region, *genome);
    const std::string modelName = arguments.model.empty() ? chosenModel(*genome) : arguments.model;
    GeneModel model = project ? *loadModel(*project, modelName) : *loadModel(modelName);
    if (arguments.geneticCode != 0)
        model.geneticCode = GeneticCode::byId(arguments.geneticCode).id();
    if (arguments.sensitivity >= 0)
        model.boundaryCredit = arguments.sensitivity;
    if (const std::string note = checkEvidence(model.card, options.evidence); !note.empty())
        warn(note);

    const std::vector<Gene> genes = part ? predictPart(*genome, model, options.evidence, *part, consoleProgress())
                                    : arguments.ends.empty()
                                        ? predictGenes(*genome, model, options, consoleProgress())
                                        : spliceGenesOf(arguments.ends, {*genome, options.evidence}, model);
    writeGff3(output.stream(), *genome, genes);
    output.commit();
    if (Project* keeper = part ? nullptr : input.keeperOf("the genes"))
        storePrediction(
            *keeper, arguments.ends.empty() ? modelName : modelName + " between given ends", options, genes,
            {arguments.evidence, arguments.sensitivity >= 0 ? std::optional(arguments.sensitivity) : std::nullopt});
}

} // namespace

Command predictCommand() {
    const auto arguments = std::make_shared<Arguments>();
    Command command{
        "predict",
        "Predict protein-coding genes, as GFF3",
        {{"GENOME", &arguments->genome, "Sequences, or a project, which then keeps the genes too", true},
         {"--model", &arguments->model, "A model's name or file (default: the bundled one that fits best)"},
         {"--region", &arguments->region, "Only the genes that overlap this locus, such as chr1:1,000-2,000"},
         {"--part", &arguments->part, "Only this job's share of the sequences, such as 3/20, for a cluster"},
         {"--genetic-code", &arguments->geneticCode, "NCBI's translation table (default: the model's)", false, {}, 1},
         {"--sensitivity",
          &arguments->sensitivity,
          "Decode for boundary accuracy: 1 is even, more finds more. 0: the best parse",
          false,
          {},
          0},
         {"--ends", &arguments->ends, "Genes whose start and stop codons to keep; only their splicing is predicted"},
         {"-o,--output", &arguments->output, "The GFF3 file to write (default: standard output)"}},
        [arguments] { predict(*arguments); },
        true};
    arguments->evidence.addTo(command);
    return command;
}

} // namespace gw::cli
