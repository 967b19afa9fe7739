#include "app/cli/subcommands.h"
#include "core/genes/model.h"
#include "core/io/json.h"

#include <fmt/core.h>

namespace gw::cli {
namespace {

struct Arguments {
    std::vector<std::string> models;
    bool json = false;
};

void printTable(const std::vector<ModelCard>& cards) {
    constexpr std::string_view row = "{:<12} {:>6} {:>8} {:>7} {:>7}  {}\n";
    fmt::print(row, "name", "genes", "held out", "gene F1", "exon F1", "description");
    for (const ModelCard& card : cards) {
        const HeldOutAccuracy heldOut = card.heldOut.value_or(HeldOutAccuracy());
        const auto percent = [&](double f1) { return card.heldOut ? fmt::format("{:.1f}", 100 * f1) : "-"; };
        fmt::print(row, card.name, card.trainingGenes, heldOut.genes, percent(heldOut.geneF1), percent(heldOut.exonF1),
                   card.description);
    }
}

void printJson(const std::vector<ModelCard>& cards) {
    auto list = nlohmann::ordered_json::array();
    for (const ModelCard& card : cards) {
        list.push_back(
            {{"name", card.name}, {"description", card.description}, {"training_genes", card.trainingGenes}});
        if (card.heldOut)
            list.back()["held_out"] = {{"genes", card.heldOut->genes},
                                       {"gene_f1", 100 * card.heldOut->geneF1},
                                       {"exon_f1", 100 * card.heldOut->exonF1}};
    }
    fmt::print("{}\n", list.dump());
}

void listModels(const Arguments& arguments) {
    std::vector<ModelCard> cards;
    for (const std::string& model : arguments.models)
        cards.push_back(loadModel(model)->card);
    (arguments.json ? printJson : printTable)(cards.empty() ? bundledModels() : cards);
}

} // namespace

Command modelsCommand() {
    const auto arguments = std::make_shared<Arguments>();
    return {"models",
            "List the bundled models, with their accuracy on held-out genes",
            {{"MODEL", &arguments->models, "Show these models or model files instead"},
             {"--json", &arguments->json, "Print JSON"}},
            [arguments] { listModels(*arguments); }};
}

} // namespace gw::cli
