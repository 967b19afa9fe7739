#include "core/io/gff/drafts.h"

#include "core/annotation/parts.h"
#include "core/io/gff/attributes.h"
#include "core/io/model_attributes.h"
#include "core/io/text.h"

namespace gw::gff {
namespace {

std::string_view partType(const Row& row) {
    switch (row.kind) {
    case Kind::Exon:
        return part::exon;
    case Kind::Cds:
        return part::cds;
    case Kind::Utr:
        return part::utr;
    case Kind::StartCodon:
        return part::startCodon;
    case Kind::StopCodon:
        return part::stopCodon;
    case Kind::Intron:
        return part::intron;
    default:
        return row.type;
    }
}

/// The parts once for each coding sequence: a transcript may have several, told apart by protein_id, or by ID where
/// their rows overlap.
std::vector<Rows> splitByProtein(const Rows& parts) {
    const auto named = [](const Row* row) { return row->kind == Kind::Cds && !row->id.empty(); };
    if (std::ranges::none_of(parts, named))
        return {parts};
    Rows coding, shared;
    for (const Row* row : parts)
        (row->kind == Kind::Cds ? coding : shared).push_back(row);
    if (std::ranges::all_of(coding, [&](const Row* row) { return row->id == coding.front()->id; }))
        return {parts};
    std::ranges::stable_sort(coding, {}, &Row::range);
    const auto conflict = [](const Row* a, const Row* b) {
        return a->id != b->id &&
               (a->range.end - b->range.start >= 6 || rawValue(*a, "protein_id") != rawValue(*b, "protein_id"));
    };
    const auto repeats = std::ranges::unique(coding, [](const Row* a, const Row* b) { return a->range == b->range; });
    const bool eachRowNamed = std::ranges::adjacent_find(coding.begin(), repeats.begin(), conflict) == repeats.begin();
    if (eachRowNamed)
        return {parts};

    std::erase_if(shared, [](const Row* row) { return row->kind != Kind::Exon; });
    std::vector<Rows> groups;
    std::unordered_map<std::string_view, std::size_t> indices;
    for (const Row* row : parts) {
        if (row->kind != Kind::Cds)
            continue;
        if (indices.try_emplace(row->id, groups.size()).second)
            groups.push_back(shared);
        groups[indices[row->id]].push_back(row);
    }
    return groups;
}

void removeRepeats(Attributes& attributes, const Attributes& inherited) {
    std::erase_if(attributes, [&](const auto& entry) { return std::ranges::count(inherited, entry) > 0; });
}

/// Where a transcript lists only its CDS, whatever else its row spans is UTR; unless it begins or ends in an intron.
void implyUtrs(const Row& head, const Rows& parts, DraftTranscript& draft) {
    if (has(parts, Kind::Exon) || has(parts, Kind::Utr) || has(parts, Kind::Intron))
        return;
    Interval coding = draft.codingRows.front().range;
    for (const CodingRow& row : draft.codingRows)
        coding = coding.hull(row.range);
    for (const Interval stop : draft.stopCodon)
        coding = coding.hull(stop);
    for (const Interval end : {Interval{head.range.start, coding.start}, Interval{coding.end, head.range.end}})
        if (!end.empty())
            draft.untranslated.push_back(end);
}

class Drafter {
public:
    Drafter(const GeneRows& rows, bool writtenByUs, ReadLog& log) : m_rows(rows), m_ours(writtenByUs), m_log(log) {}

    DraftGene run() {
        const Row& first = m_rows.head ? *m_rows.head : *m_rows.transcripts.front().head;
        m_draft.line = first.line;
        m_gene.sequence = first.sequence;
        m_gene.strand = m_rows.strand;
        m_gene.source = first.source == "." ? "" : first.source;
        if (m_rows.head) {
            m_gene.id = first.id;
            m_gene.span = first.implied ? Interval() : first.range;
            readHead(first, "gene_name", m_gene);
        }
        for (const TranscriptRows& rows : m_rows.transcripts) {
            const std::vector<Rows> groups = splitByProtein(rows.parts);
            for (const Rows& parts : groups) {
                m_draft.transcripts.push_back(draftTranscript(rows.head, parts));
                if (&parts != &groups.front())
                    m_draft.transcripts.back().transcript.id.clear();
            }
        }
        return std::move(m_draft);
    }

private:
    /// Other programs' scores are not probabilities.
    [[nodiscard]] std::optional<float> posteriorOf(const Row& row) const {
        const bool known = row.score && (m_ours || isOneOf(row.source, {"Genewright", "AUGUSTUS"}));
        return known && *row.score >= 0 && *row.score <= 1 ? row.score : std::nullopt;
    }

    /// Another letter case will do only where the proper one is absent.
    std::string takeName(Attributes& attributes, std::string_view key) const {
        if (!m_ours && attribute(attributes, key).empty())
            return takeAttribute(attributes, key);
        return takeAttribute(attributes, key, LetterCase::Exact);
    }

    template <class Record>
    void readHead(const Row& row, std::string_view gtfNameKey, Record& record) {
        if (row.implied)
            return;
        record.attributes = parseAttributes(row, m_ours);
        takeAttribute(record.attributes, "ID");
        record.name = takeName(record.attributes, row.syntax == Syntax::Gtf ? gtfNameKey : "Name");
        const std::string type = row.syntax == Syntax::Gtf ? takeAttribute(record.attributes, featureTypeKey) : "";
        if (!type.empty() || row.syntax == Syntax::Gff3 || !isOneOf(row.type, {"gene", "transcript"}))
            record.type = type.empty() ? row.type : type;
    }

    void readPart(const Row& row, DraftTranscript& draft) {
        Transcript& transcript = draft.transcript;
        Attributes attributes = parseAttributes(row, m_ours);
        if (row.kind == Kind::Cds) {
            draft.codingRows.push_back({row.range, row.phase, posteriorOf(row)});
            takeTranslationAttributes(attributes, transcript, m_log, row.line);
            takePartialAttributes(attributes, transcript, m_gene.strand);
        } else if (row.kind == Kind::Exon) {
            transcript.exons.push_back(row.range);
        } else if (row.kind == Kind::Utr) {
            draft.untranslated.push_back(row.range);
        } else if (row.kind == Kind::StopCodon) {
            draft.stopCodon.push_back(row.range);
        } else if (isOneOf(row.type, {"Selenocysteine", "stop_codon_redefined_as_selenocysteine"})) {
            return transcript.recodings.push_back({row.range, 'U'});
        }
        if (!attributes.empty() || row.kind == Kind::Other || row.syntax == Syntax::Gtf)
            transcript.parts.push_back({std::string(partType(row)), row.range, std::move(attributes)});
    }

    /// GTF repeats on every row what is said of the gene and the transcript.
    void hoistGtfAttributes(Transcript& transcript, bool hasOwnRow) {
        std::vector<Attributes*> lists;
        for (Part& part : transcript.parts)
            lists.push_back(&part.attributes);
        if (!hasOwnRow) {
            transcript.attributes = takeCommonAttributes(lists);
            transcript.name = takeAttribute(transcript.attributes, "transcript_name");
        }
        lists.push_back(&transcript.attributes);
        for (Attributes* list : lists) {
            if (std::string name = takeAttribute(*list, "gene_name"); m_gene.name.empty())
                m_gene.name = std::move(name);
            takeAttribute(*list, "transcript_name");
            if (m_ours)
                continue;
            removeRepeats(*list, m_gene.attributes);
            if (list != &transcript.attributes)
                removeRepeats(*list, transcript.attributes);
        }
    }

    DraftTranscript draftTranscript(const Row* head, const Rows& parts) {
        const Row& first = head ? *head : *m_rows.head;
        const bool hasOwnRow = head && !head->implied;
        DraftTranscript draft{.transcript = {.type = ""}, .line = first.line};
        Transcript& transcript = draft.transcript;
        if (head) {
            const bool namedByCds = head->implied && parts.front()->parents.empty();
            (namedByCds ? m_gene.name : transcript.id) = head->id;
            transcript.posterior = posteriorOf(*head);
            readHead(*head, "transcript_name", transcript);
        }
        if (has(parts, Kind::Cds))
            takeTranslationAttributes(transcript.attributes, transcript, m_log, first.line);
        for (const Row* row : parts)
            readPart(*row, draft);
        if ((parts.empty() ? first : *parts.front()).syntax == Syntax::Gtf)
            hoistGtfAttributes(transcript, hasOwnRow);

        if (transcript.exons.empty() && draft.codingRows.empty() && draft.untranslated.empty())
            transcript.exons = {first.range};
        else if (hasOwnRow)
            implyUtrs(*head, parts, draft);
        if (transcript.type.empty())
            transcript.type = draft.codingRows.empty() ? "transcript" : "mRNA";
        for (const auto& [key, value] : transcript.attributes) { // Ensembl's and GENCODE's marks.
            transcript.lacksStart |= key == "tag" && value == "cds_start_NF" && !m_ours;
            transcript.lacksStop |= key == "tag" && value == "cds_end_NF" && !m_ours;
        }
        return draft;
    }

    const GeneRows& m_rows;
    bool m_ours;
    ReadLog& m_log;
    DraftGene m_draft;
    Gene& m_gene = m_draft.gene;
};

} // namespace

DraftGene draftGene(const GeneRows& rows, bool writtenByUs, ReadLog& log) {
    return Drafter(rows, writtenByUs, log).run();
}

} // namespace gw::gff
