#include "core/workflows/predict_project.h"

#include "core/io/locus_text.h"

namespace gw {

GeneSetId storePrediction(Project& project, const std::string& model, const PredictOptions& options,
                          std::span<const Gene> genes) {
    Provenance provenance{.model = model};
    if (options.region)
        provenance.settings = "--region " + formatLocus(*project.genome(), *options.region);
    for (const GeneSetInfo& set : project.geneSets()) {
        if (set.role == GeneSetRole::Predicted && set.provenance.model == model) {
            project.replaceGenes(set.id, options.region, genes, provenance);
            return set.id;
        }
    }
    return project.addGeneSet("Predicted", GeneSetRole::Predicted, provenance, genes);
}

} // namespace gw
