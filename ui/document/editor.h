#pragma once

#include "ui/document/document.h"

namespace gw::ui {

/// The edits that a curator can make to the selection, each one step of the history. A gene of another set is copied
/// into the curated set by its first edit. Each throws InputError, saying why, when it cannot be done.
class Editor {
public:
    explicit Editor(Document& document) : m_document(document) {}

    void adopt();
    /// These two bring the selected transcript into its gene's curated version.
    void adoptAsIsoform();
    void adoptStructure();
    /// Over the marked bases.
    void drawGene(Strand strand);
    void deleteGene();

    /// Moves the selected edge to a cut.
    void moveSite(Position to);
    /// To the next site on that side that keeps the frame.
    void moveSiteTowards(bool ascending);
    /// Stores the result of dragging an end of the transcript.
    void resize(Gene resized);
    /// These two act on the marked bases.
    void addExon();
    void makeIntron();
    void deleteExon();
    /// Across the selected intron.
    void mergeExons();

    /// At the 5' end of the marked bases.
    void setStart();
    void findStop();
    void useLongestOrf();

    void addIsoform();
    void deleteIsoform();
    /// In the middle of the marked bases, or else in the selected intron.
    void splitGene();
    void mergeWithNextGene();

    void rename(const QString& name);
    void setNote(const QString& note);
    void setStatus(ReviewStatus status);

    /// Stores the advisor's proposal, and clears the pins.
    void keepProposal();

private:
    [[nodiscard]] const Selection& selection() const { return m_document.selection(); }
    [[nodiscard]] const Gene& gene() const { return selection().gene(); }
    [[nodiscard]] std::size_t isoform() const { return selection().isoform; }
    [[nodiscard]] Interval marked() const;
    /// The index of the one at the selected splice site, or else after the selected exon.
    [[nodiscard]] std::size_t selectedIntron() const;
    [[nodiscard]] QString exonName() const;
    /// `action` is completed by the gene's name: "Add an exon to".
    void commit(const QString& action, Gene changed, std::optional<Selection> focus = {});

    Document& m_document;
};

} // namespace gw::ui
