#include "core/annotation/identity.h"

#include "core/annotation/transcript.h"

#include <array>
#include <numeric>

namespace gw {
namespace {

struct CodingPiece {
    std::pair<SequenceId, Strand> place;
    Interval range;
    std::size_t list;
    std::size_t gene;

    friend auto operator<=>(const CodingPiece&, const CodingPiece&) = default;
};

std::vector<CodingPiece> sortedCodingPieces(std::span<const Gene> first, std::span<const Gene> second = {}) {
    std::vector<CodingPiece> pieces;
    const std::array lists{first, second};
    for (std::size_t list = 0; list < lists.size(); ++list) {
        for (std::size_t index = 0; index < lists[list].size(); ++index) {
            const Gene& gene = lists[list][index];
            std::vector<Interval> coding;
            for (const Transcript& transcript : gene.transcripts)
                coding.insert(coding.end(), transcript.cds.begin(), transcript.cds.end());
            for (const Interval range : merged(std::move(coding)))
                pieces.push_back({{gene.sequence, gene.strand}, range, list, index});
        }
    }
    std::ranges::sort(pieces);
    return pieces;
}

} // namespace

bool IdPool::reserve(const std::string& id) {
    return !(m_taken && m_taken(id)) && m_claimed.insert(id).second;
}

std::string IdPool::claim(const std::string& wanted) {
    return reserve(wanted) ? wanted : claimFrom(wanted + '_', 2);
}

std::string IdPool::claimNumbered(const std::string& stem) {
    return claimFrom(stem, 1);
}

void IdPool::claimAll(Gene& gene) {
    rename(gene, claim(gene.id));
}

void IdPool::claimRenumbering(Gene& gene) {
    rename(gene,
           reserve(gene.id) ? gene.id : claimNumbered(gene.id.substr(0, gene.id.find_last_not_of("0123456789") + 1)));
}

void IdPool::rename(Gene& gene, std::string id) {
    for (Transcript& transcript : gene.transcripts)
        transcript.id =
            claim(transcript.id.starts_with(gene.id + '.') ? id + transcript.id.substr(gene.id.size()) : transcript.id);
    gene.id = std::move(id);
}

std::string IdPool::claimFrom(const std::string& stem, std::int64_t first) {
    std::int64_t& number = m_nextNumber.try_emplace(stem, first).first->second;
    for (;;)
        if (std::string id = stem + std::to_string(number++); reserve(id))
            return id;
}

std::vector<std::pair<std::size_t, std::size_t>> codingOverlaps(std::span<const Gene> first,
                                                                std::span<const Gene> second) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    std::array<std::vector<CodingPiece>, 2> open;
    for (const CodingPiece& piece : sortedCodingPieces(first, second)) {
        std::vector<CodingPiece>& others = open[1 - piece.list];
        std::erase_if(others, [&](const CodingPiece& other) {
            return other.place != piece.place || other.range.end <= piece.range.start;
        });
        for (const CodingPiece& other : others)
            pairs.push_back(piece.list == 0 ? std::pair(piece.gene, other.gene) : std::pair(other.gene, piece.gene));
        open[piece.list].push_back(piece);
    }
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

std::vector<Gene> groupIsoforms(std::vector<Gene> genes) {
    std::vector<std::size_t> leaders(genes.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader = [&](std::size_t gene) {
        while (leaders[gene] != gene)
            gene = leaders[gene] = leaders[leaders[gene]];
        return gene;
    };
    const std::vector<CodingPiece> pieces = sortedCodingPieces(genes);
    const CodingPiece* furthest = nullptr;
    for (const CodingPiece& piece : pieces) {
        const bool joins = furthest && furthest->place == piece.place && furthest->range.overlaps(piece.range);
        if (joins) {
            const std::size_t a = leader(furthest->gene), b = leader(piece.gene);
            leaders[std::max(a, b)] = std::min(a, b);
        }
        if (!joins || piece.range.end > furthest->range.end)
            furthest = &piece;
    }
    for (std::size_t index = 0; index < genes.size(); ++index) {
        if (leader(index) == index)
            continue;
        Gene& group = genes[leader(index)];
        group.span = group.span.hull(genes[index].span);
        std::ranges::move(std::exchange(genes[index].transcripts, {}), std::back_inserter(group.transcripts));
    }
    std::erase_if(genes, [](const Gene& gene) { return gene.transcripts.empty(); });
    return genes;
}

} // namespace gw
