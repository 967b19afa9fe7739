#include "core/workflows/motif/library.h"

#include "core/annotation/identity.h"
#include "core/base/error.h"
#include "core/base/version.h"
#include "core/io/json.h"
#include "core/io/locus_text.h"
#include "core/io/text.h"
#include "core/seq/sample.h"
#include "core/workflows/motif/studies.h"
#include "core/workflows/thresholds.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>

namespace gw::motif {
namespace {

using Json = nlohmann::json;

constexpr int formatVersion = 1;
constexpr std::string_view libraryKey = "motif/library", scanPrefix = "motif/scan/", counterKey = "motif/last-scan";

void require(bool sound) {
    if (!sound)
        throw std::domain_error("a value is out of range");
}

std::string encode(Json json) {
    json["format"] = formatVersion;
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Read>
auto decode(const Project& project, const std::string& text, Read read) {
    try {
        const Json json = Json::parse(text);
        if (json.at("format").get<int>() <= formatVersion)
            return read(json);
    } catch (const std::exception&) {
        throw InputError(project.path().string(), "its motif data is damaged");
    }
    throw InputError(project.path().string(), "its motif data was saved by a newer Genewright; upgrade to use it");
}

Json toJson(std::span<const Matrix> matrices) {
    Json list = Json::array();
    for (const Matrix& matrix : matrices)
        list.push_back({{"id", matrix.id}, {"name", matrix.name}, {"counts", matrix.counts}});
    return list;
}

std::vector<Matrix> matricesIn(const Json& json) {
    std::vector<Matrix> matrices;
    for (const Json& entry : json.at("matrices")) {
        const Matrix& matrix = matrices.emplace_back(Matrix{entry.at("id"), entry.at("name"), entry.at("counts")});
        require(matrix.width() > 0 && matrix.width() <= widestMatrix);
        for (const PerBase& column : matrix.counts)
            require(std::ranges::min(column) >= 0 && std::ranges::max(column) < 1e31);
    }
    return matrices;
}

Json toJson(const Background& background) {
    const MarkovChain& chain = background.chain;
    Json json{{"source", background.source},
              {"words", chain.probabilities(chain.order() + 1)},
              {"bases", background.trainingBases}};
    if (const auto& window = background.window)
        json["window"] = {{"length", window->length}, {"order", window->order}, {"pseudo", window->pseudoFrequency}};
    return json;
}

Background backgroundIn(const Json& json) {
    const std::vector<double> words = json.at("words");
    require(words.size() >= 4 && std::has_single_bit(words.size()) && std::countr_zero(words.size()) % 2 == 0 &&
            std::ranges::min(words) > 0 && std::ranges::max(words) <= 1);
    Background background{json.at("source"), MarkovChain(words), {}, json.at("bases")};
    if (const auto window = json.find("window"); window != json.end())
        background.window = {window->at("length"), window->at("order"), window->at("pseudo")};
    return background;
}

Json toJson(const SavedScan& scan, const Genome& genome) {
    const auto& [background, scoring, cutoff, withPValues] = scan.settings;
    Json json{{"name", scan.name},
              {"matrices", toJson(scan.matrices)},
              {"background", toJson(background)},
              {"pseudoWeight", scoring.pseudoWeight},
              {"equalShares", scoring.equalShares},
              {"decimals", scoring.decimals},
              {"skipMasked", scoring.skipMasked},
              {"regions", Json::array()},
              {"genes", scan.regions.genes},
              {"program", programVersion()}};
    if (cutoff.weight)
        json["weight"] = *cutoff.weight;
    if (cutoff.pValue)
        json["pValue"] = *cutoff.pValue;
    if (!scan.regions.genes.empty() || scan.regions.loci != wholeSequences(genome))
        for (const auto& [sequence, range] : scan.regions.loci)
            json["regions"].push_back(std::array<Position, 3>{sequence, range.start, range.end});
    return json;
}

SavedScan scanIn(const Json& json, const Genome& genome) {
    const auto optional = [&](const char* key) {
        return json.contains(key) ? std::optional(json[key].get<double>()) : std::nullopt;
    };
    SavedScan scan{json.at("name"),
                   matricesIn(json),
                   {backgroundIn(json.at("background")),
                    {json.at("pseudoWeight"), json.at("equalShares"), json.at("decimals"), json.at("skipMasked")},
                    {optional("weight"), optional("pValue")}},
                   {{}, json.at("genes")},
                   json.at("program")};
    scan.settings.validate();
    for (const auto& [sequence, start, end] : json.at("regions").get<std::vector<std::array<Position, 3>>>()) {
        require(sequence >= 0 && sequence < std::ssize(genome.sequences()) && start >= 0 && start <= end &&
                end <= genome.sequences()[sequence].length);
        scan.regions.loci.push_back({static_cast<SequenceId>(sequence), {start, end}});
    }
    require(!scan.matrices.empty() &&
            (scan.regions.genes.empty() || scan.regions.genes.size() == scan.regions.loci.size()));
    return scan;
}

std::string claimKey(Project& project, const std::string& contents) {
    const std::int64_t number = parseInteger(project.setting(counterKey).value_or("")).value_or(0) + 1;
    project.setSetting(counterKey, std::to_string(number));
    // The contents are in the key too, so that two programs that save at once do not take the same one.
    return fmt::format("{}{:06}-{:04x}", scanPrefix, number, std::hash<std::string>()(contents) & 0xffff);
}

void storeLibrary(Project& project, std::span<const Matrix> matrices) {
    project.setSetting(libraryKey, encode({{"matrices", toJson(matrices)}}));
}

} // namespace

std::vector<Matrix> libraryOf(const Project& project) {
    const auto text = project.setting(libraryKey);
    return text ? decode(project, *text, matricesIn) : std::vector<Matrix>();
}

std::vector<std::string> addToLibrary(Project& project, std::span<const Matrix> matrices) {
    std::vector<Matrix> library = libraryOf(project);
    IdPool pool([](const std::string& id) { return isGeneMatrix({id}); });
    std::unordered_map<std::string, std::size_t> byId;
    for (const Matrix& matrix : library) {
        pool.reserve(matrix.id);
        byId.emplace(matrix.id, byId.size());
    }
    std::vector<std::string> ids;
    for (const Matrix& matrix : matrices) {
        const auto namesake = byId.find(matrix.id);
        const bool known = namesake != byId.end() && library[namesake->second] == matrix;
        ids.push_back(known ? matrix.id : pool.claim(matrix.id));
        if (!known)
            library.emplace_back(matrix).id = ids.back();
    }
    storeLibrary(project, library);
    return ids;
}

Matrix addSiteToLibrary(Project& project, const std::string& id, const std::string& letters) {
    if (isGeneMatrix({id}))
        throw InputError(fmt::format("{} is built from the genes; choose another name", id));
    std::vector<Matrix> library = libraryOf(project);
    auto matrix = std::ranges::find(library, id, &Matrix::id);
    if (matrix == library.end())
        matrix = library.insert(matrix, matrixFromSites(id, {&letters, 1}));
    else if (matrix->counts.size() == letters.size())
        addSite(*matrix, letters);
    else
        throw InputError(
            fmt::format("{} has {} columns, but the site has {} bases", id, matrix->width(), letters.size()));
    storeLibrary(project, library);
    return *matrix;
}

void removeFromLibrary(Project& project, std::span<const std::string> ids) {
    std::vector<Matrix> library = libraryOf(project);
    const std::unordered_set<std::string> unwanted(ids.begin(), ids.end());
    std::erase_if(library, [&](const Matrix& matrix) { return unwanted.contains(matrix.id); });
    storeLibrary(project, library);
}

float SavedScan::score(const Hit& hit) const {
    const Scoring& scoring = settings.scoring;
    const double exact = ranksByWeight() ? scoring.weight(scoring.level(hit.weight)) : -std::log10(hit.pValue);
    const auto near = static_cast<float>(exact);
    return near < exact ? std::nextafter(near, HUGE_VALF) : near; // So that a weight of 4.7 reaches a threshold of 4.7.
}

double SavedScan::threshold() const {
    return ranksByWeight() ? settings.cutoff.weight.value_or(0) : -std::log10(*settings.cutoff.pValue);
}

ScanSettings SavedScan::at(double threshold) const {
    ScanSettings changed = settings;
    if (ranksByWeight())
        changed.cutoff.weight = threshold;
    else
        changed.cutoff.pValue = std::pow(10, -std::clamp(threshold, 0.0, 300.0));
    return changed;
}

double SavedScan::lowestThreshold() const {
    const double room = (ranksByWeight() ? 3 : 1) * (matrices.size() > 3 ? 1 : 2);
    return std::min(threshold(), std::max(threshold() - room, ranksByWeight() ? 0.0 : 2.0));
}

std::vector<std::string> scanKeys(const Project& project) {
    return project.settingKeys(scanPrefix);
}

SavedScan loadScan(const Project& project, const std::string& key) {
    const auto text = project.setting(key);
    if (!text)
        throw InputError(project.path().string(), "the scan is no longer in the project");
    return decode(project, *text, [&](const Json& json) { return scanIn(json, *project.genome()); });
}

std::string saveScan(Project& project, const SavedScan& scan) {
    const std::string text = encode(toJson(scan, *project.genome()));
    const std::vector<std::string> keys = scanKeys(project);
    const auto same = std::ranges::find_if(keys, [&](const std::string& key) { return project.setting(key) == text; });
    const std::string key = same != keys.end() ? *same : claimKey(project, text);
    saveThreshold(project, key, scan.threshold());
    project.setSetting(key, text);
    return key;
}

void removeScan(Project& project, const std::string& key) {
    project.removeSetting(key);
    saveThreshold(project, key, std::nullopt);
}

std::string nameFor(std::span<const Matrix> matrices) {
    return matrices.size() == 1 ? matrices[0].label() : formatCount(std::ssize(matrices)) + " matrices";
}

} // namespace gw::motif
