#include "core/splice/model_file.h"

#include "core/base/error.h"
#include "core/io/json.h"
#include "core/io/sealed_file.h"
#include "core/io/text.h"
#include "core/splice/archive.h"

#include <fmt/core.h>

namespace gw::splice {
namespace {

constexpr SealedFormat format{"splice model", 1};

SpliceModel parseHeader(std::string_view text, const ArchiveReader& archive) {
    const nlohmann::json header = nlohmann::json::parse(text);
    const std::string name = header.at("method"), site = header.at("site");
    const auto method = std::ranges::find(methods(), name, &Method::name);
    if (method == methods().end())
        throw InputError(archive.file(),
                         fmt::format("the method {} is from a newer Genewright; upgrade to use it", excerpt(name)));
    const auto kind = std::ranges::find(spliceKinds, site, nameOf);
    archive.require(kind != spliceKinds.end());
    const auto count = [&](const char* key, std::int64_t most) {
        archive.require(header.at(key).is_number_unsigned() && header.at(key) <= most);
        return header.at(key).get<std::int64_t>();
    };
    const Flanks flanks{static_cast<int>(count("before", widestFlank)), static_cast<int>(count("after", widestFlank))};
    const int consensus = flanks.before + consensusOf(*kind).offset;
    archive.require(consensus >= 0 && consensus + 2 <= flanks.width() && flanks.width() <= method->mostBases);
    archive.require(std::abs(header.at("cutoff").get<double>()) < 1e30);
    return {.method = &*method,
            .kind = *kind,
            .flanks = flanks,
            .cutoff = header.at("cutoff"),
            .trueSites = count("true_sites", INT32_MAX),
            .falseSites = count("false_sites", INT32_MAX),
            .source = header.at("source")};
}

SpliceModel cardOf(std::string_view header, const ArchiveReader& archive) {
    try {
        return parseHeader(header, archive);
    } catch (const nlohmann::json::exception&) {
        archive.refuse();
    }
}

} // namespace

std::string serialiseSpliceModel(const SpliceModel& model) {
    const nlohmann::json header{{"method", model.method->name},    {"site", nameOf(model.kind)},
                                {"before", model.flanks.before},   {"after", model.flanks.after},
                                {"cutoff", model.cutoff},          {"true_sites", model.trueSites},
                                {"false_sites", model.falseSites}, {"source", model.source}};
    ArchiveWriter archive;
    model.classifier->save(archive);
    return format.seal({header.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), archive.bytes()});
}

SpliceModel parseSpliceModel(std::string_view bytes, std::string_view file) {
    const auto [header, payload] = format.unseal(bytes, file);
    ArchiveReader archive(payload, file);
    SpliceModel model = cardOf(header, archive);
    model.classifier = model.method->load({archive, model.kind, model.flanks});
    archive.require(archive.finished());
    return model;
}

SpliceModel parseSpliceCard(std::string_view bytes, std::string_view file) {
    return cardOf(format.unseal(bytes, file).header, {{}, file});
}

SpliceModel readSpliceModel(const std::filesystem::path& path) {
    return parseSpliceModel(format.read(path), path.string());
}

} // namespace gw::splice
