#include "core/workflows/train.h"
#include "app/cli/accuracy_json.h"
#include "app/cli/console.h"
#include "app/cli/evidence_arguments.h"
#include "app/cli/subcommands.h"
#include "core/base/error.h"
#include "core/genes/model_file.h"
#include "core/io/json.h"
#include "core/io/locus_text.h"
#include "core/io/output_file.h"
#include "core/workflows/inputs.h"
#include "core/workflows/project_models.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

struct Arguments {
    std::string genome;
    std::string genes;
    std::string output;
    std::string extent;
    std::string method;
    std::string objective;
    std::string tree;
    EvidenceArguments evidence;
    bool json = false;
    TrainOptions options;
};

TrainingListener consoleListener(const Genome& genome) {
    const auto listRejected = [&genome](std::span<const RejectedGene> genes) {
        for (const RejectedGene& gene : genes)
            warn(fmt::format("not learning from {} ({}): {}", gene.name, formatLocus(genome, gene.locus), gene.reason));
    };
    const auto showPoint = [](const TrainingPoint& point) {
        std::string line = fmt::format("Step {} of {}", point.step, point.steps);
        if (point.loss)
            line += fmt::format(", loss {:.3f}", *point.loss);
        if (point.heldOut)
            line += fmt::format(", held-out gene F1 {:.1f}, exon F1 {:.1f}", 100 * point.heldOut->geneF1,
                                100 * point.heldOut->exonF1);
        say(line);
    };
    return {listRejected, say, showPoint};
}

void train(const Arguments& arguments) {
    TrainOptions options = arguments.options;
    if (!arguments.extent.empty())
        options.extent = arguments.extent == "complete" ? AnnotationExtent::Complete : AnnotationExtent::Partial;
    options.method = named<GeneMethod>(arguments.method);
    options.objective = named<Objective>(arguments.objective);
    options.tree = arguments.tree;
    if (options.name.empty())
        options.name = std::filesystem::path(arguments.output).stem().string();
    if (arguments.output == "-")
        throw InputError("a model must go to a file; name one with -o");
    options.checkpoint = arguments.output + ".checkpoint";
    const GenomeArgument input(arguments.genome);
    const auto& [file, project, genome] = input;
    options.project = project;
    OutputFile output(arguments.output,
                      input.inputsWith(arguments.evidence.filesWith({arguments.genes, options.from, arguments.tree})));
    options.evidence = arguments.evidence.open(input);

    Report report;
    std::vector<Gene> genes;
    if (!arguments.genes.empty())
        genes = readGenes(arguments.genes, *genome, report, consoleProgress());
    warnOf(report);
    if (arguments.genes.empty())
        say("No genes were given, so the model will teach itself from its own predictions.");
    else if (genes.empty())
        throw InputError(arguments.genes, "it holds no genes");

    const TrainingResult result = trainModel(*genome, genes, options, consoleListener(*genome), consoleProgress());
    output.stream() << serialiseModel(result.model);
    output.commit();
    std::filesystem::remove(options.checkpoint);
    if (Project* keeper = input.keeperOf("the model"))
        say(fmt::format("The project keeps the model as \"{}\".", storeModel(*keeper, result.model)));

    if (!arguments.json)
        return fmt::print("{}\n", describeResult(result));
    nlohmann::ordered_json figures{{"training_genes", result.model.card.trainingGenes}};
    if (result.after)
        figures["held_out"] = toJson(*result.after);
    if (result.before)
        figures["starting_model"] = toJson(*result.before);
    fmt::print("{}\n", figures.dump());
}

} // namespace

Command trainCommand() {
    const auto arguments = std::make_shared<Arguments>();
    TrainOptions& options = arguments->options;
    Command command{
        "train",
        "Train a gene model; run it again to carry on after an interruption",
        {{"GENOME", &arguments->genome, "Sequences, or a project, which then keeps the model too", true},
         {"GENES", &arguments->genes, "Known genes, or a project (default: the model teaches itself)"},
         {"-o,--output", &arguments->output, "The model file to write", true},
         {"--from", &options.from, "The name or file of a model to start from, or none (default: general)"},
         {"--method",
          &arguments->method,
          "The kind of scorer (default: the starting model's)",
          false,
          {geneMethodNames.begin(), geneMethodNames.end()}},
         {"--objective",
          &arguments->objective,
          "What to optimise (default: the method's usual one)",
          false,
          {objectiveNames.begin(), objectiveNames.end()}},
         {"--tree", &arguments->tree, "The aligned species, as a Newick file, for ghmm and conrad"},
         {"--only-evidence", &options.onlyEvidence, "Keep the starting model, and learn only how to weigh --evidence"},
         {"--informant", &options.informants,
          "A species of the alignment to use. May be repeated (default: all). At most the 12 best aligned are used"},
         {"--annotation",
          &arguments->extent,
          "Whether GENES are all the genome's genes (default: find out)",
          false,
          {"complete", "partial"}},
         {"--genetic-code", &options.geneticCode, "NCBI's translation table (default: the genes')", false, {}, 1},
         {"--steps", &options.steps, "How long to train (default: by the number of genes)", false, {}, 1},
         {"--rate", &options.rate, "The peak learning rate (default: as suits --from)", false, {}, 0},
         {"--finishing",
          &options.finishing,
          "The share of steps, at the end, on long and natural windows",
          false,
          {},
          0},
         {"--seed", &options.seed, "For the random numbers (default: 1)"},
         {"--name", &options.name, "For the model's card (default: the file's name)"},
         {"--description", &options.description, "For the model's card"},
         {"--json", &arguments->json, "Report the held-out accuracy as JSON"}},
        [arguments] { train(*arguments); },
        true};
    arguments->evidence.addTo(command);
    return command;
}

} // namespace gw::cli
