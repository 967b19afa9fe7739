#pragma once

#include "core/project/project.h"
#include "core/workflows/predict.h"

namespace gw {

/// Keeps predicted genes in the project's set for their model, in place of those that were predicted there before.
/// `model` is a bundled name or a file.
GeneSetId storePrediction(Project& project, const std::string& model, const PredictOptions& options,
                          std::span<const Gene> genes);

} // namespace gw
