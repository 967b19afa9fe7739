#include "core/io/insdc/reader.h"

#include "core/annotation/identity.h"
#include "core/annotation/transcript.h"
#include "core/io/draft.h"
#include "core/io/insdc/location.h"
#include "core/io/insdc/qualifiers.h"
#include "core/io/model_attributes.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <tuple>

namespace gw::insdc {
namespace {

/// Carries a CDS's /translation, and its line, until the gene is finished. No qualifier can have these keys.
constexpr std::string_view translationKey = "=translation", lineKey = "=line";

/// A gene, RNA or CDS feature on one strand.
struct Entry {
    std::string key;
    InsdcLocation location; ///< With its pieces ascending.
    Attributes attributes;
    std::int64_t line = 0;
    std::string locusTag, geneName, transcriptId, translation;
    int phase = 0;
    const Entry* cds = nullptr; ///< Of an mRNA.

    [[nodiscard]] Interval span() const { return spanOf(location.pieces); }
    [[nodiscard]] const std::string& geneKey() const { return locusTag.empty() ? geneName : locusTag; }
};

/// Calls `visit` on the entries that begin no later than `range` ends, nearest first, until it has seen enough.
template <class Visit>
void forEachNear(std::vector<Entry>& entries, Interval range, Visit visit) {
    constexpr int reach = 500;
    auto next =
        std::ranges::partition_point(entries, [&](const Entry& entry) { return entry.span().start < range.end; });
    for (int seen = 0; next != entries.begin() && seen < reach; ++seen)
        if (Entry& entry = *--next; entry.span().overlaps(range))
            visit(entry);
}

class RecordReader {
public:
    RecordReader(FlatRecord& record, SequenceId sequence, ReadContext& context, Annotation& annotation,
                 std::vector<DraftGene>& drafts, IdPool& names)
        : m_record(record), m_sequence(sequence), m_context(context), m_annotation(annotation), m_drafts(drafts),
          m_names(names) {}

    void run() {
        for (FlatFeature& feature : m_record.features)
            if (feature.key != "source")
                classify(feature);
        for (std::vector<Entry>* entries : {&m_genes, &m_rnas})
            std::ranges::stable_sort(*entries, {}, [](const Entry& entry) { return entry.span().start; });
        std::vector<const Entry*> transcripts;
        for (const Entry& cds : m_coding)
            if (!pairWithRna(cds))
                transcripts.push_back(&cds);
        for (const Entry& rna : m_rnas)
            transcripts.push_back(&rna);
        std::ranges::sort(transcripts, {}, &Entry::line);
        for (const Entry* entry : transcripts)
            geneFor(*entry).transcripts.push_back(draftTranscript(*entry));
        for (const Entry& gene : m_genes)
            if (!m_draftOf.contains(&gene))
                addGene(gene, true)
                    .transcripts.push_back(
                        {.transcript = {.type = "transcript", .exons = gene.location.pieces}, .line = gene.line});
    }

private:
    /// Why the location cannot be that of a gene, if it cannot. Leaves the pieces ascending.
    std::string_view straighten(InsdcLocation& location, const FlatFeature& feature) {
        std::vector<Interval>& pieces = location.pieces;
        if (location.strand == Strand::Minus)
            std::ranges::reverse(pieces);
        const bool ordered = std::ranges::is_sorted(pieces);
        const bool backwards = location.strand == Strand::Minus && std::is_sorted(pieces.rbegin(), pieces.rend());
        std::ranges::sort(pieces);
        if (location.remote)
            return "lies partly in another record";
        if (!location.strand)
            return "has parts on both strands";
        if (ordered)
            return {};
        if (spanOf(pieces) == Interval{0, m_record.length})
            return "crosses the origin";
        if (!backwards || !attribute(feature.qualifiers, "trans_splicing").empty())
            return "has its parts out of order";
        m_context.warn(feature.line, "parts reversed",
                       "the parts of this location were listed backwards, and were put in order");
        return {};
    }

    void classify(FlatFeature& feature) {
        auto location = parseInsdcLocation(feature.location, m_record.name);
        const bool isRna = feature.key.ends_with("RNA") && feature.key != "precursor_RNA";
        std::vector<Entry>* list = feature.key == "gene"  ? &m_genes
                                   : feature.key == "CDS" ? &m_coding
                                   : isRna                ? &m_rnas
                                                          : nullptr;
        if (!location && list)
            m_context.fail(feature.line, fmt::format("{} is not a location", excerpt(feature.location)));
        if (!location || location->pieces.empty())
            return m_context.warn(feature.line, "unplaced feature",
                                  fmt::format("this {} was skipped: {} is {}", feature.key, excerpt(feature.location),
                                              location ? "in another record" : "not a location"));
        const std::string_view obstacle = straighten(*location, feature);
        const std::vector<Interval> blocks = merged(location->pieces);
        const Locus locus{m_sequence, spanOf(blocks)};
        m_context.requireFit(locus, "this " + feature.key, feature.line);
        if (list && obstacle.empty())
            return list->push_back(entryOf(feature, std::move(*location)));

        if (list)
            m_context.warn(
                feature.line, "not a plain gene",
                fmt::format("this {} {}, so it is shown as a feature and cannot be edited", feature.key, obstacle),
                locus);
        Attributes attributes = fromQualifiers(std::move(feature.qualifiers), false);
        const std::string_view name = attribute(attributes, "gene");
        m_annotation.on(TrackKind::Features, m_sequence)
            .features.push_back({locus.range, location->strand, std::string(name.empty() ? feature.key : name),
                                 feature.key, std::nullopt, blocks.size() > 1 ? blocks : std::vector<Interval>(),
                                 std::move(attributes)});
    }

    Entry entryOf(FlatFeature& feature, InsdcLocation location) const {
        Entry entry{.key = feature.key, .location = std::move(location), .line = feature.line};
        Attributes& qualifiers = feature.qualifiers;
        entry.locusTag = takeAttribute(qualifiers, "locus_tag");
        entry.geneName = takeAttribute(qualifiers, "gene");
        entry.transcriptId = takeAttribute(qualifiers, "transcript_id");
        entry.translation = takeAttribute(qualifiers, "translation");
        if (const std::string start = takeAttribute(qualifiers, "codon_start"); !start.empty()) {
            if (!isOneOf(start, {"1", "2", "3"}))
                m_context.fail(feature.line, fmt::format("/codon_start is {}, not 1, 2 or 3", excerpt(start)));
            entry.phase = start.front() - '1';
        }
        entry.attributes = fromQualifiers(std::move(qualifiers), m_record.writtenByUs);
        return entry;
    }

    static bool mayShareGene(const Entry& a, const Entry& b) {
        const auto differ = [](const std::string& x, const std::string& y) {
            return !x.empty() && !y.empty() && x != y;
        };
        return a.location.strand == b.location.strand && !differ(a.locusTag, b.locusTag) &&
               !differ(a.geneName, b.geneName);
    }

    bool pairWithRna(const Entry& cds) {
        const auto merit = [&](const Entry& rna) {
            const std::string_view product = attribute(cds.attributes, "product");
            const bool sameId = !cds.transcriptId.empty() && cds.transcriptId == rna.transcriptId;
            const bool sameProduct =
                !m_record.writtenByUs && !product.empty() && product == attribute(rna.attributes, "product");
            // Other writers list a gene's mRNAs and then their CDSs in the same order; we put each CDS after its mRNA.
            return std::tuple(sameId, sameProduct, rna.line < cds.line, m_record.writtenByUs ? rna.line : -rna.line);
        };
        Entry* best = nullptr;
        forEachNear(m_rnas, cds.span(), [&](Entry& rna) {
            if (rna.key == "mRNA" && !rna.cds && mayShareGene(rna, cds) &&
                clipped(merged(rna.location.pieces), cds.span()) == merged(cds.location.pieces) &&
                (!best || merit(rna) > merit(*best)))
                best = &rna;
        });
        if (best)
            best->cds = &cds;
        return best != nullptr;
    }

    DraftGene& addGene(const Entry& entry, bool isOwnFeature) {
        Gene gene{.name = entry.geneName, .sequence = m_sequence, .strand = *entry.location.strand};
        if (isOwnFeature) {
            gene.span = entry.span();
            gene.attributes = entry.attributes;
            gene.id = takeAttribute(gene.attributes, "ID", LetterCase::Exact);
            if (std::string type = takeAttribute(gene.attributes, featureTypeKey); !type.empty())
                gene.type = std::move(type);
        }
        if (!entry.locusTag.empty() && !m_record.writtenByUs)
            gene.attributes.emplace_back("locus_tag", entry.locusTag);
        if (gene.id.empty() && !entry.geneKey().empty())
            gene.id = entry.locusTag.empty() ? m_names.claim(entry.geneName) : entry.locusTag;
        m_draftOf[&entry] = m_drafts.size();
        return m_drafts.emplace_back(DraftGene{std::move(gene), entry.line});
    }

    DraftGene& geneFor(const Entry& transcript) {
        const Entry& named = transcript.geneKey().empty() && transcript.cds ? *transcript.cds : transcript;
        const Entry* best = nullptr;
        const auto merit = [&](const Entry& gene) {
            return std::tuple(gene.span().contains(transcript.span()),
                              m_record.writtenByUs && gene.line < transcript.line,
                              m_record.writtenByUs ? gene.line : -gene.span().length());
        };
        forEachNear(m_genes, transcript.span(), [&](const Entry& gene) {
            const bool linked =
                named.geneKey().empty() ? gene.span().contains(transcript.span()) : !gene.geneKey().empty();
            if (linked && mayShareGene(gene, named) && (!best || merit(gene) > merit(*best)))
                best = &gene;
        });
        if (best)
            return m_draftOf.contains(best) ? m_drafts[m_draftOf[best]] : addGene(*best, true);
        const Entry*& sibling = m_latestWithKey[named.geneKey()];
        if (!named.geneKey().empty() && sibling && mayShareGene(*sibling, named) &&
            sibling->span().overlaps(named.span()))
            return m_drafts[m_draftOf[sibling]];
        sibling = &named;
        return addGene(named, false);
    }

    DraftTranscript draftTranscript(const Entry& entry) {
        DraftTranscript draft{.line = entry.line};
        Transcript& transcript = draft.transcript;
        transcript.id = entry.transcriptId;
        const Entry* cds = entry.key == "CDS" ? &entry : entry.cds;
        if (cds != &entry) {
            transcript.exons = entry.location.pieces;
            transcript.attributes = entry.attributes;
            transcript.name = takeAttribute(transcript.attributes, "Name", LetterCase::Exact);
            const std::string type = takeAttribute(transcript.attributes, featureTypeKey);
            transcript.type = type.empty() ? typeOfKey(entry.key) : type;
        }
        if (!cds)
            return draft;
        const Strand strand = *cds->location.strand;
        for (const Interval piece : cds->location.pieces)
            draft.codingRows.push_back({piece});
        (strand == Strand::Plus ? draft.codingRows.front() : draft.codingRows.back()).phase = cds->phase;
        markOpenEnds(transcript, strand, cds->location.openLeft, cds->location.openRight);
        transcript.cdsAttributes = cds->attributes;
        takeTranslationAttributes(transcript.cdsAttributes, transcript, m_context, cds->line);
        setAttribute(transcript.cdsAttributes, translationKey, cds->translation);
        setAttribute(transcript.cdsAttributes, lineKey, std::to_string(cds->line));
        return draft;
    }

    FlatRecord& m_record;
    SequenceId m_sequence;
    ReadContext& m_context;
    Annotation& m_annotation;
    std::vector<DraftGene>& m_drafts;
    IdPool& m_names;
    std::vector<Entry> m_genes, m_rnas, m_coding;
    std::unordered_map<const Entry*, std::size_t> m_draftOf;
    std::unordered_map<std::string, const Entry*> m_latestWithKey;
};

void compareTranslation(const Gene& gene, Transcript& transcript, ReadContext& context) {
    const std::string stated = takeAttribute(transcript.cdsAttributes, translationKey);
    const auto line = parseInteger(takeAttribute(transcript.cdsAttributes, lineKey));
    if (stated.empty() || !context.genome())
        return;
    const std::string ours = protein(*context.genome(), gene, transcript);
    if (ours != stated && ours + '*' != stated)
        context.warn(line.value_or(0), "other translation",
                     fmt::format("{}: the /translation differs from that of the bases, from residue {} ({} against {} "
                                 "residues); the bases are used",
                                 transcript.id, std::ranges::mismatch(ours, stated).in1 - ours.begin() + 1,
                                 stated.size(), ours.size()),
                     gene.locus());
}

} // namespace

Annotation readAnnotation(std::vector<FlatRecord> records, ReadContext& context) {
    const auto lacksBases = [&](const FlatRecord& record) {
        return !record.hasSequence && !context.peekSequence(record.name);
    };
    const auto explain = [](const FlatRecord& record) {
        return fmt::format("the record {} has no sequence (a CONTIG line or nothing in place of the bases)",
                           record.name);
    };
    if (!records.empty() && std::ranges::all_of(records, lacksBases))
        context.fail(records.front().line,
                     explain(records.front()) + "; download the full record, or import its FASTA too");

    Annotation annotation;
    std::vector<DraftGene> drafts;
    IdPool names;
    for (FlatRecord& record : records) {
        if (lacksBases(record)) {
            context.warn(record.line, "no sequence", explain(record) + ", and was skipped");
        } else if (const auto sequence = context.sequence(record.name, record.line)) {
            if (!record.hasSequence && record.length > 0)
                context.requireLength(*sequence, record.length, record.line);
            RecordReader(record, *sequence, context, annotation, drafts, names).run();
        }
    }
    annotation.genes = finishGenes(
        drafts.size(), [&](std::size_t index, ReadLog&) { return std::move(drafts[index]); },
        {.statesPhases = false, .literal = std::ranges::all_of(records, &FlatRecord::writtenByUs)}, context);
    for (Gene& gene : annotation.genes)
        for (Transcript& transcript : gene.transcripts)
            compareTranslation(gene, transcript, context);
    return annotation;
}

} // namespace gw::insdc
