#include "core/workflows/profile/domain_index.h"

#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/io/json.h"
#include "core/profile/search/search.h"

#include <fmt/core.h>

#include <unordered_set>

namespace gw::profile {
namespace {

constexpr int formatVersion = 1;
constexpr std::string_view hitsKey = "profile/hits";

/// Nodes times residues.
constexpr double quickCells = 5e10;

/// Weak hits are kept for the threshold's sake, but fewer the more profiles there are to make them by chance.
double lowestKept(std::size_t profiles) {
    return 4 + std::log2(static_cast<double>(profiles)) / 2;
}

std::uint64_t editionOf(std::span<const Profile> profiles) {
    std::string summary;
    for (const Profile& profile : profiles)
        summary += fmt::format("{} {} {:.4f} {:.4f}\n", profile.family.name, profile.length(),
                               profile.local->forward.location, profile.nodes.back().match.front());
    return fingerprint(summary);
}

/// From a stored row: profile, first residue, first node, states, bits, bias. Nothing if it does not fit the profile.
std::optional<Domain> domainFrom(const nlohmann::json& row, const Profile& profile) {
    const std::string states = row.at(3);
    const Position residue = row.at(1).get<std::uint32_t>();
    const Position node = row.at(2).get<std::uint32_t>();
    const Trace trace{{residue, residue + std::ssize(states) - std::ranges::count(states, 'D')},
                      {node, node + std::ssize(states) - std::ranges::count(states, 'I')},
                      states};
    if (!states.starts_with('M') || trace.nodes.end > static_cast<Position>(profile.length()))
        return std::nullopt;
    return Domain{trace, {row.at(4), row.at(5)}};
}

} // namespace

DomainIndex::DomainIndex(std::shared_ptr<const Project> project, std::vector<Library> libraries)
    : m_project(std::move(project)), m_libraries(std::move(libraries)) {}

std::shared_ptr<const DomainIndex::Catalogue> DomainIndex::catalogue(const Progress& progress) {
    const std::lock_guard lock(m_loading);
    if (m_catalogue)
        return m_catalogue;
    Catalogue catalogue{.problems = std::vector<std::string>(m_libraries.size())};
    for (std::size_t library = 0; library < m_libraries.size(); ++library) {
        try {
            for (Profile& profile : loadLibrary(*m_project, m_libraries[library], progress)) {
                catalogue.nodes += profile.length();
                catalogue.libraryOf.push_back(library);
                catalogue.profiles.push_back(std::move(profile));
            }
        } catch (const InputError& error) {
            catalogue.problems[library] = error.what();
        }
    }
    restore(catalogue);
    return m_catalogue = std::make_shared<const Catalogue>(std::move(catalogue));
}

void DomainIndex::searchNew(const Catalogue& catalogue, std::span<const std::string> proteins, Effort effort,
                            const Progress& progress) {
    ProteinSet unknown;
    std::vector<std::uint64_t> keys;
    std::unordered_set<std::uint64_t> met;
    for (const std::string& protein : proteins) {
        const std::uint64_t key = fingerprint(protein);
        if (const std::lock_guard lock(m_mutex); !m_found.contains(key) && met.insert(key).second) {
            unknown.add({}, std::string_view(protein).substr(0, longestProtein));
            keys.push_back(key);
        }
    }
    if (keys.empty() ||
        (effort == Effort::Quick && static_cast<double>(catalogue.nodes * unknown.all().size()) > quickCells))
        return;
    std::vector<std::vector<Found>> found(keys.size());
    if (!unknown.all().empty())
        for (Hit& hit :
             search(catalogue.profiles, unknown, {.minScore = lowestKept(catalogue.profiles.size())}, progress))
            found[hit.protein].push_back({hit.profile, std::move(hit.match.domains)});
    const std::lock_guard lock(m_mutex);
    for (std::size_t at = 0; at < keys.size(); ++at)
        m_found[keys[at]] = std::move(found[at]);
}

std::vector<std::optional<GeneDomains>> DomainIndex::domainsOf(std::span<const Gene> genes, Effort effort,
                                                               const Progress& progress) {
    const std::shared_ptr<const Catalogue> all = catalogue(progress);
    std::vector<std::optional<GeneDomains>> result(genes.size(), GeneDomains());
    if (all->profiles.empty())
        return result;
    const auto genome = m_project->genome();
    std::vector<std::string> proteins;
    for (const Gene& gene : genes) {
        progress.throwIfCancelled();
        for (const Transcript& transcript : gene.transcripts)
            proteins.push_back(transcript.cds.empty() ? "" : protein(*genome, gene, transcript));
    }
    searchNew(*all, proteins, effort, progress);

    const auto place = [&](const Gene& gene, std::size_t isoform, Position length, const Found& found,
                           GeneDomains& domains) {
        const Transcript& transcript = gene.transcripts[isoform];
        const Profile& profile = all->profiles[found.profile];
        const std::vector<Wholeness> verdicts = judgeWholeness(profile, found.domains, length);
        for (std::size_t at = 0; at < verdicts.size(); ++at) {
            const Domain& domain = found.domains[at];
            if (domain.trace.residues.end > length)
                continue;
            const Interval bases =
                Interval{3 * domain.trace.residues.start, 3 * domain.trace.residues.end}.shifted(transcript.phase);
            const double logE =
                profile.local->forward.logP(domain.score.net()) + std::log(static_cast<double>(all->profiles.size()));
            domains.push_back(
                {{all, &profile},
                 isoform,
                 domain,
                 verdicts[at],
                 logE / std::numbers::ln10,
                 genomicPieces(transcript.cds, gene.strand, bases.clippedTo({0, totalLength(transcript.cds)}))});
        }
    };
    const std::lock_guard lock(m_mutex);
    auto letters = proteins.begin();
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        GeneDomains domains;
        bool known = true;
        for (std::size_t isoform = 0; isoform < genes[gene].transcripts.size(); ++isoform, ++letters) {
            const auto searched = m_found.find(fingerprint(*letters));
            known = known && (letters->empty() || searched != m_found.end());
            for (std::size_t at = 0; searched != m_found.end() && at < searched->second.size(); ++at)
                place(genes[gene], isoform, std::ssize(*letters), searched->second[at], domains);
        }
        std::ranges::stable_sort(
            domains, {}, [](const GeneDomain& one) { return std::pair(one.isoform, one.domain.trace.residues.start); });
        result[gene] = known ? std::optional(std::move(domains)) : std::nullopt;
    }
    return result;
}

void DomainIndex::save(Project& project) {
    const std::uint64_t edition = editionOf(catalogue()->profiles);
    auto proteins = nlohmann::json::array();
    {
        const std::lock_guard lock(m_mutex);
        for (const auto& [key, hits] : m_found) {
            auto rows = nlohmann::json::array();
            for (const Found& found : hits)
                for (const auto& [trace, score] : found.domains)
                    rows.push_back(
                        {found.profile, trace.residues.start, trace.nodes.start, trace.states, score.bits, score.bias});
            proteins.push_back({key, std::move(rows)});
        }
    }
    project.setSetting(
        hitsKey,
        nlohmann::json{{"format", formatVersion}, {"edition", edition}, {"proteins", std::move(proteins)}}.dump());
}

void DomainIndex::restore(const Catalogue& catalogue) {
    const std::optional<std::string> text = m_project->setting(hitsKey);
    decltype(m_found) restored;
    try {
        const auto json = nlohmann::json::parse(text.value_or("null"));
        if (!text || json.at("format") != formatVersion || json.at("edition") != editionOf(catalogue.profiles))
            return;
        for (const nlohmann::json& protein : json.at("proteins")) {
            std::vector<Found>& hits = restored[protein.at(0)];
            for (const nlohmann::json& row : protein.at(1)) {
                const std::size_t profile = row.at(0);
                const auto domain =
                    profile < catalogue.profiles.size() ? domainFrom(row, catalogue.profiles[profile]) : std::nullopt;
                if (!domain)
                    return;
                if (hits.empty() || hits.back().profile != profile)
                    hits.push_back({profile});
                hits.back().domains.push_back(*domain);
            }
        }
    } catch (const nlohmann::json::exception&) {
        return; // They only save time: the proteins are searched again.
    }
    const std::lock_guard lock(m_mutex);
    m_found = std::move(restored);
}

} // namespace gw::profile
