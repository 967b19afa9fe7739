#include "core/annotation/differences.h"

#include "core/annotation/identity.h"
#include "core/annotation/transcript.h"

#include <fmt/format.h>

#include <array>

namespace gw {
namespace {

using Kind = Difference::Kind;
using Indices = std::vector<std::size_t>;

bool agree(const Gene& first, const Gene& second) {
    for (const Transcript& a : first.transcripts)
        if (!a.cds.empty() && std::ranges::count(second.transcripts, a.cds, &Transcript::cds) > 0)
            return true;
    return false;
}

/// The coding sequences, one of each gene, that differ in the fewest bases.
std::pair<Pieces, Pieces> closestIsoforms(const Gene& first, const Gene& second) {
    std::pair<Pieces, Pieces> closest;
    Position fewest = 0;
    for (const Transcript& a : first.transcripts) {
        for (const Transcript& b : second.transcripts) {
            if (!shareBases(a.cds, b.cds))
                continue;
            std::vector<Interval> both = a.cds;
            both.insert(both.end(), b.cds.begin(), b.cds.end());
            const Position unshared =
                2 * totalLength(merged(std::move(both))) - totalLength(a.cds) - totalLength(b.cds);
            if (closest.first.empty() || unshared < fewest)
                std::tie(closest, fewest) = std::pair(std::pair<Pieces, Pieces>(a.cds, b.cds), unshared);
        }
    }
    return closest;
}

class Comparison {
public:
    Comparison(std::span<const Gene> reference, std::span<const Gene> other) : m_genes{reference, other} {
        std::array agreed{std::vector<bool>(reference.size()), std::vector<bool>(other.size())};
        const auto pairs = codingOverlaps(reference, other);
        for (const auto& [r, o] : pairs)
            if (agree(reference[r], other[o]))
                agreed[0][r] = agreed[1][o] = true;
        m_partners = {std::vector<Indices>(reference.size()), std::vector<Indices>(other.size())};
        for (const auto& [r, o] : pairs) {
            if (!agreed[0][r] && !agreed[1][o]) {
                m_partners[0][r].push_back(o);
                m_partners[1][o].push_back(r);
            }
        }
        for (std::size_t side = 0; side < 2; ++side)
            for (std::size_t index = 0; index < m_genes[side].size(); ++index)
                if (!agreed[side][index] && isCoding(m_genes[side][index]))
                    explain(side, index);
        std::ranges::stable_sort(differences, {}, &Difference::locus);
    }

    std::vector<Difference> differences;

private:
    /// Side 0 is the reference.
    void explain(std::size_t side, std::size_t index) {
        const Gene& gene = m_genes[side][index];
        const Indices& partners = m_partners[side][index];
        if (partners.size() == 1) {
            if (side == 0 && m_partners[1][partners.front()].size() == 1)
                explainPair(index, partners.front());
            return;
        }
        Locus locus = gene.locus();
        std::vector<std::string_view> labels;
        for (const std::size_t partner : partners) {
            locus.range = locus.range.hull(m_genes[1 - side][partner].span);
            labels.push_back(m_genes[1 - side][partner].label());
        }
        const std::string names = fmt::format("{}", fmt::join(labels, labels.size() == 2 ? " and " : ", "));
        if (side == 0 && partners.empty())
            differences.push_back({Kind::Missed, locus, {index}, {}, gene.label() + " is missed"});
        else if (side == 0)
            differences.push_back({Kind::Split, locus, {index}, partners, gene.label() + " is split into " + names});
        else if (partners.empty())
            differences.push_back({Kind::Extra, locus, {}, {index}, gene.label() + " is not in the reference"});
        else
            differences.push_back({Kind::Merged, locus, partners, {index}, gene.label() + " merges " + names});
    }

    void explainPair(std::size_t r, std::size_t o) {
        const Gene &reference = m_genes[0][r], &other = m_genes[1][o];
        const auto [wanted, found] = closestIsoforms(reference, other);
        const auto add = [&](Kind kind, Interval range, const std::string& what) {
            differences.push_back({kind,
                                   {other.sequence, range},
                                   {r},
                                   {o},
                                   fmt::format("{} {} {}", other.label(), what, reference.label())});
        };
        const bool plus = other.strand == Strand::Plus;
        const auto compareEnd = [&](Kind kind, std::string_view verb, Position Interval::* edge) {
            const Position from = spanOf(wanted).*edge, to = spanOf(found).*edge;
            if (from != to)
                add(kind, {std::min(from, to), std::max(from, to)},
                    fmt::format("{} {} bp {} than", verb, std::abs(to - from),
                                (to > from) == plus ? "later" : "earlier"));
        };
        const std::size_t before = differences.size();
        compareEnd(Kind::OtherStart, "starts", plus ? &Interval::start : &Interval::end);
        compareEnd(Kind::OtherStop, "stops", plus ? &Interval::end : &Interval::start);

        // Introns that lie wholly outside the other's coding sequence follow from another start or stop.
        const Interval common = spanOf(wanted).clippedTo(spanOf(found));
        std::vector<Interval> unshared;
        std::ranges::set_symmetric_difference(introns(wanted), introns(found), std::back_inserter(unshared));
        std::erase_if(unshared, [&](Interval intron) { return !intron.overlaps(common); });
        if (!unshared.empty() || differences.size() == before)
            add(Kind::OtherSpliceSite, unshared.empty() ? common : spanOf(merged(unshared)),
                "is spliced differently from");
    }

    std::array<std::span<const Gene>, 2> m_genes;
    std::array<std::vector<Indices>, 2> m_partners;
};

} // namespace

std::string_view differenceName(Difference::Kind kind) {
    constexpr std::array names{"Missed", "Extra", "Split", "Merged", "Other start", "Other splice site", "Other stop"};
    return names[static_cast<std::size_t>(kind)];
}

std::vector<Difference> findDifferences(std::span<const Gene> reference, std::span<const Gene> other) {
    return Comparison(reference, other).differences;
}

} // namespace gw
