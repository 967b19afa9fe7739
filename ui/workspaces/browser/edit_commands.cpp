#include "core/annotation/transcript.h"
#include "core/workflows/locate.h"
#include "ui/browser/navigator.h"
#include "ui/document/actions.h"
#include "ui/document/editor.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>

namespace gw::ui {
namespace {

using Condition = std::function<bool()>;

/// Turns one of the editor's functions, and its arguments, into what a command runs.
template <class... Arguments>
std::function<void()> editing(Document& document, auto edit, Arguments... arguments) {
    return [=, &document] { (Editor(document).*edit)(arguments...); };
}

/// Holds when the selected gene can be edited, and `also` holds of the selection.
Condition editable(const Document& document, std::function<bool(const Selection&)> also = {}) {
    return [=, &document] {
        return document.writable() && document.selection().stored && (!also || also(document.selection()));
    };
}

void addHistoryCommands(const PanelContext& context, QWidget* owner) {
    Document& document = context.document;
    const auto travel = [context](std::optional<Locus> (Document::*step)()) {
        return [=] {
            const std::optional<Locus> changed = (context.document.*step)();
            const Locus shown = context.navigator.destination().locus();
            if (changed && (changed->sequence != shown.sequence || !changed->range.overlaps(shown.range)))
                context.navigator.frame(*changed);
        };
    };
    context.actions.add(owner, "Edit",
                        {{"edit.undo", "Undo", "Ctrl+Z", travel(&Document::undo),
                          [&] { return document.writable() && document.history().done > 0; }},
                         {"edit.redo", "Redo", "Ctrl+Shift+Z; Ctrl+Y", travel(&Document::redo), [&] {
                              return document.writable() &&
                                     document.history().done < document.history().descriptions.size();
                          }}});
}

void addCopyCommands(const PanelContext& context, QWidget* owner) {
    Document& document = context.document;
    const Selection& selection = document.selection();
    const auto copy = [&document](const QString& what, std::function<std::string()> text) {
        return [=, &document] {
            QGuiApplication::clipboard()->setText(qs(text()));
            Q_EMIT document.announced("Copied " + what);
        };
    };
    const Condition coding = [&] { return selection.stored && !selection.transcript().cds.empty(); };
    context.actions.add(
        owner, "Edit",
        {{"copy.bases", "Copy the marked bases", "Ctrl+C",
          copy("the plus strand of the marked bases", [&] { return document.genome().letters(*document.mark()); }),
          [&] { return document.mark().has_value(); }},
         {"copy.protein", "Copy the protein", "Ctrl+Shift+C",
          copy("the protein", [&] { return protein(document.genome(), selection.gene(), selection.transcript()); }),
          coding},
         {"copy.cds", "Copy the coding sequence", "",
          copy("the coding sequence",
               [&] { return splicedLetters(document.genome(), selection.gene(), selection.transcript().cds); }),
          coding}});
}

void addSiteCommands(const PanelContext& context, QWidget* owner) {
    Document& document = context.document;
    const auto slide = [context](bool rightwards, bool oneBase) {
        return [=] {
            const bool ascending = rightwards != context.navigator.destination().flipped();
            const Selection& selection = context.document.selection();
            Editor editor(context.document);
            oneBase ? editor.moveSite(selection.edge->cut + (ascending ? 1 : -1)) : editor.moveSiteTowards(ascending);
            if (selection.edge)
                context.navigator.bringIntoView({selection.sequence, siteBase(*selection.edge)});
        };
    };
    const Condition onEdge = editable(document, [](const Selection& it) { return it.edge.has_value(); });
    const Condition onExon =
        editable(document, [](const Selection& it) { return it.exon && it.transcript().exons.size() > 1; });
    context.actions.add(
        owner, "Edit",
        {{"site.move", "Move the edge to this rival", "V",
          [&] { Editor(document).moveSite(document.selection().site->cut); },
          editable(document, [](const Selection& it) { return it.edge && it.edge != it.site; })},
         {"site.left", "Move the edge left, in frame", ",", slide(false, false), onEdge},
         {"site.right", "Move the edge right, in frame", ".", slide(true, false), onEdge},
         {"site.base-left", "Move the edge one base left", "<", slide(false, true), onEdge},
         {"site.base-right", "Move the edge one base right", ">", slide(true, true), onEdge},
         {"exon.merge", "Merge exons across the intron", "J", editing(document, &Editor::mergeExons), onExon},
         {"exon.delete", "Delete the exon", "Del", editing(document, &Editor::deleteExon), onExon}});
}

void addMarkCommands(const PanelContext& context, QWidget* owner) {
    Document& document = context.document;
    const auto typeMark = [context, owner] {
        const QString text = QInputDialog::getText(owner, "Mark bases", "From and to, such as 1,200-1,350");
        if (text.isEmpty())
            return;
        const Locus locus =
            locate(*context.document.project(), text.toStdString(), context.navigator.destination().sequence());
        context.document.setMark(locus);
        context.navigator.bringIntoView(locus);
    };
    const Condition marked = [&] { return document.writable() && document.mark(); };
    const Condition markedInGene = editable(document, [marked](const Selection&) { return marked(); });
    context.actions.add(
        owner, "Edit",
        {{"mark.type", "Mark bases…", "M", typeMark},
         {"mark.exon", "Make the marked bases an exon", "X", editing(document, &Editor::addExon), markedInGene},
         {"mark.intron", "Make the marked bases an intron", "I", editing(document, &Editor::makeIntron), markedInGene},
         {"mark.start", "Start at the marked codon", "S", editing(document, &Editor::setStart), markedInGene},
         {"mark.draw-plus", "Draw a gene on the plus strand", "G", editing(document, &Editor::drawGene, Strand::Plus),
          marked},
         {"mark.draw-minus", "Draw a gene on the minus strand", "Shift+G",
          editing(document, &Editor::drawGene, Strand::Minus), marked}});
}

void addGeneCommands(const PanelContext& context, QWidget* owner) {
    Document& document = context.document;
    const Condition any = editable(document);
    const Condition superseded =
        editable(document, [&](const Selection&) { return document.curatedVersion().has_value(); });
    const Condition adoptable = editable(
        document, [&](const Selection&) { return !document.selectionIsCurated() && !document.curatedVersion(); });
    context.actions.add(
        owner, "Gene",
        {{"gene.adopt", "Adopt into the curated set", "D", editing(document, &Editor::adopt), adoptable},
         {"gene.adopt-isoform", "Adopt as another isoform", "Shift+D", editing(document, &Editor::adoptAsIsoform),
          superseded},
         {"gene.adopt-structure", "Adopt in place of the curated structure", "Ctrl+D",
          editing(document, &Editor::adoptStructure), superseded},
         {"gene.curated", "Select its curated version", "C", [&] { document.selectLatest(document.selection().key()); },
          [&] { return document.curatedVersion().has_value(); }}});

    const auto ask = [&document, owner](const QString& what, auto present, void (Editor::*store)(const QString&)) {
        return [=, &document] {
            const GeneKey key = document.selection().key();
            bool given = false;
            const QString text = QInputDialog::getText(owner, what, what, QLineEdit::Normal,
                                                       qs(present(document.selection().gene())), &given);
            if (given && document.selection().key() == key)
                (Editor(document).*store)(text);
        };
    };
    context.actions.add(
        owner, "Gene",
        {{"gene.name", "Name…", "F2",
          ask(
              "Name", [](const Gene& gene) { return gene.name; }, &Editor::rename),
          any},
         {"gene.note", "Note…", "Shift+F2",
          ask(
              "Note", [](const Gene& gene) { return attribute(gene.attributes, "Note"); }, &Editor::setNote),
          any},
         {"gene.stop", "End at the first stop in frame", "T", editing(document, &Editor::findStop), any},
         {"gene.orf", "Use the longest reading frame", "L", editing(document, &Editor::useLongestOrf), any},
         {"isoform.add", "Add an isoform, as a copy", "O", editing(document, &Editor::addIsoform), any},
         {"isoform.delete", "Delete the isoform", "Shift+Del", editing(document, &Editor::deleteIsoform),
          editable(document, [](const Selection& it) { return it.gene().transcripts.size() > 1; })},
         {"gene.split", "Split at the mark or the intron", "Shift+S", editing(document, &Editor::splitGene),
          editable(document, [&](const Selection& it) { return document.mark() || it.exon; })},
         {"gene.merge", "Merge with the next gene", "Shift+J", editing(document, &Editor::mergeWithNextGene), any},
         {"gene.delete", "Delete from the curated set", "Ctrl+Del", editing(document, &Editor::deleteGene),
          editable(document, [&](const Selection&) { return document.selectionIsCurated(); })}});
}

} // namespace

void addEditCommands(const PanelContext& context, QWidget* owner) {
    addHistoryCommands(context, owner);
    addCopyCommands(context, owner);
    addSiteCommands(context, owner);
    addMarkCommands(context, owner);
    addGeneCommands(context, owner);
}

} // namespace gw::ui
