#include "core/genes/region.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/genes/gene_calls.h"
#include "core/genes/tiles.h"

#include <atomic>
#include <numbers>

namespace gw {
namespace {

/// A forced gene may need sites that the model thinks little of, so none this close to a pin is pruned.
constexpr Position pinReach = 600;
/// Probabilities that differ by less look the same.
constexpr double visibleProbability = 0.004;

float bitsOf(const Site& site) {
    return *std::max_element(site.score.begin(), site.score.begin() + phaseCount(site.kind)) /
           std::numbers::ln2_v<float>;
}

Position onStrand(Position cut, Strand strand, Locus locus) {
    return strand == Strand::Plus ? cut - locus.range.start : locus.range.end - cut;
}

/// Turns the pins of one strand into constraints.
class PinPainter {
public:
    PinPainter(const StrandScores& scores, Locus locus) : m_scores(scores), m_locus(locus) {
        m_constraints.states.assign(scores.length(), everyState);
        m_constraints.sites.resize(scores.length() + 1);
        for (const Site& site : scores.sites)
            if (!site.pruned)
                m_constraints.sites[site.cut] |= kindBit(site.kind);
    }

    void force(const Pin& pin) {
        const Interval range = rangeOf(pin);
        const Interval near = range.padded(pinReach).clippedTo({0, m_scores.length() + 1});
        std::fill_n(m_constraints.sites.begin() + near.start, near.length(), everyKind);
        const Interval before{range.start - 1, range.start}, after{range.end, range.end + 1};
        restrict(range, codingStates);
        if (pin.subject == Pin::Subject::Exon) {
            restrict(before, notCoding);
            restrict(after, notCoding);
        } else if (pin.subject == Pin::Subject::Site) {
            restrict(beginsExon(pin.kind) ? after : before, codingStates);
            restrict(beginsExon(pin.kind) ? before : after, stateBit(phaseCount(pin.kind) == 1 ? Intergenic : Intron));
        }
    }

    /// Call after every force().
    void forbid(const Pin& pin) {
        const Interval range = rangeOf(pin);
        if (pin.subject == Pin::Subject::Coding)
            restrict(range, notCoding);
        else if (pin.subject == Pin::Subject::Exon)
            m_constraints.bannedExons.push_back(range);
        else if (range.start >= 0 && range.start <= m_scores.length())
            m_constraints.sites[range.start] &= static_cast<KindSet>(~kindBit(pin.kind));
    }

    [[nodiscard]] const Constraints& constraints() const { return m_constraints; }

private:
    static constexpr StateSet notCoding = everyState & ~codingStates;

    [[nodiscard]] Interval rangeOf(const Pin& pin) const {
        const Position end = pin.subject == Pin::Subject::Site ? pin.range.start : pin.range.end;
        return onStrand(Interval{pin.range.start, end}.shifted(-m_locus.range.start), pin.strand, m_scores.length());
    }

    void restrict(Interval range, StateSet allowed) {
        range = range.clippedTo({0, m_scores.length()});
        for (Position base = range.start; base < range.end; ++base)
            m_constraints.states[base] &= allowed;
    }

    const StrandScores& m_scores;
    Locus m_locus;
    Constraints m_constraints;
};

Constraints constraintsOf(const std::vector<Pin>& pins, Strand strand, const StrandScores& scores, Locus locus) {
    if (std::ranges::count(pins, strand, &Pin::strand) == 0)
        return {};
    PinPainter painter(scores, locus);
    for (const bool forbidden : {false, true})
        for (const Pin& pin : pins)
            if (pin.strand == strand && pin.forbidden == forbidden)
                forbidden ? painter.forbid(pin) : painter.force(pin);
    return painter.constraints();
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
    std::shared_ptr<const GeneModel> model;
    const GeneticCode& code;
    Locus locus;
    LengthScores lengths;
    ByStrand<StrandScores> scores;
};

ScoredRegion::ScoredRegion(std::shared_ptr<const Genome> genome, std::shared_ptr<const GeneModel> model, Locus locus,
                           const Progress& progress) {
    const GeneticCode& code = GeneticCode::byId(model->geneticCode);
    std::atomic<Position> scored = 0;
    const auto report = [&](Position bases) {
        progress.report("Scoring", static_cast<double>(scored += bases) / static_cast<double>(locus.range.length()));
    };
    auto scores = TileScorer(*genome, *model->scorer, code, PrunedSites::Keep).score({&locus, 1}, report);
    LengthScores lengths = calibratedLengths(*model);
    m_data = std::make_unique<const Data>(
        Data{std::move(genome), std::move(model), code, locus, std::move(lengths), std::move(scores.front())});
}

ScoredRegion::~ScoredRegion() = default;

Locus ScoredRegion::locus() const {
    return m_data->locus;
}

RegionParse ScoredRegion::decode(const std::vector<Pin>& pins) const {
    const Data& data = *m_data;
    RegionParse parse;
    for (const Strand strand : bothStrands) {
        const StrandScores& scores = data.scores[strand];
        const Lattice lattice(scores, data.code, constraintsOf(pins, strand, scores, data.locus));
        if (!lattice.hasParse())
            throw InputError("no gene can obey all of these pins; remove one");
        const Posteriors posteriors(lattice, data.lengths);
        for (const ParsedGene& gene : genesOf(lattice, bestPath(lattice, data.lengths), posteriors))
            parse.genes.push_back(toGene(gene, data.locus, strand, *data.model));
        addSites(scores, lattice, posteriors, data.locus, strand, parse.sites);
        addCodingRuns(stateProbabilities(lattice, posteriors), data.locus, strand, parse.coding);
    }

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

std::vector<float> ScoredRegion::baseContributions(SiteLocation site, Interval range) const {
    const Scorer& scorer = *m_data->model->scorer;
    const Locus window =
        windowAround(*m_data->genome, scorer, {m_data->locus.sequence, range.hull({site.cut, site.cut})});
    const Locus core{window.sequence, Interval{site.cut, site.cut}.padded(1).clippedTo(window.range)};
    std::vector<Workspace> workspaces(workerCount());
    const auto bitsIn = [&](std::string_view letters, std::size_t worker) -> std::optional<float> {
        const auto scores = scorer.score(letters, core.range.shifted(-window.range.start), m_data->code,
                                         PrunedSites::Keep, workspaces[worker]);
        for (const Site& found : scores[site.strand].sites)
            if (found.kind == site.kind && found.cut == onStrand(site.cut, site.strand, core))
                return bitsOf(found);
        return {};
    };

    const std::string letters = m_data->genome->letters(window);
    const std::optional<float> asItIs = bitsIn(letters, 0);
    std::vector<float> contributions(range.length());
    parallelFor(asItIs ? contributions.size() : 0, [&](std::size_t index, std::size_t worker) {
        const Position at = range.start + static_cast<Position>(index) - window.range.start;
        if (at < 0 || at >= std::ssize(letters))
            return;
        std::string changed = letters;
        float count = 0;
        for (const char other : std::string_view(isMasked(letters[at]) ? "acgt" : "ACGT")) {
            changed[at] = other;
            if (const auto bits = other == letters[at] ? std::nullopt : bitsIn(changed, worker))
                contributions[index] += (*asItIs - *bits - contributions[index]) / ++count;
        }
    });
    return contributions;
}

} // namespace gw
