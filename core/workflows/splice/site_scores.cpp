#include "core/workflows/splice/site_scores.h"

#include "core/annotation/identity.h"
#include "core/base/error.h"
#include "core/io/text.h"
#include "core/workflows/site_base.h"

#include <fmt/compile.h>

#include <cmath>

namespace gw::splice {

SiteLocation locationOf(SpliceKind kind, SitePlace place) {
    return {kind == SpliceKind::Donor ? SiteKind::Donor : SiteKind::Acceptor, place.strand, place.cut};
}

ScoredSet scoredSetOf(std::shared_ptr<const SiteData> data, const Method& method, std::vector<float> scores,
                      Basis basis) {
    const SiteWindows& sites = data->windows;
    const Flanks shown = shownFlanks(sites.kind).within(sites.flanks);
    ScoredSet set{.name = method.name,
                  .noun = std::string(nameOf(sites.kind)),
                  .unit = std::string(method.unit),
                  .basis = basis,
                  .note = "sites of " + data->source,
                  .scores = std::move(scores),
                  .labels = sites.truth,
                  .lettersBeforeCut = shown.before};
    for (const SitePlace place : sites.places)
        set.places.push_back({place.sequence, place.strand, siteBase(locationOf(sites.kind, place))});
    if (const std::optional<SiteCensus>& census = data->census;
        census && census->trueSites > 0 && census->falseSites > 0) {
        const auto falseSites = static_cast<double>(census->falseSites);
        set.realFalsePerTrue = falseSites / static_cast<double>(census->trueSites);
        // The length of gene that would hold as many false sites as were drawn.
        set.bases =
            std::llround(static_cast<double>(census->bases) * static_cast<double>(sites.falseCount()) / falseSites);
        set.note = "a sample of the " + set.note;
    }
    if (!sites.names.empty())
        set.nameOf = [data](std::size_t site) { return data->windows.names[site]; };
    set.lettersOf = [data, shown](std::size_t site) {
        return data->windows.letters(site).substr(data->windows.flanks.before - shown.before, shown.width());
    };
    return set;
}

void writeSites(std::ostream& out, const Genome& genome, SpliceKind kind, std::span<const ScoredPlace> sites) {
    fmt::memory_buffer text;
    for (const auto& [place, score] : sites) {
        const SequenceInfo& sequence = genome.info(place.sequence);
        const Interval base = siteBase(locationOf(kind, place));
        // Whole numbers are formatted several times as fast as fractions.
        const std::int64_t thousandths = std::llround(1000.0 * score), size = std::abs(thousandths);
        fmt::format_to(fmt::appender(text), FMT_COMPILE("{}\t{}\t{}\t{}\t0\t{}\t{}{}.{}{}{}\n"), sequence.name,
                       std::max<Position>(base.start, 0), std::min(base.end, sequence.length), nameOf(kind),
                       strandSign(place.strand), thousandths < 0 ? "-" : "", size / 1000, size / 100 % 10,
                       size / 10 % 10, size % 10);
    }
    out.write(text.data(), static_cast<std::streamsize>(text.size()));
}

MemoryGenome pastedGenome(std::string_view text) {
    if (text.size() > 1'000'000)
        throw InputError("this is more than the limit of a million letters; import it into a project instead");
    Report report;
    MemoryGenome genome;
    IdPool names;
    for (const NamedSequence& sequence : parsePasted(text, report))
        if (!sequence.letters.empty())
            genome.add(names.claim(sequence.name.empty() ? "sequence" : sequence.name), sequence.letters);
    if (genome.sequences().empty())
        throw InputError("there are no bases here");
    return genome;
}

} // namespace gw::splice
