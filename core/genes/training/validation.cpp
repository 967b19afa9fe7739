#include "core/genes/training/validation.h"

#include "core/base/parallel.h"
#include "core/genes/finder.h"
#include "core/genes/gene_calls.h"
#include "core/genes/tiles.h"
#include "core/genes/training/coverage.h"
#include "core/seq/sample.h"

#include <utility>

namespace gw {
namespace {

Assessment judge(std::vector<Gene> predicted, const ValidationSet& validation) {
    if (!validation.complete) {
        const GeneCoverage known(validation.genes);
        std::erase_if(predicted, [&](const Gene& gene) { return !known.touches(gene); });
    }
    return assessGenes(validation.genes, predicted);
}

/// Predicts the validation set again and again from one run of the scorer.
class Redecoder {
public:
    Redecoder(InformedGenome subject, const GeneModel& model, const ValidationSet& validation, const Progress& progress)
        : m_validation(validation), m_code(GeneticCode::byId(model.geneticCode)),
          m_scores(TileScorer(subject, model, PrunedSites::Omit).score(validation.loci, [&](Position) {
              progress.throwIfCancelled();
          })) {}

    [[nodiscard]] Assessment assess(const GeneModel& model) const {
        const LengthScores lengths = calibratedLengths(model);
        std::vector<std::vector<Gene>> found(2 * m_scores.size());
        parallelFor(found.size(), [&](std::size_t index, std::size_t) {
            const Lattice lattice(m_scores[index / 2][index % 2], m_code);
            for (const ParsedGene& gene :
                 decodeGenes(lattice, lengths, Posteriors(lattice, lengths), model.boundaryCredit))
                found[index].push_back(toGene(gene, m_validation.loci[index / 2], bothStrands[index % 2], model));
        });
        std::vector<Gene> genes;
        for (std::vector<Gene>& some : found)
            std::ranges::move(some, std::back_inserter(genes));
        selectGenes(genes);
        return judge(std::move(genes), m_validation);
    }

private:
    const ValidationSet& m_validation;
    const GeneticCode& m_code;
    std::vector<ByStrand<StrandScores>> m_scores;
};

/// Moves `value` by whole steps for as long as each raises `merit` by more than `price`.
template <class Number, class Merit>
void climb(Number& value, Number step, double price, double& best, Merit merit) {
    for (const Number direction : {-step, step}) {
        const Number start = value;
        for (;;) {
            const Number kept = std::exchange(value, value + direction);
            const double next = merit();
            if (next <= best + price) {
                value = kept;
                break;
            }
            best = next;
        }
        if (value != start)
            return;
    }
}

} // namespace

ValidationSet ValidationSet::thinned(Position bases) const {
    const auto stride = static_cast<std::size_t>(totalLength(loci) / bases + 1);
    ValidationSet some{.complete = complete};
    for (std::size_t index = 0; index < loci.size(); index += stride) {
        some.loci.push_back(loci[index]);
        std::ranges::copy(genesStartingIn(loci[index], genes), std::back_inserter(some.genes));
    }
    return some;
}

Assessment assess(InformedGenome subject, const GeneModel& model, const ValidationSet& validation,
                  const Progress& progress) {
    return judge(findGenes(subject, model, validation.loci, progress.silent()), validation);
}

Assessment calibrate(InformedGenome subject, GeneModel& model, const ValidationSet& validation,
                     const Progress& progress) {
    const Redecoder redecoder(subject, model, validation, progress);
    Calibration& calibration = model.calibration;
    const Calibration start = calibration;
    const auto merit = [&] {
        progress.throwIfCancelled();
        const GeneAccuracy accuracy = redecoder.assess(model).accuracy;
        return accuracy.gene.f1() + accuracy.exon.f1();
    };
    // A step must put right more than chance would: one gene and its exons. Without every gene, false ones go unseen.
    const double price = 1.0 / static_cast<double>(validation.genes.size());
    if (validation.complete) {
        double best = merit();
        climb(calibration.geneBias, 2.0f, price, best, merit);
        climb(calibration.intronBias, 1.0f, price, best, merit);
    }

    calibration.genes = calibration.exons = {};
    const GeneForecasts raw = redecoder.assess(model).forecasts;
    calibration.genes = fitRecalibration(raw.genes, start.genes);
    calibration.exons = fitRecalibration(raw.exons, start.exons);
    return redecoder.assess(model);
}

} // namespace gw
