#include "core/workflows/fair_ground.h"

#include "core/base/error.h"
#include "core/genes/model_choice.h"
#include "core/genes/training/holdout.h"
#include "core/seq/sample.h"
#include "core/workflows/export.h"
#include "core/workflows/project_models.h"

#include <cmath>

namespace gw {
namespace {

constexpr Position pieceLength = 250'000;

bool trainedHere(const Project& project, const GeneModel& model) {
    const auto same = [](float first, float second) { return std::abs(first - second) < 1e-4F; };
    return std::ranges::count(project.modelNames(), model.card.name) > 0 ||
           std::ranges::equal(model.signature, wordSignature(*project.genome()), same);
}

} // namespace

bool FairGround::holds(const Gene& gene) const {
    const Position middle = gene.span.start + gene.span.length() / 2;
    const auto after = std::ranges::upper_bound(loci, Locus{gene.sequence, {middle, INT64_MAX}});
    return after != loci.begin() && after[-1].sequence == gene.sequence && after[-1].range.contains(middle);
}

std::vector<Locus> FairGround::pieces(Position mostBases) const {
    const double share = std::min(1.0, static_cast<double>(mostBases) / static_cast<double>(totalLength(loci)));
    std::vector<Locus> kept;
    double owed = 0;
    for (const Locus& piece : cutUp(loci, pieceLength)) {
        const auto length = static_cast<double>(piece.range.length());
        if ((owed += share * length) >= length / 2) {
            kept.push_back(piece);
            owed -= length;
        }
    }
    return kept;
}

FairGround fairGround(const Project& project, const GeneModel* model, std::span<const Gene> known) {
    const std::shared_ptr<const Genome> genome = project.genome();
    FairGround ground{wholeSequences(*genome)};
    if (known.empty())
        return ground;
    std::erase_if(ground.loci,
                  [&](Locus whole) { return !std::ranges::binary_search(known, whole.sequence, {}, &Gene::sequence); });
    if (!model || !trainedHere(project, *model))
        return ground;
    // The same genes give the same split, and others are most unlikely to hold out the same number.
    Holdout parts = holdOut(*genome, known);
    if (model->card.heldOut && model->card.heldOut->genes == std::ssize(parts.validationGenes))
        return {std::move(parts.validation), Basis::HeldOut};
    return {ground.loci, Basis::Training};
}

std::vector<Gene> codingGenesOf(const Project& project, std::optional<GeneSetId> set) {
    std::vector<Gene> genes = set ? collectGenes(project, {.set = *set}) : std::vector<Gene>();
    std::erase_if(genes, [](const Gene& gene) { return !isCoding(gene); });
    return genes;
}

std::shared_ptr<const GeneModel> modelBehind(const Project& project, const GeneSetInfo& set) {
    try {
        return set.role == GeneSetRole::Predicted ? loadModel(project, set.provenance.model) : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

} // namespace gw
