#include "core/io/draft.h"

#include "core/annotation/identity.h"
#include "core/base/parallel.h"
#include "core/io/model_attributes.h"
#include "core/io/text.h"
#include "core/io/transcript_repair.h"

#include <fmt/core.h>

namespace gw {
namespace {

Gene finishGene(DraftGene draft, DraftRules rules, const ReadContext& context, ReadLog& log) {
    Gene& gene = draft.gene;
    for (DraftTranscript& transcript : draft.transcripts)
        gene.transcripts.push_back(repairTranscript(std::move(transcript), gene, rules, context, log));
    gene.span = gene.span.empty() ? transcribedSpan(gene) : gene.span.hull(transcribedSpan(gene));
    context.requireFit(gene.locus(), gene.id, draft.line);
    takeStatusAttribute(gene);
    return std::move(gene);
}

/// The first holder of an ID keeps it, and a transcript comes before its own gene.
void keepIdsApart(std::vector<Gene>& genes, const std::vector<std::int64_t>& lines, IdPool& pool, ReadLog& log) {
    std::vector<std::pair<std::size_t, std::string*>> reused;
    for (std::size_t index = 0; index < genes.size(); ++index) {
        const auto reserve = [&](std::string& id) {
            if (!id.empty() && !pool.reserve(id))
                reused.emplace_back(index, &id);
        };
        for (Transcript& transcript : genes[index].transcripts)
            reserve(transcript.id);
        reserve(genes[index].id);
    }
    for (const auto& [index, id] : reused) {
        const std::string old = std::exchange(*id, pool.claim(*id));
        log.warn(lines[index], "reused ID",
                 fmt::format("the ID {} is used more than once; here it was renamed {}", old, *id),
                 genes[index].locus());
    }
}

void makeUpIds(Gene& gene, IdPool& pool) {
    if (const std::string& first = gene.transcripts.front().id; gene.id.empty() && first.empty()) {
        gene.id = gene.name.empty() ? pool.claimNumbered("gene") : pool.claim(gene.name);
    } else if (gene.id.empty()) {
        const std::size_t suffix = first.rfind(".t");
        const bool numbered = suffix != first.npos && suffix > 0 && parseInteger(first.substr(suffix + 2));
        gene.id = pool.claim(numbered ? first.substr(0, suffix) : first + ".gene");
        if (gene.name.empty() && !numbered)
            gene.name = first;
    }
    for (Transcript& transcript : gene.transcripts)
        if (transcript.id.empty())
            transcript.id = pool.claimNumbered(gene.id + ".t");
}

} // namespace

std::vector<Gene> finishGenes(std::size_t count, const std::function<DraftGene(std::size_t, ReadLog&)>& draft,
                              DraftRules rules, ReadContext& context) {
    constexpr std::size_t blockSize = 256;
    const std::size_t blocks = (count + blockSize - 1) / blockSize;
    std::vector<Gene> genes(count);
    std::vector<std::int64_t> lines(count);
    std::vector<Report> reports(blocks);
    std::vector<std::exception_ptr> failures(blocks); // The first in the file is thrown, whatever the threads do.
    parallelFor(blocks, [&](std::size_t block, std::size_t) {
        ReadLog log(context.file(), reports[block]);
        try {
            for (std::size_t index = block * blockSize; index < std::min(count, (block + 1) * blockSize); ++index) {
                DraftGene next = draft(index, log);
                lines[index] = next.line;
                genes[index] = finishGene(std::move(next), rules, context, log);
            }
        } catch (...) {
            failures[block] = std::current_exception();
        }
    });
    for (std::size_t block = 0; block < blocks; ++block) {
        if (failures[block])
            std::rethrow_exception(failures[block]);
        context.append(std::move(reports[block]));
    }

    IdPool pool;
    keepIdsApart(genes, lines, pool, context);
    if (rules.groupsIsoforms) {
        const auto loose = std::ranges::stable_partition(genes, [](const Gene& gene) { return !gene.id.empty(); });
        std::vector<Gene> grouped = groupIsoforms({std::move_iterator(loose.begin()), std::move_iterator(loose.end())});
        genes.erase(std::ranges::move(grouped, loose.begin()).out, genes.end());
    }
    sortByPosition(genes);
    for (Gene& gene : genes)
        makeUpIds(gene, pool);
    return genes;
}

} // namespace gw
