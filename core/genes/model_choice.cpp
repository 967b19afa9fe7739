#include "core/genes/model_choice.h"

#include "core/genes/bundled_files.h"
#include "core/genes/finder.h"
#include "core/genes/gene_calls.h"
#include "core/genes/model_file.h"
#include "core/genes/neural/features.h"
#include "core/genes/sample.h"

#include <fmt/core.h>

#include <cmath>

namespace gw {
namespace {

constexpr double sameSpeciesDistance = 0.05;
constexpr double goodConfidence = 0.7;

double distance(const std::vector<float>& first, const std::vector<float>& second) {
    double sum = 0;
    for (std::size_t word = 0; word < first.size(); ++word)
        sum += std::abs(first[word] - second.at(word));
    return sum / static_cast<double>(first.size());
}

struct Trial {
    std::string name;
    double expectedExons = 0; ///< The sum of the exons' posteriors.
    double exons = 0;
};

Trial tryModel(const BundledFile& file, const Genome& genome, std::span<const Locus> sample, const Progress& progress) {
    Trial trial{std::string(file.name)};
    for (const Gene& gene : findGenes(genome, parseModel(file.bytes, file.name), sample, progress.silent())) {
        const auto exons = static_cast<double>(gene.transcripts.front().cds.size());
        trial.expectedExons += confidence(gene) * exons;
        trial.exons += exons;
    }
    return trial;
}

} // namespace

std::vector<float> wordSignature(const Genome& genome) {
    std::vector<double> words(256, 1);
    for (const Locus& piece : sampleOf(genome, 256, 4000)) {
        for (const std::vector<Base>& bases : basesOf(genome.letters(piece))) {
            int word = 0, known = 0;
            for (const Base base : bases) {
                word = (word << 2 | (base & 3)) & 255;
                known = base < unknownBase ? known + 1 : 0;
                words[word] += known >= 4;
            }
        }
    }
    std::array<double, 4> bases{};
    for (int word = 0; word < 256; ++word)
        bases[word & 3] += words[word];
    const double all = bases[0] + bases[1] + bases[2] + bases[3];
    std::vector<float> signature;
    for (int word = 0; word < 256; ++word) {
        const double expected = bases[word >> 6] * bases[word >> 4 & 3] * bases[word >> 2 & 3] * bases[word & 3];
        signature.push_back(static_cast<float>(std::log(words[word] * all * all * all / expected)));
    }
    return signature;
}

ModelChoice chooseModel(const Genome& genome, const Progress& progress) {
    const std::vector<BundledFile> files = bundledModelFiles();
    const std::vector<float> signature = wordSignature(genome);
    for (const BundledFile& file : files)
        if (distance(signature, parseModelHeader(file.bytes, file.name).signature) < sameSpeciesDistance)
            return {std::string(file.name), "The genome has the same word composition as that model's species."};

    const std::vector<Locus> sample = sampleOf(genome, 8, 25'000);
    std::vector<Trial> trials;
    for (const BundledFile& file : files) {
        progress.report("Choosing a model", static_cast<double>(trials.size()) / static_cast<double>(files.size()));
        trials.push_back(tryModel(file, genome, sample, progress));
    }
    const Trial& best = *std::ranges::max_element(trials, {}, &Trial::expectedExons);
    const double sureness = best.expectedExons / std::max(best.exons, 1.0);
    return {best.name,
            fmt::format("It is the surest of its exons on a sample of the genome ({:.0f}%).", 100 * sureness),
            sureness >= goodConfidence};
}

} // namespace gw
