#include "core/genes/model_file.h"

#include "core/base/error.h"
#include "core/genes/linear/linear_scorer.h"
#include "core/genes/neural/neural_scorer.h"
#include "core/genes/transcripts/transcript_network.h"
#include "core/io/json.h"
#include "core/io/sealed_file.h"

#include <Eigen/Core>
#include <fmt/core.h>

#include <bit>

namespace gw {

// These names are the keys of the file: a member that is renamed needs a new format version.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Architecture::Level, pool, width, down, up)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Architecture, stemTaps, levels, siteOffsets, siteWidth, pruneBelow)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recalibration, slope, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibration, geneBias, intronBias, genes, exons)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HeldOutAccuracy, genes, geneF1, exonF1)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelCard, name, description, trainingGenes, programVersion)
namespace linear {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Term, sensor, link, order, informants, kind, before, after, knots)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gate, term, least)
} // namespace linear

namespace {

using Json = nlohmann::json;
static_assert(std::endian::native == std::endian::little, "parameters are stored as they lie in memory");

/// Format 2 only added keys and scorers, so format 1 reads as it does.
constexpr SealedFormat modelFormat{"model", 2};

/// The half-precision numbers after the header, taken a run at a time.
class Payload {
public:
    explicit Payload(std::string_view bytes) : m_bytes(bytes) {}

    std::vector<float> take(std::size_t count) {
        require(count * sizeof(Eigen::half) <= m_bytes.size());
        std::vector<Eigen::half> stored(count);
        m_bytes.remove_prefix(m_bytes.copy(reinterpret_cast<char*>(stored.data()), count * sizeof(Eigen::half)));
        std::vector<float> values(stored.begin(), stored.end());
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
            throw InputError("some of its parameters are not numbers; train it again");
        return values;
    }

    void requireEnd() const { require(m_bytes.empty()); }

private:
    static void require(bool fits) {
        if (!fits)
            throw InputError("its parameters do not match its architecture");
    }

    std::string_view m_bytes;
};

std::shared_ptr<const Scorer> parseScorer(const Json& header, const ModelCard& card, Payload& payload) {
    if (card.method == GeneMethod::Neural) {
        Network network(header.at("architecture").get<Architecture>(), !card.informants.empty());
        std::vector<float> parameters = payload.take(network.layout().size());
        return std::make_shared<NeuralScorer>(std::move(network), std::move(parameters), card.informants);
    }
    constexpr std::size_t mostTerms = 500; // Each gets its table before the payload can be held against it.
    if (header.at("terms").size() > mostTerms)
        throw InputError("it has more features than this version can run");
    const auto design = std::make_shared<linear::Design>(card.informants, header.at("gates"), header.at("terms"));
    for (linear::Gate& gate : design->gates)
        gate.term.table = payload.take(gate.term.table.size());
    for (linear::Term& term : design->terms)
        term.table = payload.take(term.table.size());
    return std::make_shared<LinearScorer>(design, payload.take(design->layout.size()));
}

void serialiseScorer(const Scorer& scorer, Json& header, std::vector<Eigen::half>& payload) {
    const auto add = [&](const std::vector<float>& values) {
        for (const float value : values)
            payload.emplace_back(value);
    };
    if (const auto* neural = dynamic_cast<const NeuralScorer*>(&scorer)) {
        header["architecture"] = neural->network().architecture();
        return add(neural->parameters());
    }
    const auto& sum = dynamic_cast<const LinearScorer&>(scorer);
    header["gates"] = sum.design()->gates;
    header["terms"] = sum.design()->terms;
    for (const linear::Gate& gate : sum.design()->gates)
        add(gate.term.table);
    for (const linear::Term& term : sum.design()->terms)
        add(term.table);
    add(sum.parameters());
}

ModelCard parseCard(const Json& header) {
    ModelCard card = header.at("card");
    const auto method = named<GeneMethod>(header.at("scorer").get<std::string>());
    const auto objective = named<Objective>(header.value("objective", "cml"));
    if (!method || !objective)
        throw InputError("its kind of scorer is from a newer Genewright; upgrade to use it");
    card.method = *method;
    card.objective = *objective;
    card.informants = header.value("informants", card.informants);
    if (header.contains("heldOut"))
        card.heldOut = header["heldOut"].get<HeldOutAccuracy>();
    return card;
}

GeneModel parse(std::string_view bytes, std::string_view file, bool withScorer) {
    const SealedFormat::Parts parts = modelFormat.unseal(bytes, file);
    try {
        const Json header = Json::parse(parts.header);
        GeneModel model{.card = parseCard(header),
                        .calibration = header.at("calibration"),
                        .geneticCode = GeneticCode::byId(header.at("geneticCode")).id(),
                        .signature = header.at("signature"),
                        .boundaryCredit = header.value("boundaryCredit", 0.0)};
        if (withScorer) {
            Payload payload(parts.payload);
            model.scorer = parseScorer(header, model.card, payload);
            if (header.value("transcripts", false))
                model.transcripts =
                    std::make_shared<TranscriptNetwork>(payload.take(TranscriptNetwork::layout().size()));
            payload.requireEnd();
        }
        return model;
    } catch (const Json::exception& error) {
        throw InputError(file, fmt::format("this model's header is damaged: {}", error.what()));
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
}

} // namespace

std::string serialiseModel(const GeneModel& model) {
    Json header{{"card", model.card},
                {"scorer", nameOf(model.card.method)},
                {"objective", nameOf(model.card.objective)},
                {"informants", model.scorer->inputs().informants},
                {"calibration", model.calibration},
                {"boundaryCredit", model.boundaryCredit},
                {"geneticCode", model.geneticCode},
                {"signature", model.signature},
                {"transcripts", model.transcripts != nullptr}};
    if (model.card.heldOut)
        header["heldOut"] = *model.card.heldOut;
    std::vector<Eigen::half> stored;
    serialiseScorer(*model.scorer, header, stored);
    if (model.transcripts)
        for (const float value : model.transcripts->weights().values)
            stored.emplace_back(value);
    return modelFormat.seal({header.dump(-1, ' ', false, Json::error_handler_t::replace),
                             {reinterpret_cast<const char*>(stored.data()), stored.size() * sizeof(Eigen::half)}});
}

GeneModel parseModel(std::string_view bytes, std::string_view file) {
    return parse(bytes, file, true);
}

GeneModel parseModelHeader(std::string_view bytes, std::string_view file) {
    return parse(bytes, file, false);
}

GeneModel readModel(const std::filesystem::path& path) {
    return parseModel(modelFormat.read(path), path.string());
}

} // namespace gw
