#pragma once

#include "core/genes/model.h"
#include "core/project/project.h"

namespace gw {

/// Keeps a trained model in the project, and returns the name that it goes by there: its own, with a number if a
/// bundled or stored model has that.
std::string storeModel(Project& project, GeneModel model);

/// Oldest first.
std::vector<ModelCard> projectModels(const Project& project);

/// The project's model of this name, or else a bundled one, or else a model file.
std::shared_ptr<const GeneModel> loadModel(const Project& project, const std::string& nameOrFile);

} // namespace gw
