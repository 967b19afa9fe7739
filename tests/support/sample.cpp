#include "tests/support/sample.h"

#include "core/annotation/transcript.h"
#include "core/workflows/inputs.h"
#include "tests/support/paths.h"

#include <fstream>

namespace gw::test {

std::filesystem::path dialectPath(const std::filesystem::path& relative) {
    return sourcePath("tests/data/dialects") / relative;
}

const Genome& sampleGenome() {
    Report report;
    static const auto genome = openGenome(dialectPath("base/genome.fa"), report);
    return *genome;
}

const std::vector<Gene>& sampleGenes() {
    Report report;
    static const auto genes = readGenes(dialectPath("base/genes.gff3"), sampleGenome(), report);
    return genes;
}

std::vector<std::string> sampleProteins() {
    std::vector<std::string> proteins;
    std::ifstream file(dialectPath("base/proteins.faa"));
    for (std::string line; std::getline(file, line);)
        (line.starts_with('>') ? proteins.emplace_back() : proteins.back() += line);
    std::ranges::sort(proteins);
    return proteins;
}

std::vector<std::string> proteinsOf(const Genome& genome, std::span<const Gene> genes) {
    std::vector<std::string> proteins;
    for (const Gene& gene : genes)
        for (const Transcript& transcript : gene.transcripts)
            if (!transcript.cds.empty())
                proteins.push_back(protein(genome, gene, transcript));
    std::ranges::sort(proteins);
    return proteins;
}

std::string spell(std::span<const Interval> pieces) {
    std::string text;
    for (const Interval piece : pieces)
        text += (text.empty() ? "" : ",") + std::to_string(piece.start + 1) + '-' + std::to_string(piece.end);
    return text;
}

} // namespace gw::test
