#include "core/eval/gene_accuracy.h"

#include "core/annotation/transcript.h"

#include <set>
#include <tuple>

namespace gw {
namespace {

struct Exon {
    SequenceId sequence;
    Strand strand;
    Interval range;

    friend auto operator<=>(const Exon&, const Exon&) = default;
};
using Chain = std::vector<Exon>;

Chain chainOf(const Gene& gene, const Transcript& transcript) {
    Chain chain;
    for (const Interval range : merged(transcript.cds))
        chain.push_back({gene.sequence, gene.strand, range});
    return chain;
}

/// The distinct coding sequences and exons of some genes.
struct Coding {
    explicit Coding(std::span<const Gene> genes) {
        for (const Gene& gene : genes) {
            for (const Transcript& transcript : gene.transcripts) {
                if (const Chain chain = chainOf(gene, transcript); !chain.empty()) {
                    exons.insert(chain.begin(), chain.end());
                    chains.insert(chain);
                }
            }
        }
    }

    std::set<Chain> chains;
    std::set<Exon> exons;
};

template <class Items, class Set>
std::int64_t countIn(const Items& items, const Set& set) {
    return std::ranges::count_if(items, [&](const auto& item) { return set.contains(item); });
}

/// The exons are in order.
template <class Exons>
Position coveredBases(const Exons& exons) {
    Position bases = 0;
    Exon reached{-1, Strand::Plus, {}};
    for (const Exon& exon : exons) {
        if (exon.sequence != reached.sequence || exon.strand != reached.strand)
            reached = {exon.sequence, exon.strand, {}};
        bases += std::max<Position>(0, exon.range.end - std::max(exon.range.start, reached.range.end));
        reached.range.end = std::max(reached.range.end, exon.range.end);
    }
    return bases;
}

Position sharedBases(const std::set<Exon>& first, const std::set<Exon>& second) {
    Chain both;
    std::ranges::set_union(first, second, std::back_inserter(both));
    return coveredBases(first) + coveredBases(second) - coveredBases(both);
}

double ratio(std::int64_t part, std::int64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

} // namespace

double Agreement::sensitivity() const {
    return ratio(found, reference);
}

double Agreement::precision() const {
    return ratio(right, predicted);
}

double Agreement::f1() const {
    const double sum = sensitivity() + precision();
    return sum == 0 ? 0 : 2 * sensitivity() * precision() / sum;
}

GeneAccuracy geneAccuracy(std::span<const Gene> reference, std::span<const Gene> prediction) {
    const Coding known(reference), predicted(prediction);
    const auto match = [&](const Chain& chain) {
        return std::tuple(ratio(countIn(chain, predicted.exons), std::ssize(chain)), coveredBases(chain), chain);
    };

    Agreement genes{.right = countIn(predicted.chains, known.chains), .predicted = std::ssize(predicted.chains)};
    std::set<Exon> wanted;
    for (const Gene& gene : reference) {
        const Coding isoforms({&gene, 1});
        if (isoforms.chains.empty())
            continue;
        ++genes.reference;
        genes.found += countIn(isoforms.chains, predicted.chains) > 0;
        const Chain& closest = *std::ranges::max_element(isoforms.chains, {}, match);
        wanted.insert(closest.begin(), closest.end());
    }
    return {genes,
            {countIn(wanted, predicted.exons), std::ssize(wanted), countIn(predicted.exons, known.exons),
             std::ssize(predicted.exons)},
            {sharedBases(wanted, predicted.exons), coveredBases(wanted), sharedBases(known.exons, predicted.exons),
             coveredBases(predicted.exons)}};
}

Assessment assessGenes(std::span<const Gene> reference, std::span<const Gene> prediction) {
    const Coding known(reference);
    GeneForecasts forecasts;
    for (const Gene& gene : prediction) {
        for (const Transcript& transcript : gene.transcripts) {
            if (transcript.posterior)
                forecasts.genes.push_back({*transcript.posterior, known.chains.contains(chainOf(gene, transcript))});
            for (std::size_t exon = 0; exon < transcript.cdsPosteriors.size(); ++exon)
                forecasts.exons.push_back({transcript.cdsPosteriors[exon],
                                           known.exons.contains({gene.sequence, gene.strand, transcript.cds[exon]})});
        }
    }
    return {geneAccuracy(reference, prediction), std::move(forecasts)};
}

} // namespace gw
