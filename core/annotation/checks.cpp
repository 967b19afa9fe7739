#include "core/annotation/checks.h"

#include "core/annotation/transcript.h"
#include "core/seq/genetic_code.h"

#include <fmt/core.h>

namespace gw {
namespace {

using Subject = Finding::Subject;

constexpr Position shortestUsualExon = 6, shortestUsualIntron = 20;

class Checker {
public:
    Checker(const Genome& genome, const Gene& gene, const Transcript& transcript)
        : m_genome(genome), m_gene(gene), m_transcript(transcript) {
        if (gene.strand == Strand::Minus) {
            std::ranges::reverse(m_exons);
            std::ranges::reverse(m_introns);
        }
    }

    std::vector<Finding> findings;

    void checkCodons() {
        const std::string letters = unmasked(codingLetters(m_genome, m_gene, m_transcript));
        const std::string aminoAcids = translation(m_genome, m_gene, m_transcript);
        const Position length = std::ssize(letters);
        checkStart(letters.substr(0, 3));

        const bool stops = aminoAcids.ends_with('*') && 3 * std::ssize(aminoAcids) >= length;
        const std::string last = letters.substr(letters.size() - std::min<std::size_t>(letters.size(), 3));
        const Interval end = coding({length - 3, length});
        if (stops)
            add(Subject::Stop, Grade::Pass, end,
                length % 3 == 0 ? "Ends with " + last : "The poly-A tail completes its stop");
        else if (m_transcript.lacksStop)
            add(Subject::Stop, Grade::Note, end, "Partial: no stop codon");
        else if (length % 3 == 0)
            add(Subject::Stop, Grade::Error, end, fmt::format("Ends with {}, not a stop codon", last));
        else
            add(Subject::Frame, Grade::Error, end,
                fmt::format("Out of frame: {} coding bases is not a multiple of 3", length));

        const std::string_view inside = std::string_view(aminoAcids).substr(0, aminoAcids.size() - stops);
        const auto count = std::ranges::count(inside, '*');
        const Position first = std::ranges::find(inside, '*') - inside.begin();
        if (count == 0)
            add(Subject::InternalStop, Grade::Pass, spanOf(m_transcript.cds), "No stop codon inside");
        else
            add(Subject::InternalStop, Grade::Error, coding({3 * first, 3 * first + 3}),
                count == 1 ? fmt::format("Stop codon inside, at codon {}", first + 1)
                           : fmt::format("{} stop codons inside, the first at codon {}", count, first + 1));
    }

    void checkSpliceSites() {
        const std::size_t before = findings.size();
        for (std::size_t index = 0; index < m_introns.size(); ++index) {
            const std::string motif = spliceMotif(m_genome, {m_gene.sequence, m_introns[index]}, m_gene.strand);
            if (motif.empty() || motif == "GTAG")
                continue;
            const bool known = isKnownSpliceMotif(motif);
            add(Subject::SpliceSite, known ? Grade::Note : Grade::Error, m_introns[index],
                fmt::format("Intron {} is {}…{}{}", index + 1, motif.substr(0, 2), motif.substr(2),
                            known ? "" : ", not a known splice pair"));
        }
        if (findings.size() == before && !m_introns.empty() &&
            std::ranges::min(m_introns, {}, &Interval::length).length() >= 4)
            add(Subject::SpliceSite, Grade::Pass, m_transcript.span(),
                m_introns.size() == 1 ? "The intron is GT…AG"
                                      : fmt::format("All {} introns are GT…AG", m_introns.size()));
    }

    /// A first or last exon may be as short as its coding part.
    void checkLengths() {
        for (std::size_t index = 1; index + 1 < m_exons.size(); ++index)
            if (m_exons[index].length() < shortestUsualExon)
                add(Subject::TinyExon, Grade::Warning, m_exons[index],
                    fmt::format("Exon {} is only {} bp long", index + 1, m_exons[index].length()));
        for (std::size_t index = 0; index < m_introns.size(); ++index)
            if (m_introns[index].length() < shortestUsualIntron)
                add(Subject::TinyIntron, Grade::Warning, m_introns[index],
                    fmt::format("Intron {} is only {} bp long", index + 1, m_introns[index].length()));
    }

    void checkSupport(std::span<const Junction> junctions) {
        const auto isInside = [&](const Junction& junction) {
            return junction.strand != opposite(m_gene.strand) && m_transcript.span().contains(junction.range);
        };
        if (m_introns.empty())
            return;
        if (std::ranges::none_of(junctions, isInside))
            return add(Subject::Support, Grade::Note, m_transcript.span(), "No spliced reads in this gene");
        const std::size_t before = findings.size();
        for (std::size_t index = 0; index < m_introns.size(); ++index)
            checkIntronSupport(index, junctions);
        if (findings.size() == before)
            add(Subject::Support, Grade::Pass, m_transcript.span(),
                m_introns.size() == 1 ? "RNA-seq supports the intron" : "RNA-seq supports every intron");
    }

private:
    void add(Subject subject, Grade grade, Interval range, std::string text) {
        findings.push_back({subject, grade, std::move(text), range});
    }

    /// Where bases of the coding sequence lie, counted from its first whole codon.
    [[nodiscard]] Interval coding(Interval offsets) const {
        const auto pieces = genomicPieces(m_transcript.cds, m_gene.strand, offsets.shifted(m_transcript.phase));
        return spanOf(pieces.empty() ? m_transcript.cds : pieces);
    }

    void checkStart(const std::string& codon) {
        const Interval range = coding({0, 3});
        if (m_transcript.lacksStart)
            add(Subject::Start, Grade::Note, range, "Partial: no start codon");
        else if (m_transcript.phase != 0)
            add(Subject::Start, Grade::Error, range, "Starts in the middle of a codon");
        else if (codon == "ATG")
            add(Subject::Start, Grade::Pass, range, "Starts with ATG");
        else if (GeneticCode::byId(m_transcript.geneticCode).canStart(codon))
            add(Subject::Start, m_transcript.geneticCode == 1 ? Grade::Warning : Grade::Note, range,
                fmt::format("Starts with {}, an alternative start codon", codon));
        else
            add(Subject::Start, Grade::Error, range, fmt::format("Starts with {}, not a start codon", codon));
    }

    void checkIntronSupport(std::size_t index, std::span<const Junction> junctions) {
        const Interval intron = m_introns[index];
        std::int64_t reads = 0;
        const Junction* rival = nullptr;
        for (const Junction& junction : junctions) {
            if (junction.range == intron)
                reads += junction.reads;
            else if (junction.strand != opposite(m_gene.strand) &&
                     (junction.range.start == intron.start || junction.range.end == intron.end) &&
                     (!rival || junction.reads > rival->reads))
                rival = &junction;
        }
        constexpr std::int64_t outvoted = 10;
        if (rival && rival->reads > outvoted * reads) {
            const bool sameDonor = (rival->range.start == intron.start) == (m_gene.strand == Strand::Plus);
            add(Subject::Support, reads == 0 ? Grade::Warning : Grade::Note, intron.hull(rival->range),
                fmt::format("Intron {}: RNA-seq has another {} (reads: {} against {})", index + 1,
                            sameDonor ? "acceptor" : "donor", rival->reads, reads));
        } else if (reads == 0) {
            add(Subject::Support, Grade::Warning, intron, fmt::format("No RNA-seq for intron {}", index + 1));
        }
    }

    const Genome& m_genome;
    const Gene& m_gene;
    const Transcript& m_transcript;
    /// From 5' to 3'.
    std::vector<Interval> m_exons = m_transcript.exons, m_introns = introns(m_transcript.exons);
};

} // namespace

std::vector<Finding> checkTranscript(const Genome& genome, const Gene& gene, const Transcript& transcript,
                                     std::optional<std::span<const Junction>> junctions) {
    Checker checker(genome, gene, transcript);
    if (!transcript.cds.empty())
        checker.checkCodons();
    checker.checkSpliceSites();
    checker.checkLengths();
    if (junctions)
        checker.checkSupport(*junctions);
    return std::move(checker.findings);
}

} // namespace gw
