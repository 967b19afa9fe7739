#include "app/cli/console.h"
#include "app/cli/motif/commands.h"
#include "core/base/error.h"
#include "core/io/locus_text.h"
#include "core/io/output_file.h"
#include "core/io/text.h"
#include "core/workflows/motif/comparison_table.h"
#include "core/workflows/motif/studies.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

using namespace motif;

struct Arguments {
    MatrixArguments matrices;
    std::string sequences;
    std::string sites;
    std::string backgrounds = "global";
    std::string orders;
    double pseudoFrequency = notGiven;
    ScoringArguments scoring;
    GeneArguments genes;
    StudyOptions study;
    Position flank = -1;
    std::int64_t fewestSites = usualFewestSites;
    ComparisonOptions comparison;
    bool medians = false;
    bool json = false;
    std::string profiles;
    std::string output;
};

std::vector<BackgroundChoice> choicesOf(const Arguments& arguments) {
    std::vector<BackgroundChoice> kinds;
    std::error_code absent;
    const bool oneFile = std::filesystem::exists(arguments.backgrounds, absent);
    for (const std::string& text : oneFile ? std::vector{arguments.backgrounds} : commaList(arguments.backgrounds))
        kinds.emplace_back(BackgroundChoice::parse(text)).pseudoFrequency = ifGiven(arguments.pseudoFrequency);
    if (kinds.empty())
        throw InputError("--background names no background");
    std::vector<int> orders;
    for (const std::string& text : commaList(arguments.orders)) {
        const std::int64_t order = parseInteger(text).value_or(-1);
        if (order < 0 || order > highestOrder)
            throw InputError(fmt::format("{} is not an order from 0 to {}", excerpt(text), highestOrder));
        orders.push_back(static_cast<int>(order));
    }
    return everyOrder(kinds, orders);
}

std::vector<Study> studiesOf(const Arguments& arguments, const GenomeArgument& input, std::span<const Gene> genes) {
    const Genome& genome = *input.genome;
    const std::vector<Matrix> matrices = arguments.matrices.read(&genome, genes);
    std::vector<Study> studies;
    if (arguments.matrices.fromGenes()) {
        studies = studiesOfGenes(genome, genes);
        std::erase_if(studies, [&](const Study& study) { return std::ranges::count(matrices, study.matrix) == 0; });
    } else {
        if (arguments.sites.empty() && !input.project)
            throw InputError("the known sites are missing; give them as BED, after the sequences");
        Report report;
        const SiteLists lists =
            arguments.sites.empty() ? sitesOf(*input.project) : readSites(arguments.sites, genome, report);
        warnOf(report);
        StudyOptions options = arguments.study;
        options.flank = arguments.flank < 0 ? std::nullopt : std::optional(arguments.flank);
        for (const Matrix& matrix : matrices)
            studies.push_back(studyOf(matrix, lists, genome, options));
    }
    const auto most =
        std::ssize(std::ranges::max(studies, {}, [](const Study& study) { return study.sites.size(); }).sites);
    if (most == 0)
        throw InputError("no site bears the ID or name of a matrix");
    if (most < arguments.fewestSites)
        throw InputError(
            fmt::format("no matrix has more than {}; lower --min-sites to judge by so few", counted(most, "site")));
    const auto dropped =
        std::erase_if(studies, [&](const Study& study) { return std::ssize(study.sites) < arguments.fewestSites; });
    if (dropped > 0)
        say(fmt::format("Left out {} of {} matrices, which have fewer than {}.", dropped, matrices.size(),
                        counted(arguments.fewestSites, "site")));
    return studies;
}

void evaluateMatrices(Arguments arguments) {
    const std::vector<BackgroundChoice> choices = choicesOf(arguments);
    const Scoring scoring = arguments.comparison.evaluation.scoring = arguments.scoring.scoring();
    if (!(arguments.study.rule.coverage <= 1))
        throw InputError("--coverage is a share, from 0 to 1");
    const GenomeArgument input(arguments.sequences);
    std::vector<std::filesystem::path> inputs =
        input.inputsWith({arguments.matrices.file, arguments.sites, arguments.genes.file});
    int order = 0;
    bool needsPromoters = false;
    for (const BackgroundChoice& choice : choices) {
        inputs.push_back(choice.file);
        order = std::max(order, choice.order.value_or(0));
        needsPromoters |= choice.kind == BackgroundChoice::Kind::Promoters;
    }
    OutputFile output(arguments.output, inputs);
    std::optional<OutputFile> profiles;
    if (!arguments.profiles.empty())
        profiles.emplace(arguments.profiles, inputs);

    const Genome& genome = *input.genome;
    if (arguments.matrices.fromGenes() && arguments.genes.file.empty())
        arguments.genes.file = arguments.sites;
    const std::vector<Gene> genes =
        needsPromoters || arguments.matrices.fromGenes() ? arguments.genes.read(input) : std::vector<Gene>();
    const std::vector<Study> studies = studiesOf(arguments, input, genes);
    Report report;
    BackgroundMaker maker(genome,
                          needsPromoters ? promotersOf(genome, genes, arguments.genes.size).loci : std::vector<Locus>(),
                          order, scoring.skipMasked, report);
    const std::vector<Trial> trials =
        compareBackgrounds(genome, studies, choices, maker, arguments.comparison, consoleProgress());
    warnOf(report);
    for (const Trial& trial : trials)
        if (const std::string shortage = trial.shortage(); !shortage.empty())
            warn(trial.choice.name() + ": " + shortage);

    (arguments.json ? writeComparisonJson : writeComparison)(output.stream(), studies, trials, arguments.medians);
    if (profiles) {
        writeProfiles(profiles->stream(), studies, trials, arguments.medians);
        profiles->commit();
    }
    output.commit();
}

} // namespace

Command motifEvaluateCommand() {
    const auto arguments = std::make_shared<Arguments>();
    Command command{.name = "evaluate",
                    .summary = "Find the thresholds and backgrounds that recover known sites best",
                    .run = [arguments] { evaluateMatrices(*arguments); },
                    .threaded = true};
    arguments->matrices.declare(command);
    Evaluation& evaluation = arguments->comparison.evaluation;
    OverlapRule& rule = arguments->study.rule;
    command.arguments.insert(
        command.arguments.end(),
        {{"SEQUENCES", &arguments->sequences, "Sequences, or a project", true},
         {"SITES", &arguments->sites, "BED or GFF, named for their matrices (default: the project's features)"},
         {"--background", &arguments->backgrounds,
          "Any of uniform, global (default), promoters, input, window:N and files, with commas between"},
         {"--order", &arguments->orders, "Markov orders, such as 0,1,2 (default: 0, or a file's own)"},
         pseudoFrequencyOption(&arguments->pseudoFrequency),
         {"--overlap", &rule.bases, "The fewest bases that a hit shares with its site (default: 1)", false, {}, 1},
         {"--coverage", &rule.coverage, "The least that those are of the span of both (default: 0)", false, {}, 0},
         {"--same-strand", &rule.sameStrand, "A hit must be on its site's strand"},
         {"--all-sequences", &arguments->study.allSequences, "Scan also the sequences without a site of the matrix"},
         {"--flank", &arguments->flank, "Scan only so many bases on each side of the sites", false, {}, 0},
         {"--min-sites", &arguments->fewestSites, "Leave out matrices with fewer sites (default: 10)", false, {}, 1},
         {"--weight", &evaluation.lowestWeight, "The lowest threshold to try (default: 0)", false, {}, -1000},
         {"--leave-one-out", &arguments->study.leaveOneOut, "Take each site out of its matrix before weighing it"},
         {"--permutations",
          &arguments->comparison.permutations,
          "Try so many permutations of each matrix's columns too",
          false,
          {},
          0},
         {"--seed", &arguments->comparison.seed, "For the permutations (default: 1)"}});
    arguments->genes.declare(command);
    arguments->scoring.declare(command);
    command.arguments.insert(
        command.arguments.end(),
        {{"--medians", &arguments->medians, "Report only the medians over the matrices"},
         {"--profiles", &arguments->profiles, "Also write the figures at every threshold to this file"},
         {"--json", &arguments->json, "Print JSON"},
         {"-o,--output", &arguments->output, "The file to write (default: standard output)"}});
    return command;
}

} // namespace gw::cli
