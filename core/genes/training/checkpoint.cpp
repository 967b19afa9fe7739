#include "core/genes/training/checkpoint.h"

#include "core/io/json.h"
#include "core/io/output_file.h"
#include "core/io/sealed_file.h"

namespace gw {
namespace {

using Json = nlohmann::json;

constexpr SealedFormat checkpointFormat{"checkpoint", 1};

/// All have the length of the parameters.
template <class AnyCheckpoint>
auto arraysOf(AnyCheckpoint& checkpoint) {
    return std::array{&checkpoint.state.parameters, &checkpoint.state.optimiser.momentum,
                      &checkpoint.state.optimiser.variance, &checkpoint.bestParameters};
}

} // namespace

void writeCheckpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
    Json header{{"run", checkpoint.run}, {"steps", checkpoint.state.optimiser.steps}, {"curve", Json::array()}};
    for (const TrainingPoint& point : checkpoint.curve) {
        Json& entry = header["curve"].emplace_back(Json{{"step", point.step}, {"steps", point.steps}});
        if (point.loss)
            entry["loss"] = *point.loss;
        if (point.heldOut)
            entry["heldOut"] = {point.heldOut->genes, point.heldOut->geneF1, point.heldOut->exonF1};
    }
    std::string payload;
    for (const std::vector<float>* array : arraysOf(checkpoint))
        payload.append(reinterpret_cast<const char*>(array->data()), array->size() * sizeof(float));
    OutputFile file(path);
    file.stream() << checkpointFormat.seal({header.dump(), payload});
    file.commit();
}

std::optional<Checkpoint> readCheckpoint(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path))
        return {};
    const std::string bytes = checkpointFormat.read(path);
    auto [headerText, payload] = checkpointFormat.unseal(bytes, path.string());
    const Json header = Json::parse(headerText);
    Checkpoint checkpoint{.run = header.at("run"), .state = {.optimiser = {.steps = header.at("steps")}}};
    for (const Json& entry : header.at("curve")) {
        TrainingPoint& point = checkpoint.curve.emplace_back(TrainingPoint{entry.at("step"), entry.at("steps")});
        if (entry.contains("loss"))
            point.loss = entry["loss"].get<double>();
        if (entry.contains("heldOut"))
            point.heldOut = {entry["heldOut"].at(0), entry["heldOut"].at(1), entry["heldOut"].at(2)};
    }
    const auto arrays = arraysOf(checkpoint);
    const std::size_t count = payload.size() / arrays.size() / sizeof(float);
    for (std::vector<float>* array : arrays) {
        array->resize(count);
        payload.remove_prefix(payload.copy(reinterpret_cast<char*>(array->data()), count * sizeof(float)));
    }
    return checkpoint;
}

} // namespace gw
