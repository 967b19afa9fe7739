#include "tests/core/io/reading.h"

#include "tests/support/sample.h"
#include "tests/support/scratch.h"

namespace gw::test {

Reading readFile(const std::filesystem::path& path) {
    Report report;
    Document document = readDocument(path, report);
    Reading reading{std::move(document.sequences)};
    ReadContext context({path.string(), report},
                        reading.sequences.sequences().empty() ? sampleGenome() : reading.sequences);
    if (document.annotate)
        reading.annotation = document.annotate(context);
    for (const std::string& line : reportLines(report))
        reading.warnings += line + '\n';
    return reading;
}

Reading readText(std::string_view text, std::string_view name) {
    return readFile(Scratch().write(name, text));
}

std::string outline(const std::vector<Gene>& genes) {
    std::string text;
    for (const Gene& gene : genes) {
        text += (text.empty() ? "" : " ") + gene.id + (gene.strand == Strand::Plus ? '+' : '-');
        for (const Transcript& transcript : gene.transcripts)
            text += " [" + transcript.id + ' ' + spell(transcript.exons) +
                    (transcript.cds == transcript.exons ? "" : " / " + spell(transcript.cds)) + ']';
    }
    return text;
}

} // namespace gw::test
