#include "core/genes/training/linear/labelled_strands.h"

#include "core/seq/sample.h"

#include <bit>

namespace gw::linear {
namespace {

constexpr Position pieceLength = 100'000, mostBases = 100'000'000;

LabelledStrand label(const StrandInputs& inputs, const StrandLabels& labels, const GeneticCode& code) {
    LabelledStrand strand{inputs, std::vector<int>(inputs.bases.size(), noColumn)};
    for (Position at = 0; at < std::ssize(strand.columns); ++at) {
        const StateSet states = labels.constraints.states[at];
        if (const int state = std::countr_zero(states); std::has_single_bit(states))
            strand.columns[at] = state < Intron ? frameOf(at - state) : state;
    }
    const std::vector<KindSet> candidates = candidateSites(inputs.bases, code);
    for (Position cut = 0; cut < std::ssize(candidates); ++cut)
        for (const SiteKind kind : siteKinds)
            if (candidates[cut] & ~labels.uncertain[cut] & kindBit(kind))
                strand.sites[static_cast<int>(kind)].push_back({cut, (labels.trueSites[cut] & kindBit(kind)) != 0});
    return strand;
}

} // namespace

static_assert(intronColumn == Intron && intergenicColumn == Intergenic);

void forEachStrand(const ExampleSource& examples, const Progress& progress, std::string_view stage,
                   const std::function<void(const LabelledStrand&)>& visit) {
    const std::vector<Locus> pieces = cutUp(examples.regions(), pieceLength);
    const std::size_t stride = totalLength(pieces) / mostBases + 1;
    for (std::size_t index = 0; index < pieces.size(); index += stride) {
        progress.report(stage, static_cast<double>(index) / static_cast<double>(pieces.size()));
        const Example example = examples.at(pieces[index]);
        const ByStrand<StrandInputs> inputs = strandInputs(example.window);
        for (const Strand strand : bothStrands)
            visit(label(inputs[strand], example.labels[strand], examples.code()));
    }
}

} // namespace gw::linear
