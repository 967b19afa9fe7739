#include "core/annotation/parts.h"

#include "core/annotation/transcript.h"

#include <tuple>

namespace gw {
namespace {

bool isImplied(std::string_view type) {
    using namespace part;
    return std::ranges::count(std::initializer_list{exon, cds, utr5, utr3, utr, startCodon, stopCodon, intron}, type);
}

bool saysNothing(const Part& part) {
    return part.attributes.empty() && isImplied(part.type);
}

std::vector<Part> fitParts(const Transcript& transcript, Strand strand, std::vector<Part> stored) {
    std::ranges::stable_sort(stored, {}, [](const Part& part) { return std::tie(part.range, part.type); });
    std::vector<Part> parts;
    const auto add = [&](std::string_view type, Pieces pieces) {
        const bool isUtr = type == part::utr5 || type == part::utr3;
        auto next = stored.begin();
        for (const Interval piece : pieces) {
            next = std::find_if(next, stored.end(), [&](const Part& old) {
                return old.range.end > piece.start && (old.type == type || (isUtr && old.type == part::utr));
            });
            const bool inherits = next != stored.end() && next->range.overlaps(piece);
            parts.push_back({std::string(type), piece, inherits ? std::move(next++->attributes) : Attributes()});
        }
    };
    add(part::exon, transcript.exons);
    add(part::cds, transcript.cds);
    if (!transcript.cds.empty()) {
        const Interval whole = transcript.span(), coding = spanOf(transcript.cds);
        const Interval left{whole.start, coding.start}, right{coding.end, whole.end};
        add(part::utr5, clipped(transcript.exons, strand == Strand::Plus ? left : right));
        add(part::utr3, clipped(transcript.exons, strand == Strand::Plus ? right : left));
        const Position length = totalLength(transcript.cds);
        if (!transcript.lacksStart)
            add(part::startCodon, genomicPieces(transcript.cds, strand, {0, 3}));
        if (!transcript.lacksStop)
            add(part::stopCodon, genomicPieces(transcript.cds, strand, {length - 3, length}));
    }
    add(part::intron, introns(transcript.exons));
    for (Part& old : stored)
        if (!isImplied(old.type))
            parts.push_back(std::move(old));
    return parts;
}

} // namespace

std::vector<Part> allParts(const Transcript& transcript, Strand strand) {
    return fitParts(transcript, strand, transcript.parts);
}

void refitParts(Transcript& transcript, Strand strand) {
    std::erase_if(transcript.recodings, [&](const Recoding& recoding) {
        const std::vector<Interval> bases = clipped(transcript.cds, recoding.codon);
        return bases.empty() || spanOf(bases) != recoding.codon;
    });
    if (transcript.cds.empty())
        transcript.cdsAttributes.clear();
    std::erase_if(transcript.parts, saysNothing);
    if (transcript.parts.empty())
        return;
    transcript.parts = fitParts(transcript, strand, std::move(transcript.parts));
    hoistCdsAttributes(transcript, transcript.cds.size());
    std::erase_if(transcript.parts, saysNothing);
    transcript.parts.shrink_to_fit();
}

void hoistCdsAttributes(Transcript& transcript, std::size_t count) {
    std::vector<Attributes*> lists;
    for (Part& part : transcript.parts)
        if (part.type == part::cds)
            lists.push_back(&part.attributes);
    if (lists.size() == count)
        std::ranges::move(takeCommonAttributes(lists), std::back_inserter(transcript.cdsAttributes));
}

Attributes takeCommonAttributes(const std::vector<Attributes*>& lists) {
    if (lists.empty())
        return {};
    Attributes common = *lists.front();
    for (const Attributes* list : lists)
        if (*list != common)
            std::erase_if(common, [&](const auto& entry) { return std::ranges::find(*list, entry) == list->end(); });
    for (Attributes* list : lists) {
        if (list->size() == common.size())
            list->clear();
        std::erase_if(*list, [&](const auto& entry) { return std::ranges::find(common, entry) != common.end(); });
    }
    return common;
}

} // namespace gw
