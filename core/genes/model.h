#pragma once

#include <memory>
#include <string>
#include <vector>

namespace gw {

class GeneModel;

struct ModelCard {
    std::string name;
    std::string description;
};

std::vector<ModelCard> bundledModels();

/// A bundled model by name, or else a model file. Throws InputError.
std::shared_ptr<const GeneModel> loadModel(const std::string& nameOrFile);

} // namespace gw
