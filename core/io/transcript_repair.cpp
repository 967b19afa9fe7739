#include "core/io/transcript_repair.h"

#include "core/annotation/parts.h"
#include "core/annotation/transcript.h"
#include "core/seq/genetic_code.h"

#include <fmt/core.h>

namespace gw {
namespace {

/// A pseudogene's broken frame is the truth.
bool isPseudo(const Transcript& transcript, const Gene& gene) {
    const auto says = [](const Attributes& attributes) {
        return attribute(attributes, "pseudo") == "true" || !attribute(attributes, "pseudogene").empty();
    };
    return gene.type == "pseudogene" || says(gene.attributes) || says(transcript.attributes) ||
           says(transcript.cdsAttributes);
}

class Repair {
public:
    Repair(DraftTranscript& draft, const Gene& gene, DraftRules rules, const ReadContext& context, ReadLog& log)
        : m_draft(draft), m_transcript(draft.transcript), m_gene(gene), m_rules(rules), m_context(context),
          m_genome(rules.literal || isPseudo(draft.transcript, gene) ? nullptr : context.genome()), m_log(log) {}

    void run() {
        hoistCdsAttributes(m_transcript, m_draft.codingRows.size());
        joinCodingRows();
        joinExons();
        m_context.requireFit({m_gene.sequence, m_transcript.span()}, name(), m_draft.line);
        if (!m_transcript.cds.empty()) {
            if (m_genome)
                m_letters = splicedLetters(*m_genome, m_gene, m_transcript.cds);
            settlePhase();
            if (m_genome) {
                includeStop();
                markEndsOffSequence();
            }
        }
        refitParts(m_transcript, m_gene.strand);
    }

private:
    [[nodiscard]] std::string name() const {
        return !m_transcript.id.empty() ? m_transcript.id : !m_gene.id.empty() ? m_gene.id : "a transcript";
    }
    [[nodiscard]] const GeneticCode& code() const { return GeneticCode::byId(m_transcript.geneticCode); }
    [[nodiscard]] bool plus() const { return m_gene.strand == Strand::Plus; }

    void warn(std::string_view topic, std::string_view message) {
        m_log.warn(m_draft.line, topic, fmt::format("{}: {}", name(), message),
                   Locus{m_gene.sequence, m_transcript.span()});
    }

    /// Rows that overlap by a base or two stay apart: that is how ribosomal slippage is written.
    void joinCodingRows() {
        std::vector<CodingRow>& rows = m_draft.codingRows;
        std::ranges::stable_sort(rows, {}, &CodingRow::range);
        const auto repeats = std::ranges::unique(rows, {}, &CodingRow::range);
        rows.erase(repeats.begin(), repeats.end());

        std::vector<Interval> pieces;
        for (const CodingRow& row : rows)
            pieces.push_back(row.range);
        const std::size_t stated = pieces.size();
        for (const Interval stop : m_draft.stopCodon)
            if (stated > 0 && totalLength(clipped({pieces.data(), stated}, stop)) < stop.length())
                pieces.push_back(stop);
        std::ranges::sort(pieces);

        std::vector<Interval>& cds = m_transcript.cds;
        for (const Interval piece : pieces) {
            const Position overlap = cds.empty() ? -1 : cds.back().end - piece.start;
            const bool slips = overlap > 0 && overlap < 6 && std::min(piece.length(), cds.back().length()) > 6;
            m_overlapping |= overlap >= 6;
            if (overlap < 0 || (slips && m_context.genome()))
                cds.push_back(piece);
            else
                cds.back() = cds.back().hull(piece);
        }
        for (const Interval piece : cds)
            if (const auto row =
                    std::ranges::partition_point(rows, [&](auto& r) { return r.range.end <= piece.start; });
                row != rows.end() && row->posterior)
                m_transcript.cdsPosteriors.push_back(*row->posterior);
        if (m_transcript.cdsPosteriors.size() != cds.size())
            m_transcript.cdsPosteriors.clear();
    }

    void joinExons() {
        std::vector<Interval> stated = std::move(m_transcript.exons);
        std::ranges::sort(stated);
        stated.erase(std::unique(stated.begin(), stated.end()), stated.end());
        std::vector<Interval> all = stated;
        for (const auto* more : {&m_transcript.cds, &m_draft.untranslated})
            all.insert(all.end(), more->begin(), more->end());
        m_transcript.exons = merged(std::move(all));
        if (m_overlapping)
            warn("overlapping CDS", "CDS rows overlap, and were joined");
        const Position added = totalLength(m_transcript.exons) - totalLength(stated);
        if (!stated.empty() && stated != m_transcript.exons && (added != 3 || m_draft.stopCodon.empty()))
            warn("exons mended", added > 0 ? "exons were extended to hold the CDS and UTRs"
                                           : "exons that touch or overlap were joined");
    }

    [[nodiscard]] bool isOpenIn(int phase) const {
        const std::string aminoAcids =
            code().translate(std::string_view(m_letters).substr(std::min<std::size_t>(phase, m_letters.size())));
        const auto stops = std::count(aminoAcids.begin(), aminoAcids.end() - !aminoAcids.empty(), '*');
        return stops <= std::ssize(m_transcript.recodings);
    }

    [[nodiscard]] bool endsInStop(int phase) const {
        return m_letters.size() >= 3U + phase && (m_letters.size() - phase) % 3 == 0 &&
               code().canEnd(std::string_view(m_letters).substr(m_letters.size() - 3));
    }

    /// The phase that the bases favour; `preferred` unless another is better.
    [[nodiscard]] int likeliestPhase(int preferred) const {
        const auto merit = [&](int phase) {
            const bool starts = phase == 0 && !m_transcript.lacksStart && code().canStart(m_letters);
            return isOpenIn(phase) ? 1 + 2 * endsInStop(phase) + starts : 0;
        };
        int best = preferred, bestMerit = merit(preferred);
        for (int phase = 0; phase < 3 && bestMerit < 3; ++phase)
            if (const int other = merit(phase); other > bestMerit)
                std::tie(best, bestMerit) = std::pair(phase, other);
        return best;
    }

    [[nodiscard]] bool rowsAgreeWith(int phase) const {
        const std::vector<CodingRow>& rows = m_draft.codingRows;
        for (std::size_t rank = 0; rank < rows.size(); ++rank) {
            const CodingRow& row = rows[plus() ? rank : rows.size() - 1 - rank];
            if (row.phase.value_or(phase) != phase)
                return false;
            phase = static_cast<int>((phase + 3 - row.range.length() % 3) % 3);
        }
        return true;
    }

    void settlePhase() {
        const auto stated = (plus() ? m_draft.codingRows.front() : m_draft.codingRows.back()).phase;
        int phase = stated.value_or(0);
        if (m_genome && (!stated || !rowsAgreeWith(phase))) {
            phase = likeliestPhase(phase);
        } else if (m_genome && !endsInStop(phase) && !m_transcript.lacksStart) {
            // Phases that agree with each other yield only to a frame that runs clean to a stop.
            const int other = likeliestPhase(phase);
            const bool whole = other == 0 && code().canStart(m_letters);
            if (other != phase && (whole || !isOpenIn(phase)) && (whole || endsInStop(other)))
                phase = other;
        }
        m_transcript.phase = phase;
        m_transcript.lacksStart |= phase != 0 && !m_rules.literal;
        if (!rowsAgreeWith(phase))
            warn("wrong phase", "CDS phases contradict the reading frame, and were recomputed");
        else if (!stated && m_rules.statesPhases)
            warn("missing phase", "CDS phases were missing, and were computed");
    }

    void includeStop() {
        const int phase = m_transcript.phase;
        if (m_transcript.lacksStop || !m_draft.stopCodon.empty() || endsInStop(phase) ||
            (std::ssize(m_letters) - phase) % 3 != 0)
            return;
        const Interval coding = spanOf(m_transcript.cds);
        const std::vector<Interval> exons = lengthened(m_transcript.exons, m_gene.strand, 3);
        const Position last = *splicedOffset(exons, m_gene.strand, plus() ? coding.end - 1 : coding.start);
        const std::vector<Interval> codon = genomicPieces(exons, m_gene.strand, {last + 1, last + 4});
        if (!m_context.fits({m_gene.sequence, spanOf(codon)}))
            return;
        const std::string letters = splicedLetters(*m_genome, m_gene, codon);
        if (!code().canEnd(letters))
            return;
        for (auto* pieces : {&m_transcript.cds, &m_transcript.exons}) {
            pieces->insert(pieces->end(), codon.begin(), codon.end());
            *pieces = merged(std::move(*pieces));
        }
        if (m_transcript.cdsPosteriors.size() != m_transcript.cds.size())
            m_transcript.cdsPosteriors.clear();
        m_letters += letters;
        warn("stop codon added", "the CDS was extended over the stop codon that follows it");
    }

    /// Elsewhere, a missing start or stop is a fault of the model, for the checks to show.
    void markEndsOffSequence() {
        const Interval coding = spanOf(m_transcript.cds);
        const bool left = coding.start<3, right = coding.end> m_genome->info(m_gene.sequence).length - 3;
        const bool starts = code().id() == 1 ? code().aminoAcid(m_letters) == 'M' : code().canStart(m_letters);
        m_transcript.lacksStart |= (plus() ? left : right) && !starts;
        m_transcript.lacksStop |= (plus() ? right : left) && !endsInStop(m_transcript.phase);
    }

    DraftTranscript& m_draft;
    Transcript& m_transcript;
    const Gene& m_gene;
    DraftRules m_rules;
    const ReadContext& m_context;
    const Genome* m_genome; ///< Null where nothing is to be inferred from the bases.
    ReadLog& m_log;
    std::string m_letters;
    bool m_overlapping = false;
};

} // namespace

Transcript repairTranscript(DraftTranscript draft, const Gene& gene, DraftRules rules, const ReadContext& context,
                            ReadLog& log) {
    Repair(draft, gene, rules, context, log).run();
    return std::move(draft.transcript);
}

} // namespace gw
