#include "ui/document/editor.h"

#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/workflows/curate.h"
#include "core/workflows/rivals.h"
#include "ui/document/advisor.h"
#include "ui/document/predictor.h"
#include "ui/theme/text.h"

#include <set>

namespace gw::ui {
namespace {

/// Posteriors under pins take the pins for granted, so they would overstate the predictor's confidence.
Gene withoutPosteriors(Gene gene) {
    for (Transcript& transcript : gene.transcripts) {
        transcript.posterior.reset();
        transcript.cdsPosteriors.clear();
    }
    return gene;
}

} // namespace

void Editor::adopt() {
    commit("Adopt", gene());
}

void Editor::adoptAsIsoform() {
    const StoredGene curated = *m_document.curatedVersion();
    Gene changed = gw::addIsoform(curated.gene, selection().transcript(), takenInAnySet(*m_document.project()));
    m_document.edit("Adopt an isoform into " + qs(curated.gene.label()), {curated}, {std::move(changed)},
                    {.stored = curated, .isoform = curated.gene.transcripts.size(), .sequence = gene().sequence});
}

void Editor::adoptStructure() {
    const StoredGene curated = *m_document.curatedVersion();
    m_document.edit(QString("Give %1 the structure of %2").arg(qs(curated.gene.label()), qs(gene().label())), {curated},
                    {replaceStructure(curated.gene, 0, selection().transcript())}, Selection::ofGene(curated));
}

void Editor::drawGene(Strand strand) {
    const Locus mark = *m_document.mark();
    const Predictor& predictor = m_document.predictor();
    const int code = predictor.model() ? predictor.model()->geneticCode : std::max(1, predictor.geneticCode());
    Gene drawn = gw::drawGene(m_document.genome(), mark.sequence, strand, {mark.range},
                              takenInAnySet(*m_document.project()), code);
    const QString description = "Draw " + qs(drawn.label());
    m_document.edit(description, {}, {std::move(drawn)}, {});
    m_document.setMark({});
}

void Editor::deleteGene() {
    m_document.edit("Delete " + qs(gene().label()), {*selection().stored}, {}, {});
}

void Editor::moveSite(Position to) {
    const SiteLocation edge = *selection().edge;
    Selection focus = selection();
    focus.site->cut = to;
    commit("Move the " + edgeName(gene(), selection().transcript(), edge) + " in",
           gw::moveSite(m_document.genome(), gene(), isoform(), edge, to), focus);
}

void Editor::moveSiteTowards(bool ascending) {
    const Position from = selection().edge->cut;
    std::optional<Position> nearest;
    for (const Rival& rival : m_document.advisor().rivals(selection())) {
        const bool beyond = ascending ? rival.cut > from : rival.cut < from;
        if (beyond && rival.effect->keepsFrame && (!nearest || std::abs(rival.cut - from) < std::abs(*nearest - from)))
            nearest = rival.cut;
    }
    if (!nearest)
        throw InputError("No scored site on that side keeps the frame.");
    moveSite(*nearest);
}

void Editor::resize(Gene resized) {
    commit("Move an end of", std::move(resized));
}

void Editor::addExon() {
    commit("Add an exon to", gw::addExon(m_document.genome(), gene(), isoform(), marked()));
    m_document.setMark({});
}

void Editor::makeIntron() {
    commit("Set an intron of", setIntron(m_document.genome(), gene(), isoform(), marked()));
    m_document.setMark({});
}

void Editor::deleteExon() {
    commit("Delete " + exonName() + " of", gw::deleteExon(gene(), isoform(), *selection().exon),
           Selection::ofGene(*selection().stored, isoform()));
}

void Editor::mergeExons() {
    commit("Merge two exons of", gw::mergeExons(gene(), isoform(), selectedIntron()),
           Selection::ofGene(*selection().stored, isoform()));
}

void Editor::setStart() {
    const Position base = gene().strand == Strand::Plus ? marked().start : marked().end - 1;
    commit("Set the start of", gw::setStart(m_document.genome(), gene(), isoform(), base));
    m_document.setMark({});
}

void Editor::findStop() {
    commit("Find the stop of", gw::findStop(m_document.genome(), gene(), isoform()));
}

void Editor::useLongestOrf() {
    commit("Use the longest reading frame of", gw::useLongestOrf(m_document.genome(), gene(), isoform()));
}

void Editor::addIsoform() {
    Selection focus = Selection::ofGene(*selection().stored);
    focus.isoform = gene().transcripts.size();
    const IdTaken elsewhere = takenInAnySet(*m_document.project());
    commit("Add an isoform to", gw::addIsoform(gene(), selection().transcript(), elsewhere), focus);
}

void Editor::deleteIsoform() {
    commit("Delete an isoform of", gw::deleteIsoform(gene(), isoform()), Selection::ofGene(*selection().stored));
}

void Editor::splitGene() {
    const Interval gap = m_document.mark() ? marked() : introns(selection().transcript().exons)[selectedIntron()];
    const Position cut = (gap.start + gap.end) / 2;
    auto [left, right] = gw::splitGene(gene(), cut, takenInAnySet(*m_document.project()));
    if (gene().strand == Strand::Minus)
        std::swap(left, right);
    m_document.edit("Split " + qs(gene().label()), {*selection().stored}, {std::move(left), std::move(right)}, {});
    m_document.setMark({});
}

void Editor::mergeWithNextGene() {
    const StoredGene first = *selection().stored;
    const GeneSetId base = m_document.selectionIsCurated() ? *m_document.workingSet() : first.set;
    const std::optional<StoredGene> next = nextOnStrand(*m_document.project(), first, base);
    if (!next)
        throw InputError("No gene follows this one on its strand.");
    m_document.edit(QString("Merge %1 with %2").arg(qs(first.gene.label()), qs(next->gene.label())), {first, *next},
                    {mergeGenes(first.gene, isoform(), next->gene, 0)}, Selection::ofGene(first, isoform()));
}

void Editor::rename(const QString& name) {
    Gene changed = gene();
    changed.name = name.trimmed().toStdString();
    if (changed != gene())
        commit("Rename", std::move(changed));
}

void Editor::setNote(const QString& note) {
    Gene changed = gene();
    setAttribute(changed.attributes, "Note", note.trimmed().toStdString());
    if (changed != gene())
        commit("Change the note of", std::move(changed));
}

void Editor::setStatus(ReviewStatus status) {
    constexpr const char* actions[] = {"Clear the status of", "Accept", "Start fixing", "Reject"};
    if (m_document.curatedVersion())
        m_document.select(Selection::ofGene(*m_document.curatedVersion()));
    Gene changed = gene();
    changed.status = status;
    commit(actions[static_cast<int>(status)], std::move(changed));
}

void Editor::keepProposal() {
    const IdTaken stored = takenInAnySet(*m_document.project());
    std::set<std::string> given;
    std::vector<Gene> genes;
    for (const Gene& proposed : m_document.advisor().proposal()) {
        const Gene plain = withoutPosteriors(proposed);
        if (genes.empty() && selection().stored) {
            genes.push_back(replaceStructure(gene(), isoform(), plain.transcripts.front()));
            continue;
        }
        genes.push_back(adoptGene(plain, [&](const std::string& id) { return given.contains(id) || stored(id); }));
        given.insert({genes.back().id, genes.back().transcripts.front().id});
    }
    std::vector<StoredGene> before;
    if (selection().stored)
        before.push_back(*selection().stored);
    const QString description = "Keep the re-prediction of " + qs(genes.front().label());
    const std::vector<Pin> pins = m_document.advisor().pins();
    m_document.advisor().clearPins();
    try {
        m_document.edit(description, before, std::move(genes), Selection(selection()));
    } catch (const InputError&) {
        m_document.advisor().addPins(pins);
        throw;
    }
    m_document.setMark({});
}

Interval Editor::marked() const {
    if (m_document.mark()->sequence != gene().sequence)
        throw InputError("The marked bases lie on another sequence than the selected gene.");
    return m_document.mark()->range;
}

std::size_t Editor::selectedIntron() const {
    const bool upstream = selection().edge && selection().edge->kind == SiteKind::Acceptor;
    const bool onRight = upstream != (gene().strand == Strand::Plus);
    const std::size_t exon = *selection().exon;
    if (onRight ? exon + 1 == selection().transcript().exons.size() : exon == 0)
        throw InputError("No intron follows this exon. Select a splice site of the intron that you mean.");
    return onRight ? exon : exon - 1;
}

QString Editor::exonName() const {
    return QString("exon %1").arg(exonNumber(gene(), selection().transcript(), *selection().exon));
}

void Editor::commit(const QString& action, Gene changed, std::optional<Selection> focus) {
    m_document.edit(action + ' ' + qs(gene().label()), {*selection().stored}, {std::move(changed)},
                    focus.value_or(selection()));
}

} // namespace gw::ui
