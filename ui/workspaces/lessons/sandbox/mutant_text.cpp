#include "ui/workspaces/lessons/sandbox/mutant_text.h"

#include "core/workflows/rivals.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

using Fate = SiteChange::Fate;

/// A site that is neither gained nor lost is marked on the gene if its score moves this much.
constexpr float markedBits = 4;

QString glyphOf(Fate fate) {
    return std::array{"", "▲", "×", "↑", "↓"}[static_cast<int>(fate)];
}

} // namespace

QString nameOf(const Sandbox& sandbox, SiteLocation site) {
    return qs(siteName(site.kind)) + ' ' + qs(sandbox.axis().name(site));
}

Cell cellOf(const Sandbox& sandbox, const SiteChange& change, int column) {
    const auto both = [](const QString& before, const QString& after) {
        return before == after ? before : before + " → " + after;
    };
    const auto bits = [](std::optional<float> value) { return value ? decimalText(*value, 1) : "–"; };
    const Tone tone =
        std::array{Tone::Muted, Tone::Good, Tone::Bad, Tone::Good, Tone::Doubtful}[static_cast<int>(change.fate())];
    switch (column) {
    case 0:
        return {capitalised(nameOf(sandbox, change.site)), change.annotated ? Tone::Normal : Tone::Muted};
    case 1:
        return {both(bits(change.before.bits), bits(change.after.bits))};
    case 2:
        return {both(decimalText(change.before.posterior, 2), decimalText(change.after.posterior, 2))};
    default:
        return {change.fate() != Fate::Same ? glyphOf(change.fate()) + ' ' + qs(change.fateText())
                : change.after.used         ? "Used"
                                            : "Not used",
                tone};
    }
}

Transcript inReference(const Mutant& mutant, const Transcript& changed) {
    Transcript transcript;
    transcript.exons = mutant.toReference(changed.exons);
    transcript.cds = mutant.toReference(changed.cds);
    return transcript;
}

std::vector<GeneRows::Row> rowsOf(const Sandbox& sandbox, const Mutant& mutant) {
    std::vector<GeneRows::Row> rows{{"Annotated", &Colors::neutral, {sandbox.transcript()}},
                                    {"Predicted", &Colors::accent, {}, "The model predicts no gene here"},
                                    {"With the change", &Colors::proposal, {}, "No change yet"}};
    for (const Gene& gene : sandbox.unchanged().predicted)
        rows[1].transcripts.push_back(inReference(sandbox.unchanged(), gene.transcripts.front()));
    if (mutant.genome->variants().empty())
        return rows;
    rows[2].note = rows[1].note;
    for (const Gene& gene : mutant.predicted)
        rows[2].transcripts.push_back(inReference(mutant, gene.transcripts.front()));
    for (const Variant& variant : mutant.genome->variants())
        rows[0].signs.push_back({variant.range.start, "◆", &Colors::doubtful, qs(sandbox.format({&variant, 1}))});
    for (const SiteChange& change : mutant.sites)
        if (change.fate() == Fate::Gained || change.fate() == Fate::Lost ||
            std::abs(change.after.bits.value_or(0) - change.before.bits.value_or(0)) >= markedBits)
            rows[2].signs.push_back(
                {change.site.cut, glyphOf(change.fate()),
                 change.fate() == Fate::Gained || change.fate() == Fate::Stronger ? &Colors::good : &Colors::bad,
                 dotted({capitalised(nameOf(sandbox, change.site)), qs(change.fateText())})});
    return rows;
}

} // namespace gw::ui
