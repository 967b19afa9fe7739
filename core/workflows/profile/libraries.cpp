#include "core/workflows/profile/libraries.h"

#include "core/base/error.h"
#include "core/io/json.h"
#include "core/profile/hmmer_file.h"
#include "core/profile/search/calibration.h"
#include "core/profile/tuning/result_file.h"
#include "core/workflows/profile/bundled.h"

#include <fmt/core.h>

namespace gw::profile {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Library, id, name, path)

namespace {

namespace fs = std::filesystem;

constexpr int formatVersion = 1;
constexpr std::string_view listKey = "profile/libraries";
constexpr std::string_view tuningKey = "profile/tuning";

std::string textKey(const std::string& id) {
    return "profile/library/" + id;
}

std::string idOf(std::string_view content) {
    return fmt::format("{:016x}", fingerprint(content));
}

fs::path folderOf(const Project& project) {
    return fs::absolute(project.path()).parent_path();
}

void saveList(Project& project, const std::vector<Library>& list) {
    const nlohmann::json json{{"format", formatVersion}, {"libraries", list}};
    project.setSetting(listKey, json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void enlist(Project& project, Library library) {
    std::vector<Library> list = libraries(project);
    if (std::ranges::count(list, library.id, &Library::id) == 0)
        list.push_back(std::move(library));
    saveList(project, list);
}

} // namespace

Library bundledLibrary() {
    return {"bundled", "Bundled"};
}

std::vector<Library> libraries(const Project& project) {
    const std::optional<std::string> text = project.setting(listKey);
    if (!text)
        return {bundledLibrary()};
    try {
        const auto json = nlohmann::json::parse(*text);
        if (json.at("format").get<int>() > formatVersion)
            throw InputError(project.path().string(), "its profiles were stored by a newer version of Genewright");
        return json.at("libraries");
    } catch (const nlohmann::json::exception&) {
        throw InputError(project.path().string(), "its list of profiles is damaged");
    }
}

std::vector<Profile> loadLibrary(const Project& project, const Library& library, const Progress& progress) {
    Report titles;
    std::vector<Profile> profiles = library.id == bundledLibrary().id ? bundledProfiles()
                                    : library.path.empty()
                                        ? parseProfiles(project.setting(textKey(library.id)).value_or(""), library.name)
                                        : readProfiles(folderOf(project) / library.path, titles, progress);
    for (Profile& profile : profiles) {
        progress.throwIfCancelled();
        if (!profile.local)
            profile.local = calibrateLocal(profile);
    }
    return profiles;
}

void addLibrary(Project& project, const std::string& name, std::span<const Profile> profiles) {
    std::string text;
    for (const Profile& profile : profiles)
        text += profileText(profile);
    project.setSetting(textKey(idOf(text)), text);
    enlist(project, {idOf(text), name});
}

void addLibraryFile(Project& project, const fs::path& file, Report& report, const Progress& progress) {
    const std::vector<Profile> profiles = readProfiles(file, report, progress);
    std::size_t nodes = 0;
    for (const Profile& profile : profiles)
        nodes += profile.length();
    if (nodes <= mostStoredNodes)
        return addLibrary(project, file.filename().string(), profiles);
    const std::string path = fs::proximate(file, folderOf(project)).string();
    enlist(project, {idOf(path), file.filename().string(), path});
}

void addBundledLibrary(Project& project) {
    enlist(project, bundledLibrary());
}

void removeLibrary(Project& project, const std::string& id) {
    std::vector<Library> list = libraries(project);
    std::erase_if(list, [&](const Library& library) { return library.id == id; });
    saveList(project, list);
    project.removeSetting(textKey(id));
}

std::optional<TuningResult> savedTuning(const Project& project) {
    const std::optional<std::string> json = project.setting(tuningKey);
    return json ? std::optional(parseTuning(*json, project.path().string())) : std::nullopt;
}

void saveTuning(Project& project, const TuningResult& result) {
    project.setSetting(tuningKey, tuningJson(result));
}

std::uint64_t fingerprint(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : bytes)
        hash = (hash ^ byte) * 0x100000001b3;
    return hash;
}

} // namespace gw::profile
