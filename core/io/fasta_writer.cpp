#include "core/annotation/transcript.h"
#include "core/io/gene_writers.h"
#include "core/io/text.h"
#include "core/seq/alphabet.h"

namespace gw {
namespace {

template <class Letters>
void writeRecords(std::ostream& out, std::span<const Gene> genes, Letters lettersOf) {
    constexpr std::size_t width = 60;
    for (const Gene& gene : genes) {
        for (const Transcript& transcript : gene.transcripts) {
            if (transcript.cds.empty())
                continue;
            std::string record = '>' + oneWord(transcript.id) + " gene=" + oneWord(gene.id);
            record += gene.name.empty() || gene.name == gene.id ? "\n" : " name=" + oneWord(gene.name) + '\n';
            const std::string letters = lettersOf(gene, transcript);
            for (std::size_t at = 0; at < letters.size(); at += width)
                record.append(letters, at, width) += '\n';
            out << record;
        }
    }
}

} // namespace

void writeCodingSequences(std::ostream& out, const Genome& genome, std::span<const Gene> genes) {
    writeRecords(out, genes, [&](const Gene& gene, const Transcript& transcript) {
        return unmasked(codingLetters(genome, gene, transcript));
    });
}

void writeProteins(std::ostream& out, const Genome& genome, std::span<const Gene> genes) {
    writeRecords(out, genes,
                 [&](const Gene& gene, const Transcript& transcript) { return protein(genome, gene, transcript); });
}

} // namespace gw
