#include "core/workflows/train.h"

#include "core/base/error.h"
#include "core/base/version.h"
#include "core/genes/model_file.h"
#include "core/genes/training/run.h"
#include "core/io/locus_text.h"
#include "core/seq/sample.h"
#include "core/workflows/training_plan.h"

#include <fmt/core.h>

namespace gw {
namespace {

/// Complete annotations lack a few in a hundred of the genes that the general model is sure of.
constexpr double partialAboveShare = 0.15;

constexpr int selfTaughtRounds = 12;

std::vector<Gene> codingGenes(std::span<const Gene> genes) {
    std::vector<Gene> coding;
    std::ranges::copy_if(genes, std::back_inserter(coding),
                         [](const Gene& gene) { return gene.status != ReviewStatus::Rejected && isCoding(gene); });
    return coding;
}

/// A hash of everything that decides the outcome of a run.
std::string identityOf(InformedGenome subject, const GeneModel& start, const TrainingData& data,
                       const TrainingSettings& settings) {
    std::string text =
        fmt::format("{} {} {} {} {} {} {} ", programVersion(), settings.steps, settings.rate, settings.finishingShare,
                    settings.seed, nameOf(settings.objective), serialiseModel(start));
    for (const Label& label : data.labels)
        for (const std::vector<Interval>& isoform : label.isoforms)
            for (const Interval exon : isoform)
                text += fmt::format("{} {} {} ", label.locus.sequence, exon.start, exon.end);
    constexpr Position pieceLength = 1 << 20;
    const std::hash<std::string> hash;
    for (const Locus& piece : cutUp(data.regions, pieceLength)) {
        const ScoringWindow window = readWindow(subject, start.scorer->inputs(), piece);
        text += fmt::format("{} {} {} ", hash(window.letters), window.junctions.size(), window.covered.size());
        for (const std::string& row : window.informants)
            text += std::to_string(hash(row));
    }
    return std::to_string(hash(text));
}

TrainingData annotatedData(const Genome& genome, std::span<const Gene> genes, const GeneModel& start,
                           const TrainOptions& options, const TrainingListener& listener, const Progress& progress) {
    std::vector<RejectedGene> rejected;
    TrainingData data = dataFromAnnotation(genome, genes, GeneticCode::byId(start.geneticCode), rejected);
    listener.rejected(rejected);
    if (options.extent == AnnotationExtent::Complete)
        return data;

    progress.report("Looking for genes that the annotation lacks", 0);
    GeneModel scout = start.scorer ? start : *loadModel(std::string(generalModel));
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

GeneModel optimise(InformedGenome subject, const GeneModel& start, TrainingData& data, const TrainingSettings& settings,
                   bool selfTaught, const TrainOptions& options, const TrainingListener& listener,
                   const Progress& progress) {
    std::function<void(const GeneModel&)> relabel;
    if (selfTaught)
        relabel = [&](const GeneModel& model) { data = dataFromPredictions(subject, model, progress); };
    const int rounds =
        selfTaught ? selfTaughtRounds : static_cast<int>(std::clamp<std::int64_t>(settings.steps / 400, 5, 40));
    const TrainingRun run{subject,
                          scorerLearner(start),
                          settings,
                          rounds,
                          data,
                          relabel,
                          listener.point,
                          options.checkpoint,
                          options.checkpoint.empty() ? "" : identityOf(subject, start, data, settings)};
    return run(progress);
}

/// Fits the transcript network to this genome's reads, with the scorer as it now is.
GeneModel learnFromTranscripts(InformedGenome subject, const GeneModel& model, const TrainingData& data,
                               const TrainOptions& options, const TrainingListener& listener,
                               const Progress& progress) {
    const TrainingRun run{.subject = subject,
                          .learner = transcriptLearner(model, options.seed),
                          .settings = transcriptSettings(options, model, data),
                          .data = data,
                          .onPoint = options.onlyEvidence ? listener.point : TrainingListener().point};
    return run(progress);
}

} // namespace

TrainingResult trainModel(const Genome& genome, std::span<const Gene> allGenes, const TrainOptions& options,
                          const TrainingListener& listener, const Progress& progress) {
    const std::vector<Gene> genes = codingGenes(allGenes);
    if (genes.empty() && !allGenes.empty())
        throw InputError("none of the genes has a coding sequence, so there is nothing to learn from");
    const bool selfTaught = genes.empty();
    const InformedGenome subject(genome, options.evidence);
    const GeneModel given = startingModel(options, genes);
    TrainingData data = selfTaught ? dataFromPredictions(subject, given, progress)
                                   : annotatedData(genome, genes, given, options, listener, progress);
    const auto usableGenes = [&] {
        return std::ssize(
            ExampleSource(genome, GeneticCode::byId(given.geneticCode), LabelIndex(data.labels), data.regions).genes());
    };
    const std::int64_t knownGenes = usableGenes(); // Before a method sets any regions aside.

    GeneModel model = options.onlyEvidence ? given : readyToTrain(given, genome, options, data, listener, progress);
    if (model.card.objective != Objective::Counting && !options.onlyEvidence)
        model = optimise(subject, model, data, settingsFor(options, model.card, !given.scorer, data, selfTaught),
                         selfTaught, options, listener, progress);
    if (!selfTaught && !options.evidence.transcripts.empty() && !model.scorer->inputs().transcripts)
        model = learnFromTranscripts(subject, model, data, options, listener, progress);

    // What is judged is what will be saved, with its parameters rounded.
    TrainingResult result{parseModel(serialiseModel(model), options.name)};
    ModelCard& card = result.model.card;
    card.name = options.name;
    card.description = options.description;
    card.trainingGenes = selfTaught ? usableGenes() : knownGenes;
    card.heldOut.reset();
    card.programVersion = programVersion();
    if (!data.validation.genes.empty()) {
        progress.report("Calibrating", 1);
        // The transcript network only adds to the scorer, which must also be right without it.
        const GenomeEvidence ownInputs{model.scorer->inputs().transcripts ? options.evidence.transcripts
                                                                          : std::vector<TranscriptSource>(),
                                       options.evidence.alignment};
        result.after = calibrate({genome, ownInputs}, result.model, data.validation, progress);
        card.heldOut = summaryOf(*result.after);
        if (ownInputs.transcripts.size() < options.evidence.transcripts.size())
            result.after = assess(subject, result.model, data.validation, progress);
        if (given.scorer)
            result.before = assess(subject, given, data.validation, progress);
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
