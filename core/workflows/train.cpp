#include "core/workflows/train.h"

#include "core/base/error.h"
#include "core/base/version.h"
#include "core/genes/model_file.h"
#include "core/genes/neural/neural_scorer.h"
#include "core/genes/sample.h"
#include "core/genes/training/run.h"
#include "core/io/locus_text.h"
#include "core/workflows/project_models.h"

#include <fmt/core.h>

#include <map>

namespace gw {
namespace {

/// Complete annotations lack a few in a hundred of the genes that the general model is sure of.
constexpr double partialAboveShare = 0.15;

constexpr Position sparseAboveBasesPerGene = 50'000;
constexpr int selfTaughtRounds = 12;

std::vector<Gene> codingGenes(std::span<const Gene> genes) {
    std::vector<Gene> coding;
    std::ranges::copy_if(genes, std::back_inserter(coding), [](const Gene& gene) {
        return gene.status != ReviewStatus::Rejected &&
               std::ranges::any_of(gene.transcripts, [](const Transcript& one) { return !one.cds.empty(); });
    });
    return coding;
}

int commonestCode(std::span<const Gene> genes) {
    std::map<int, int> counts;
    for (const Gene& gene : genes)
        ++counts[gene.transcripts.front().geneticCode];
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

GeneModel startingModel(const TrainOptions& options, std::span<const Gene> genes) {
    GeneModel model;
    if (options.from == TrainOptions::fromScratch) {
        if (genes.empty())
            throw InputError("a model cannot teach itself from nothing: give it genes, or a model to start from");
        Network network{Architecture()};
        Random random(options.seed);
        std::vector<float> parameters = network.layout().randomValues(random);
        model.scorer = std::make_shared<NeuralScorer>(std::move(network), std::move(parameters));
    } else {
        model = options.project ? *loadModel(*options.project, options.from) : *loadModel(options.from);
    }
    if (options.geneticCode != 0)
        model.geneticCode = GeneticCode::byId(options.geneticCode).id();
    else if (!genes.empty())
        model.geneticCode = commonestCode(genes);
    return model;
}

TrainingSettings settingsFor(const TrainOptions& options, const TrainingData& data, bool selfTaught) {
    const auto genes = std::ranges::count_if(data.labels, [](const Label& label) { return !label.isoforms.empty(); });
    TrainingSettings settings{.seed = options.seed};
    if (options.from == TrainOptions::fromScratch) {
        settings.steps = std::clamp<std::int64_t>(2 * genes, 1000, 24000);
    } else if (selfTaught) {
        settings.steps = std::clamp<std::int64_t>(2 * genes, 480, 2400);
        settings.rate = 1e-3f;
    } else {
        settings.steps = std::clamp<std::int64_t>(genes, 240, 9000);
        settings.rate = 1.5e-3f;
        settings.finishingShare = genes >= 500 ? 0.2 : 0; // Unmutated, fewer genes are soon learned by heart.
    }
    // Where genes are far apart, most errors are false genes, so more windows go to what lies between.
    if (totalLength(data.regions) > sparseAboveBasesPerGene * genes)
        settings.geneShare = 0.65;
    if (options.steps > 0)
        settings.steps = options.steps;
    if (options.rate > 0)
        settings.rate = static_cast<float>(options.rate);
    if (options.finishing >= 0)
        settings.finishingShare = options.finishing;
    return settings;
}

/// A hash of everything that decides the outcome of a run.
std::string identityOf(const Genome& genome, const GeneModel& start, const TrainingData& data,
                       const TrainingSettings& settings) {
    std::string text = fmt::format("{} {} {} {} {} {} ", programVersion(), settings.steps, settings.rate,
                                   settings.finishingShare, settings.seed, serialiseModel(start));
    for (const Label& label : data.labels)
        for (const std::vector<Interval>& isoform : label.isoforms)
            for (const Interval exon : isoform)
                text += fmt::format("{} {} {} ", label.locus.sequence, exon.start, exon.end);
    text += fmt::format("{} {} {}", data.labels.size(), data.regions.size(), genome.totalLength());
    return std::to_string(std::hash<std::string>()(text));
}

TrainingData annotatedData(const Genome& genome, std::span<const Gene> genes, const GeneModel& start,
                           const TrainOptions& options, const TrainingListener& listener, const Progress& progress) {
    std::vector<RejectedGene> rejected;
    TrainingData data = dataFromAnnotation(genome, genes, GeneticCode::byId(start.geneticCode), rejected);
    listener.rejected(rejected);
    if (options.extent == AnnotationExtent::Complete)
        return data;

    progress.report("Looking for genes that the annotation lacks", 0);
    GeneModel scout = options.from == TrainOptions::fromScratch ? *loadModel(std::string(generalModel)) : start;
    scout.geneticCode = start.geneticCode;
    if (options.extent == AnnotationExtent::Detect) {
        const double share = shareUnannotated(genome, genes, scout, progress);
        if (share <= partialAboveShare)
            return data;
        listener.note(fmt::format("The annotation seems to lack about {:.0f}% of the genes. Training keeps to the "
                                  "surroundings of those it has, and leaves other likely genes unlabelled.",
                                  100 * share));
    }
    allowForUnannotated(data, genome, genes, std::move(scout), progress);
    return data;
}

} // namespace

TrainingResult trainModel(const Genome& genome, std::span<const Gene> allGenes, const TrainOptions& options,
                          const TrainingListener& listener, const Progress& progress) {
    const std::vector<Gene> genes = codingGenes(allGenes);
    if (genes.empty() && !allGenes.empty())
        throw InputError("none of the genes has a coding sequence, so there is nothing to learn from");
    const bool selfTaught = genes.empty();
    GeneModel start = startingModel(options, genes);
    start.signature = wordSignature(genome);
    TrainingData data = selfTaught ? dataFromPredictions(genome, start, progress)
                                   : annotatedData(genome, genes, start, options, listener, progress);

    std::function<void(const GeneModel&)> relabel;
    if (selfTaught)
        relabel = [&](const GeneModel& model) { data = dataFromPredictions(genome, model, progress); };
    const TrainingSettings settings = settingsFor(options, data, selfTaught);
    const int rounds =
        selfTaught ? selfTaughtRounds : static_cast<int>(std::clamp<std::int64_t>(settings.steps / 400, 5, 40));
    const TrainingRun run{genome,
                          start,
                          settings,
                          rounds,
                          data,
                          relabel,
                          listener.point,
                          options.checkpoint,
                          identityOf(genome, start, data, settings)};

    // What is judged is what will be saved, with its parameters rounded.
    TrainingResult result{parseModel(serialiseModel(run(progress)), options.name)};
    GeneModel& model = result.model;
    const ExampleSource used(genome, GeneticCode::byId(model.geneticCode), LabelIndex(data.labels), data.regions);
    model.card = {options.name, options.description, used.geneCount(), {}, std::string(programVersion())};
    if (!data.validation.genes.empty()) {
        progress.report("Calibrating", 1);
        model.calibration = calibrate(genome, model, data.validation, progress);
        result.after = assess(genome, model, data.validation, progress);
        model.card.heldOut = summaryOf(*result.after);
        if (options.from != TrainOptions::fromScratch)
            result.before = assess(genome, start, data.validation, progress);
    }
    return result;
}

std::string describeResult(const TrainingResult& result) {
    std::string text = fmt::format("Trained on {} genes.", formatCount(result.model.card.trainingGenes));
    if (!result.after)
        return text + " No known genes were held out, so the model's accuracy is unknown.";
    const GeneAccuracy& accuracy = result.after->accuracy;
    text += fmt::format(" Of {} other genes that were held out, the model finds {:.0f}% exactly, and {:.0f}% of their "
                        "exons. Of the genes that it predicts there, {:.0f}% are exactly right.",
                        formatCount(accuracy.gene.reference), 100 * accuracy.gene.sensitivity(),
                        100 * accuracy.exon.sensitivity(), 100 * accuracy.gene.precision());
    text += fmt::format(" Gene F1 is {:.1f} and exon F1 {:.1f}", 100 * accuracy.gene.f1(), 100 * accuracy.exon.f1());
    if (result.before)
        text += fmt::format("; the starting model had {:.1f} and {:.1f}", 100 * result.before->accuracy.gene.f1(),
                            100 * result.before->accuracy.exon.f1());
    return text + (accuracy.gene.reference < 100 ? ". With so few genes these figures are rough." : ".");
}

} // namespace gw
