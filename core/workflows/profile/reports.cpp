#include "core/workflows/profile/reports.h"

#include "core/io/json.h"
#include "core/io/text.h"
#include "core/profile/search/wholeness.h"

#include <fmt/format.h>

#include <ostream>

namespace gw::profile {
namespace {

/// One domain of a hit, with all that is said of it.
struct Row {
    const Profile& profile;
    const std::string& protein;
    Residues residues;
    const Match& match;
    std::size_t number; ///< From 1.
    const Domain& domain;
    Wholeness wholeness;
    double log10E;
    double domainLog10E;
};

constexpr std::string_view tableHeader =
    "protein\tlength\tprofile\taccession\tnodes\tscore\tbias\tevalue\tdomain\tdomains\t"
    "domain_score\tdomain_bias\tdomain_evalue\tfrom\tto\tnode_from\tnode_to\tstatus\n";

std::string tableRow(const Row& row) {
    const Trace& trace = row.domain.trace;
    return fmt::format("{}\t{}\t{}\t{}\t{}\t{:.2f}\t{:.2f}\t{}\t{}\t{}\t{:.2f}\t{:.2f}\t{}\t{}\t{}\t{}\t{}\t{}\n",
                       tableCell(row.protein), row.residues.size(), tableCell(row.profile.family.name),
                       tableCell(row.profile.family.accession), row.profile.length(), row.match.score.bits,
                       row.match.score.bias, powerText(row.log10E), row.number, row.match.domains.size(),
                       row.domain.score.bits, row.domain.score.bias, powerText(row.domainLog10E),
                       trace.residues.start + 1, trace.residues.end, trace.nodes.start + 1, trace.nodes.end,
                       row.wholeness.name());
}

std::string alignmentBlocks(const Row& row) {
    constexpr std::size_t width = 80;
    const Trace& trace = row.domain.trace;
    const AlignedText aligned = alignedText(row.profile, row.residues, trace);
    std::string text =
        fmt::format("== {} in {}, domain {} of {}: {:.1f} bits, bias {:.1f}, E = {}, {}\n",
                    oneLine(row.profile.family.name), oneLine(row.protein), row.number, row.match.domains.size(),
                    row.domain.score.bits, row.domain.score.bias, powerText(row.domainLog10E), row.wholeness.name());
    Position node = trace.nodes.start;
    Position residue = trace.residues.start;
    for (std::size_t at = 0; at < trace.states.size(); at += width) {
        const std::string states = trace.states.substr(at, width);
        const Position nextNode = node + std::ssize(states) - std::ranges::count(states, 'I');
        const Position nextResidue = residue + std::ssize(states) - std::ranges::count(states, 'D');
        text += fmt::format("profile {:>6} {} {}\n{:15}{}\nprotein {:>6} {} {}\n\n", node + 1,
                            aligned.consensus.substr(at, width), nextNode, "", aligned.agreement.substr(at, width),
                            residue + 1, aligned.protein.substr(at, width), nextResidue);
        node = nextNode;
        residue = nextResidue;
    }
    return text;
}

std::string jsonRow(const Row& row) {
    const Trace& trace = row.domain.trace;
    const AlignedText aligned = alignedText(row.profile, row.residues, trace);
    const auto rounded = [](double bits) { return std::round(bits * 1000) / 1000; };
    const nlohmann::ordered_json json{{"protein", row.protein},
                                      {"length", row.residues.size()},
                                      {"profile", row.profile.family.name},
                                      {"accession", row.profile.family.accession},
                                      {"nodes", row.profile.length()},
                                      {"score", rounded(row.match.score.bits)},
                                      {"bias", rounded(row.match.score.bias)},
                                      {"evalue", std::pow(10, row.log10E)},
                                      {"domain", row.number},
                                      {"domains", row.match.domains.size()},
                                      {"domain_score", rounded(row.domain.score.bits)},
                                      {"domain_bias", rounded(row.domain.score.bias)},
                                      {"domain_evalue", std::pow(10, row.domainLog10E)},
                                      {"from", trace.residues.start + 1},
                                      {"to", trace.residues.end},
                                      {"node_from", trace.nodes.start + 1},
                                      {"node_to", trace.nodes.end},
                                      {"status", row.wholeness.name()},
                                      {"aligned_profile", aligned.consensus},
                                      {"aligned_protein", aligned.protein}};
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace

std::string powerText(double log10Value) {
    if (log10Value > -300)
        return fmt::format(fmt::runtime(log10Value < 1.99 ? "{:.2g}" : "{:.0f}"), std::pow(10, log10Value));
    const double exponent = std::floor(log10Value + 0.002); // So that 9.96 is not rounded to 10.
    return fmt::format("{:.1f}e{:.0f}", std::min(9.9, std::pow(10, log10Value - exponent)), exponent);
}

void writeHits(std::ostream& out, const SearchResult& result, HitFormat format) {
    const double log10Comparisons =
        std::log10(result.options.comparisons.value_or(comparisonsOf(result.profiles.size(), result.proteins.size())));
    out << (format == HitFormat::Table ? tableHeader : format == HitFormat::Json ? "[" : "");
    const char* separator = "\n";
    for (const Hit& hit : result.hits) {
        const Profile& profile = result.profiles[hit.profile];
        const Residues residues = result.proteins[hit.protein];
        const auto log10E = [&](Score score) { return hit.log10P(score) + log10Comparisons; };
        const std::vector<Wholeness> verdicts = judgeWholeness(profile, hit.match.domains, std::ssize(residues));
        for (std::size_t at = 0; at < verdicts.size(); ++at) {
            const Domain& domain = hit.match.domains[at];
            const Row row{profile,
                          result.proteins.name(hit.protein),
                          residues,
                          hit.match,
                          at + 1,
                          domain,
                          verdicts[at],
                          log10E(hit.match.score),
                          log10E(domain.score)};
            if (format == HitFormat::Json)
                out << std::exchange(separator, ",\n") << jsonRow(row);
            else
                out << (format == HitFormat::Table ? tableRow(row) : alignmentBlocks(row));
        }
    }
    out << (format == HitFormat::Json ? "\n]\n" : "");
}

std::string priorTable(const TuningResult& result) {
    std::string table = "prior\tmers_held_out\tmers_tuning\tmean_noise_deletion\tMM\tMI\tMD\tIM\tII\tDM\tDD\n";
    for (const PriorOutcome& outcome : result.priors)
        table += fmt::format("{}\t{}\t{}\t{:.2f}\t{:.4g}\n", tableCell(outcome.name), outcome.heldOutMers,
                             outcome.tuningMers, outcome.meanDeletion(), fmt::join(outcome.prior.alphas, "\t"));
    return table;
}

} // namespace gw::profile
