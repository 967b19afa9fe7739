#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/seq/genetic_code.h"
#include "ui/browser/navigator.h"
#include "ui/document/actions.h"
#include "ui/document/advisor.h"
#include "ui/document/editor.h"
#include "ui/document/predictor.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/commands.h"

namespace gw::ui {
namespace {

/// Pins farther than this from the gene would make each re-prediction slow.
constexpr Position pinReach = 500'000;

Pin selectionPin(const Selection& selection, bool forbidden) {
    if (selection.site)
        return sitePin(*selection.site, forbidden);
    const Transcript& transcript = selection.transcript();
    const std::vector<Interval> coding = clipped(transcript.cds, transcript.exons[*selection.exon]);
    if (coding.empty())
        throw InputError("This exon does not code, and the predictor knows only coding exons.");
    return {Pin::Subject::Exon, forbidden, selection.gene().strand, coding.front()};
}

Interval markNearSelection(const Document& document) {
    const Locus mark = *document.mark(), selected = *document.selection().locus();
    if (mark.sequence != selected.sequence || !selected.range.padded(pinReach).contains(mark.range))
        throw InputError("The marked bases lie too far from the selected gene.");
    return mark.range;
}

std::vector<Command> geneticCodeCommands(Predictor& predictor) {
    const auto choice = [&predictor](int id, const QString& text) {
        return Command{QString("predict.code.%1").arg(id),
                       text,
                       "",
                       [&predictor, id] { predictor.useGeneticCode(id); },
                       {},
                       [&predictor, id] { return predictor.geneticCode() == id; }};
    };
    std::vector commands{choice(0, "The model's own")};
    for (const GeneticCode& code : GeneticCode::all())
        commands.push_back(choice(code.id(), QString("%1. %2").arg(code.id()).arg(qs(code.name()))));
    return commands;
}

} // namespace

void addPredictCommands(const PanelContext& context, QWidget* owner) {
    Document& document = context.document;
    const Viewport& view = context.navigator.destination();
    Predictor& predictor = document.predictor();
    const auto writable = [&] { return document.writable(); };
    context.actions.add(
        owner, "Predict",
        {{"predict.genome", "Predict genes in the whole genome", "Ctrl+R", [&] { predictor.predict({}); }, writable},
         {"predict.sequence", "Predict genes in this sequence", "",
          [&] { predictor.predict(document.genome().whole(view.sequence())); }, writable},
         {"predict.view", "Predict genes in view", "Ctrl+Shift+R", [&] { predictor.predict(view.locus()); },
          writable}});

    Advisor& advisor = document.advisor();
    const Selection& selection = document.selection();
    const auto pinSelection = [&](bool forbidden) {
        return [&, forbidden] { advisor.addPins({selectionPin(selection, forbidden)}); };
    };
    const auto pinMark = [&](bool forbidden) {
        return [&, forbidden] {
            advisor.addPins({{Pin::Subject::Coding, forbidden, *selection.strand(), markNearSelection(document)}});
        };
    };
    const auto pinIntron = [&] { advisor.addPins(intronPins(markNearSelection(document), *selection.strand())); };
    const auto onPart = [&] { return predictor.model() && (selection.site || selection.exon); };
    const auto onMark = [&] { return predictor.model() && document.mark() && selection.strand(); };
    context.actions.add(
        owner, "Predict",
        {{"pin.force", "Pin the site or exon, and re-predict", "P", pinSelection(false), onPart},
         {"pin.forbid", "Forbid the site or exon, and re-predict", "Shift+P", pinSelection(true), onPart},
         {"pin.intron", "Pin the marked bases as an intron", "Shift+I", pinIntron, onMark},
         {"pin.coding", "Pin the marked bases as coding", "K", pinMark(false), onMark},
         {"pin.noncoding", "Forbid coding in the marked bases", "Shift+K", pinMark(true), onMark}});
    context.actions.add(owner, "Predict",
                        {{"pin.keep", "Keep the re-predicted gene", "Y", [&] { Editor(document).keepProposal(); },
                          [&] { return document.writable() && !advisor.proposal().empty() && !advisor.deciding(); }},
                         {"pin.clear", "Clear the pins", "Shift+Y", [&] { advisor.clearPins(); },
                          [&] { return !advisor.pins().empty(); }}});
    context.actions.add(owner, "Predict/Genetic code", geneticCodeCommands(predictor));
}

} // namespace gw::ui
