#include "core/workflows/predict_part.h"

#include "core/base/error.h"
#include "core/genes/finder.h"
#include "core/genes/gene_calls.h"
#include "core/io/text.h"
#include "core/seq/sample.h"

#include <fmt/core.h>

namespace gw {

GenomePart parseGenomePart(std::string_view text) {
    constexpr std::int64_t mostParts = 1'000'000;
    std::string_view rest = text;
    const std::int64_t number = parseInteger(takeUntil(rest, '/')).value_or(0), count = parseInteger(rest).value_or(0);
    if (number < 1 || number > count || count > mostParts)
        throw InputError(fmt::format("{} is not a part; write it like 3/20, counting from 1 to at most {}",
                                     excerpt(text), mostParts));
    return {static_cast<int>(number), static_cast<int>(count)};
}

std::vector<Locus> sequencesOf(const Genome& genome, GenomePart part) {
    // A sequence goes to the part in whose equal share of the bases its middle lies.
    const Position total = genome.totalLength();
    std::vector<Locus> loci;
    Position before = 0;
    for (const Locus& whole : wholeSequences(genome)) {
        if (std::min(before + whole.range.length() / 2, total - 1) * part.count / total == part.number - 1)
            loci.push_back(whole);
        before += whole.range.length();
    }
    return loci;
}

std::vector<Gene> predictPart(const Genome& genome, const GeneModel& model, const GenomeEvidence& evidence,
                              GenomePart part, const Progress& progress) {
    std::vector<Gene> genes = findGenes({genome, evidence}, model, sequencesOf(genome, part), progress);
    nameGenes(genes);
    return genes;
}

} // namespace gw
