#include "core/io/gff/hierarchy.h"

#include "core/annotation/transcript.h"
#include "core/io/gff/attributes.h"
#include "core/io/gff/row_index.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <map>
#include <unordered_set>

namespace gw::gff {
namespace {

bool makesTranscript(const Rows& parts) {
    return has(parts, Kind::Exon) || has(parts, Kind::Cds) || has(parts, Kind::Utr);
}

Position basesOf(const Rows& rows, Kind kind) {
    std::vector<Interval> pieces;
    for (const Row* row : rows)
        if (row->kind == kind)
            pieces.push_back(row->range);
    return totalLength(merged(std::move(pieces)));
}

/// Some programs give every exon the number 1, so only a count that goes on and starts again tells.
bool countsExonsTwice(const Rows& parts) {
    std::vector<Interval> first, second;
    for (const Row* row : parts)
        if (const auto number = row->kind == Kind::Exon ? rawValue(*row, "exon_number") : "";
            isOneOf(number, {"1", "2"}))
            (number == "1" ? first : second).push_back(row->range);
    return merged(std::move(first)).size() > 1 && !second.empty();
}

bool holdsSeveralTranscripts(const Rows& parts) {
    return basesOf(parts, Kind::StartCodon) > 3 || basesOf(parts, Kind::StopCodon) > 3 || countsExonsTwice(parts);
}

class Linker {
public:
    Linker(Table& table, ReadContext& context) : m_table(table), m_context(context) {
        for (const Row& row : table.rows) {
            if (row.sequence < 0)
                continue;
            m_stated.push_back(&row);
            if (!row.isPart() && !row.id.empty())
                m_index.add(row);
        }
        m_parts.reserve(m_index.size());
        m_used.reserve(m_index.size());
    }

    Hierarchy run() {
        for (const Row* row : m_stated)
            if (row->isPart())
                attachPart(*row);
        for (const Row* row : m_stated)
            if (row->kind == Kind::Other || row->kind == Kind::Intron)
                attachOther(*row);
        for (const Row* row : m_stated)
            if (isTranscript(*row))
                addTranscript(*row, m_parts[row]);
        for (const Row* row : m_impliedTranscripts)
            addImpliedTranscript(*row);
        for (const Row* row : m_stated)
            if (row->kind == Kind::Gene)
                addDirectParts(*row);
        for (const Row* row : m_stated)
            if (!row->isPart() && !m_used.contains(row))
                addFeature(*row);
        return std::move(m_result);
    }

private:
    [[nodiscard]] bool isTranscript(const Row& row) const {
        if (row.kind != Kind::Other)
            return row.kind == Kind::Transcript;
        const auto parts = m_parts.find(&row);
        return parts != m_parts.end() && makesTranscript(parts->second);
    }

    /// Commas separate parents, unless the whole text is an ID whose writer did not escape them.
    template <class Visit>
    void forEachParent(const Row& row, Visit visit) {
        const bool escaped = row.syntax == Syntax::Gff3 || m_table.writtenByUs;
        const auto plain = [&](std::string_view id) { return escaped ? m_table.decoded(id) : id; };
        std::string_view rest = row.parents;
        if (row.syntax != Syntax::Gff3 || rest.find(',') == rest.npos || m_index.contains(row, plain(rest)))
            return rest.empty() ? void() : visit(plain(rest));
        while (!rest.empty())
            if (const std::string_view id = trimmed(takeUntil(rest, ',')); !id.empty())
                visit(plain(id));
    }

    std::string_view firstParent(const Row& row) {
        std::string_view first;
        forEachParent(row, [&](std::string_view id) { first = first.empty() ? id : first; });
        return first;
    }

    const Row* imply(const Row& child, std::string_view id, Kind kind) {
        Row row = child;
        row.id = id;
        row.kind = kind;
        row.implied = true;
        row.parents = row.attributes = row.type = {};
        row.score.reset();
        const Row& stored = m_table.rows.emplace_back(row);
        if (!id.empty())
            m_index.add(stored);
        if (kind == Kind::Transcript)
            m_impliedTranscripts.push_back(&stored);
        if (child.syntax == Syntax::Gff3 && child.geneId.empty() && !child.parents.empty())
            m_context.warn(child.line, "missing parent",
                           fmt::format("the parent {} is not in the file, so a {} was created for it", id,
                                       kind == Kind::Gene ? "gene" : "transcript"),
                           Locus{child.sequence, child.range});
        return &stored;
    }

    void attachPart(const Row& row) {
        const auto attach = [&](std::string_view id) {
            const Row* parent = id.empty() ? nullptr : m_index.find(row, id, Kind::Transcript);
            const bool isOwnGene = parent && parent->kind == Kind::Gene && row.syntax != Syntax::Gff3;
            m_parts[parent && !isOwnGene ? parent : imply(row, id, Kind::Transcript)].push_back(&row);
        };
        const auto isHint = [&] { return row.attributes.find("src=") != std::string_view::npos; };
        if (!row.parents.empty())
            forEachParent(row, attach);
        else if (row.kind == Kind::Cds && !isHint())
            attach(row.id);
        else
            m_result.features.push_back({&row});
    }

    void attachOther(const Row& row) {
        if (isTranscript(row))
            return;
        forEachParent(row, [&](std::string_view id) {
            const Row* parent = m_index.find(row, id, Kind::Transcript);
            if (parent && (isTranscript(*parent) || parent->kind == Kind::Other || row.kind == Kind::Intron)) {
                m_parts[parent].push_back(&row);
                m_used.insert(&row);
            }
        });
    }

    /// Climbs past other transcripts, as from a miRNA through its precursor.
    const Row* geneOf(const Row& transcript, const Rows& parts) {
        const Row* row = &transcript;
        for (int depth = 0; depth < 8; ++depth) {
            std::string_view id = row->parents.empty() ? row->geneId : firstParent(*row);
            if (id.empty() && !parts.empty())
                id = parts.front()->geneId;
            const Row* parent = id.empty() ? nullptr : m_index.find(*row, id, Kind::Gene);
            if (!parent || parent == &transcript) // UCSC's GTF repeats the transcript's ID where the gene's belongs.
                return id.empty() || id == transcript.id ? nullptr : imply(*row, id, Kind::Gene);
            if (!isTranscript(*parent))
                return parent;
            if (row->parents.empty())
                return imply(*row, id, Kind::Gene);
            row = parent;
        }
        return nullptr;
    }

    /// Nothing, after keeping the rows as a feature, when they are not all on one strand.
    std::optional<Strand> strandOf(const Row& head, const Rows& parts) {
        std::optional<Strand> strand;
        bool mixed = false;
        for (const Row* part : parts) {
            mixed |= part->isPart() && strand && part->strand && part->strand != strand;
            strand = part->isPart() && part->strand ? part->strand : strand;
        }
        strand = strand ? strand : head.strand;
        if (strand && !mixed)
            return strand;
        m_context.warn(head.line, mixed ? "both strands" : "no strand",
                       fmt::format("{} has {}, so it is shown as a feature and cannot be edited",
                                   head.id.empty() ? "a transcript" : head.id,
                                   mixed ? "exons on both strands" : "no strand"),
                       Locus{head.sequence, head.range});
        m_result.features.push_back({&head, parts});
        return std::nullopt;
    }

    GeneRows& geneRows(const Row* head, Strand strand) {
        std::size_t index = m_result.genes.size();
        if (head)
            index = m_geneIndices.try_emplace({head, strand}, index).first->second;
        if (index == m_result.genes.size())
            m_result.genes.push_back({head, strand});
        return m_result.genes[index];
    }

    void addTranscript(const Row& head, const Rows& parts) {
        const Row* gene = geneOf(head, parts);
        m_used.insert({&head, gene});
        if (const auto strand = strandOf(head, parts))
            geneRows(gene, *strand).transcripts.push_back({&head, parts});
    }

    /// Copies of a transcript under one ID can be told apart only where the file lists them apart.
    void addImpliedTranscript(const Row& head) {
        const Rows& parts = m_parts[&head];
        if (!makesTranscript(parts))
            return m_result.features.push_back({parts.front(), parts});
        if (!holdsSeveralTranscripts(parts))
            return addTranscript(head, parts);
        for (auto first = parts.begin(); first != parts.end();) {
            const auto last =
                std::adjacent_find(first, parts.end(), [](auto* a, auto* b) { return b->line != a->line + 1; });
            const Rows copy(first, last == parts.end() ? last : last + 1);
            if (holdsSeveralTranscripts(copy) || !makesTranscript(copy))
                m_context.fail(copy.back()->line, fmt::format("several transcripts share the ID {}, and their rows "
                                                              "cannot be told apart; give each its own",
                                                              head.id));
            if (const auto strand = strandOf(head, copy))
                geneRows(nullptr, *strand).transcripts.push_back({&head, copy});
            first += std::ssize(copy);
        }
    }

    /// Parts that name the gene itself, as in bacteria; and genes with nothing beneath them.
    void addDirectParts(const Row& head) {
        const bool hasTranscripts = !m_used.insert(&head).second;
        const auto direct = m_parts.find(&head);
        const Rows parts = direct == m_parts.end() ? Rows() : direct->second;
        if (hasTranscripts && !has(parts, Kind::Cds)) {
            if (!parts.empty())
                m_result.features.push_back({&head, parts});
            return;
        }
        const auto strand = strandOf(head, parts);
        if (!strand)
            return;
        std::vector<TranscriptRows>& transcripts = geneRows(&head, *strand).transcripts;
        const auto listsThem = [&](const TranscriptRows& other) {
            return std::ranges::count(other.parts, *std::ranges::find(parts, Kind::Cds, &Row::kind)) > 0;
        };
        if (transcripts.size() == 1 && !has(transcripts.front().parts, Kind::Cds))
            transcripts.front().parts.insert(transcripts.front().parts.end(), parts.begin(), parts.end());
        else if (std::ranges::none_of(transcripts, listsThem))
            transcripts.push_back({nullptr, parts});
    }

    /// Rows that share an ID, such as those of an alignment, are the blocks of one feature.
    void addFeature(const Row& row) {
        const auto children = m_parts.find(&row);
        if (children != m_parts.end())
            return m_result.features.push_back({&row, children->second});
        FeatureRows* previous = m_result.features.empty() ? nullptr : &m_result.features.back();
        if (previous && !row.id.empty() && previous->head->id == row.id && previous->head->type == row.type &&
            previous->head->sequence == row.sequence && row.kind != Kind::Intron) {
            if (previous->blocks.empty())
                previous->blocks.push_back(previous->head);
            previous->blocks.push_back(&row);
        } else {
            m_result.features.push_back({&row});
        }
    }

    Table& m_table;
    ReadContext& m_context;
    Rows m_stated;
    Rows m_impliedTranscripts;
    RowIndex m_index;
    std::unordered_map<const Row*, Rows> m_parts;
    std::unordered_set<const Row*> m_used;
    std::map<std::pair<const Row*, Strand>, std::size_t> m_geneIndices;
    Hierarchy m_result;
};

} // namespace

Hierarchy linkRows(Table& table, ReadContext& context) {
    return Linker(table, context).run();
}

} // namespace gw::gff
