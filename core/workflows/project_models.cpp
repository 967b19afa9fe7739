#include "core/workflows/project_models.h"

#include "core/annotation/identity.h"
#include "core/genes/model_file.h"

namespace gw {

std::string storeModel(Project& project, GeneModel model) {
    IdPool names;
    for (const ModelCard& card : bundledModels())
        names.reserve(card.name);
    for (const std::string& name : project.modelNames())
        names.reserve(name);
    model.card.name = names.claim(model.card.name.empty() ? "model" : model.card.name);
    project.addModel(model.card.name, serialiseModel(model));
    return model.card.name;
}

std::vector<ModelCard> projectModels(const Project& project) {
    std::vector<ModelCard> cards;
    for (const std::string& name : project.modelNames())
        if (const auto bytes = project.modelBytes(name))
            cards.push_back(parseModelHeader(*bytes, project.path().string()).card);
    return cards;
}

std::shared_ptr<const GeneModel> loadModel(const Project& project, const std::string& nameOrFile) {
    const auto bytes = project.modelBytes(nameOrFile);
    return bytes ? std::make_shared<const GeneModel>(parseModel(*bytes, project.path().string()))
                 : loadModel(nameOrFile);
}

} // namespace gw
