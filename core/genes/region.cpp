#include "core/genes/region.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/genes/gene_calls.h"
#include "core/genes/tiles.h"
#include "core/lattice/patch.h"

#include <atomic>
#include <numbers>

namespace gw {
namespace {

/// Probabilities that differ by less look the same.
constexpr double visibleProbability = 0.004;

float bitsOf(const Site& site) {
    return *std::max_element(site.score.begin(), site.score.begin() + phaseCount(site.kind)) /
           std::numbers::ln2_v<float>;
}

Position onStrand(Position cut, Strand strand, Locus locus) {
    return strand == Strand::Plus ? cut - locus.range.start : locus.range.end - cut;
}

void addSites(const StrandScores& scores, const Lattice& lattice, const Posteriors& posteriors, Locus locus,
              Strand strand, std::vector<ScoredSite>& sites) {
    std::vector<double> chances(scores.sites.size());
    for (int node = 0; node < std::ssize(lattice.nodes); ++node)
        if (lattice.nodes[node].site != Lattice::noSite)
            chances[lattice.nodes[node].site] += posteriors.ofNode(node);
    for (std::size_t index = 0; index < chances.size(); ++index) {
        const Site& site = scores.sites[index];
        const Position cut = strand == Strand::Plus ? locus.range.start + site.cut : locus.range.end - site.cut;
        if (!site.pruned || chances[index] >= visibleProbability)
            sites.push_back(
                {{site.kind, strand, cut}, bitsOf(site), static_cast<float>(std::min(1.0, chances[index]))});
    }
}

void addCodingRuns(const std::vector<StateProbabilities>& states, Locus locus, Strand strand,
                   std::vector<CodingRun>& runs) {
    for (const State frame : {Frame0, Frame1, Frame2}) {
        const int forwardFrame = frameOf(strand == Strand::Plus ? locus.range.start + frame : locus.range.end - frame);
        auto begun = states.begin();
        for (auto next = begun + 1; next < states.end(); ++next) {
            if (next + 1 < states.end() && std::abs(next->of[frame] - begun->of[frame]) < visibleProbability)
                continue;
            const Interval range = onStrand({begun->cut, next->cut}, strand, locus.range.length());
            if (begun->of[frame] >= visibleProbability)
                runs.push_back({range.shifted(locus.range.start), strand, forwardFrame,
                                static_cast<float>(std::min(1.0, begun->of[frame]))});
            begun = next;
        }
    }
}

} // namespace

struct ScoredRegion::Data {
    std::shared_ptr<const Genome> genome;
    GenomeEvidence evidence;
    std::shared_ptr<const GeneModel> model;
    const GeneticCode& code;
    Locus locus;
    LengthScores lengths;
    ByStrand<StrandScores> scores;
};

ScoredRegion::ScoredRegion(std::shared_ptr<const Genome> genome, std::shared_ptr<const GeneModel> model, Locus locus,
                           const Progress& progress, GenomeEvidence evidence) {
    const GeneticCode& code = GeneticCode::byId(model->geneticCode);
    std::atomic<Position> scored = 0;
    const auto report = [&](Position bases) {
        progress.report("Scoring", static_cast<double>(scored += bases) / static_cast<double>(locus.range.length()));
    };
    auto scores = TileScorer({*genome, evidence}, *model, PrunedSites::Keep).score({&locus, 1}, report);
    LengthScores lengths = calibratedLengths(*model);
    m_data = std::make_unique<const Data>(Data{std::move(genome), std::move(evidence), std::move(model), code, locus,
                                               std::move(lengths), std::move(scores.front())});
}

ScoredRegion::ScoredRegion(const ScoredRegion& before, std::shared_ptr<const Genome> changed, Interval replaced,
                           Position length) {
    const Data& old = *before.m_data;
    const Position growth = length - replaced.length();
    const Interval reached = replaced.padded(old.model->scorer->margin() + jointReach).clippedTo(old.locus.range);
    const ScoredRegion fresh(changed, old.model, {old.locus.sequence, {reached.start, reached.end + growth}});
    const Locus locus{old.locus.sequence, {old.locus.range.start, old.locus.range.end + growth}};
    Data data{changed, {}, old.model, old.code, locus, old.lengths, {}};
    std::atomic<bool> joined = true;
    parallelFor(data.scores.size(), [&](std::size_t index, std::size_t) {
        const Strand strand = bothStrands[index];
        const Interval part = onStrand(reached.shifted(-locus.range.start), strand, old.locus.range.length());
        if (std::optional<StrandScores> scores = patched(old.scores[strand], fresh.m_data->scores[strand], part))
            data.scores[strand] = std::move(*scores);
        else
            joined = false;
    });
    if (!joined) {
        m_data = std::move(ScoredRegion(std::move(changed), old.model, locus).m_data);
        return;
    }
    m_data = std::make_unique<const Data>(std::move(data));
}

ScoredRegion::~ScoredRegion() = default;

Locus ScoredRegion::locus() const {
    return m_data->locus;
}

RegionParse ScoredRegion::decode(const std::vector<Pin>& pins, std::optional<double> boundaryCredit) const {
    const Data& data = *m_data;
    ByStrand<RegionParse> halves;
    parallelFor(halves.size(), [&](std::size_t index, std::size_t) {
        const Strand strand = bothStrands[index];
        RegionParse& parse = halves[strand];
        const StrandScores& scores = data.scores[strand];
        const Lattice lattice(scores, data.code, constraintsOf(pins, strand, scores, data.locus));
        if (!lattice.hasParse())
            throw InputError("no gene can obey all of these pins; remove one");
        const Posteriors posteriors(lattice, data.lengths);
        for (const ParsedGene& gene :
             decodeGenes(lattice, data.lengths, posteriors, boundaryCredit.value_or(data.model->boundaryCredit)))
            parse.genes.push_back(toGene(gene, data.locus, strand, *data.model));
        addSites(scores, lattice, posteriors, data.locus, strand, parse.sites);
        addCodingRuns(stateProbabilities(lattice, posteriors), data.locus, strand, parse.coding);
    });
    RegionParse parse = std::move(halves[Strand::Plus]);
    std::ranges::move(halves[Strand::Minus].genes, std::back_inserter(parse.genes));
    std::ranges::move(halves[Strand::Minus].sites, std::back_inserter(parse.sites));
    std::ranges::move(halves[Strand::Minus].coding, std::back_inserter(parse.coding));

    selectGenes(parse.genes, [&](const Gene& gene) {
        return std::ranges::any_of(pins, [&](const Pin& pin) {
            const Position end = pin.subject == Pin::Subject::Site ? pin.range.start : pin.range.end;
            return pin.strand == gene.strand && gene.span.overlaps(Interval{pin.range.start, end}.padded(1));
        });
    });
    nameGenes(parse.genes);
    std::ranges::stable_sort(parse.sites, {}, [](const ScoredSite& site) { return site.location.cut; });
    std::ranges::stable_sort(parse.coding, {}, [](const CodingRun& run) { return run.range.start; });
    return parse;
}

std::optional<float> ScoredRegion::siteBits(SiteLocation site) const {
    const Site* found =
        findSite(m_data->scores[site.strand], site.kind, onStrand(site.cut, site.strand, m_data->locus));
    return found ? std::optional(bitsOf(*found)) : std::nullopt;
}

std::vector<std::array<std::optional<float>, 4>> ScoredRegion::substitutionBits(SiteLocation site,
                                                                                Interval range) const {
    const Scorer& scorer = *m_data->model->scorer;
    const Locus window =
        windowAround(*m_data->genome, scorer, {m_data->locus.sequence, range.hull({site.cut, site.cut})});
    const Locus core{window.sequence, Interval{site.cut, site.cut}.padded(1).clippedTo(window.range)};
    std::vector<Workspace> workspaces(workerCount());
    const auto bitsIn = [&](const ScoringWindow& inputs, std::size_t worker) -> std::optional<float> {
        const auto scores = scorer.score(inputs, core.range.shifted(-window.range.start), m_data->code,
                                         PrunedSites::Keep, workspaces[worker]);
        const Site* found = findSite(scores[site.strand], site.kind, onStrand(site.cut, site.strand, core));
        return found ? std::optional(bitsOf(*found)) : std::nullopt;
    };

    const ScoringWindow original = readWindow({*m_data->genome, m_data->evidence}, scorer.inputs(), window);
    const std::string& letters = original.letters;
    const std::optional<float> asItIs = bitsIn(original, 0);
    std::vector<std::array<std::optional<float>, 4>> bits(range.length());
    parallelFor(bits.size(), [&](std::size_t index, std::size_t worker) {
        const Position at = range.start + static_cast<Position>(index) - window.range.start;
        if (at < 0 || at >= std::ssize(letters))
            return;
        ScoringWindow changed = original;
        for (Base base = baseA; base <= baseT; ++base) {
            changed.letters[at] = (isMasked(letters[at]) ? "acgt" : "ACGT")[base];
            bits[index][base] = changed.letters[at] == letters[at] ? asItIs : bitsIn(changed, worker);
        }
    });
    return bits;
}

std::vector<float> ScoredRegion::baseContributions(SiteLocation site, Interval range) const {
    const auto bits = substitutionBits(site, range);
    const Interval inside = range.clippedTo(m_data->genome->whole(m_data->locus.sequence).range);
    const std::string letters = m_data->genome->letters({m_data->locus.sequence, inside});
    std::vector<float> contributions(bits.size());
    for (Position at = inside.start; at < inside.end; ++at) {
        const auto& choices = bits[at - range.start];
        const Base own = baseOf(letters[at - inside.start]);
        float count = 0, &mean = contributions[at - range.start];
        for (Base base = baseA; base <= baseT && own != unknownBase && choices[own]; ++base)
            if (base != own && choices[base])
                mean += (*choices[own] - *choices[base] - mean) / ++count;
    }
    return contributions;
}

} // namespace gw
