#include "core/annotation/transcript.h"
#include "ui/panels/inspector/section.h"
#include "ui/theme/letters.h"
#include "ui/theme/text.h"

#include <QAbstractScrollArea>
#include <QPainter>
#include <QScrollBar>

namespace gw::ui {
namespace {

constexpr int groupLength = 10;
constexpr int mostLines = 9;

/// In groups of ten, coloured exon by exon, with stops in red.
class ProteinView final : public QAbstractScrollArea {
public:
    ProteinView() {
        setObjectName("card");
        setAccessibleName("Protein");
        viewport()->setAutoFillBackground(false);
        verticalScrollBar()->setSingleStep(lineHeight());
    }

    /// `exonStarts` are the first residues of each coding exon, ascending. Scrolls to the residue `focus`.
    void present(std::string residues, std::vector<Position> exonStarts, Position focus) {
        m_residues = std::move(residues);
        m_exonStarts = std::move(exonStarts);
        setAccessibleDescription(qs(m_residues));
        fit();
        verticalScrollBar()->setValue((static_cast<int>(focus) / perLine() - mostLines / 2) * lineHeight());
        viewport()->update();
    }

protected:
    void resizeEvent(QResizeEvent*) override { fit(); }

    void paintEvent(QPaintEvent*) override {
        const Colors& scheme = colors();
        QPainter painter(viewport());
        LetterBatch letters;
        const int scroll = verticalScrollBar()->value(), width = perLine();
        const double advance = letterWidth();
        const int first = std::max(0, scroll / lineHeight() - 1) * width;
        const int end = std::min(static_cast<int>(m_residues.size()), first + (mostLines + 3) * width);
        for (int i = first; i < end; ++i) {
            const int line = i / width, place = i % width, gaps = place / groupLength;
            const QPointF centre(em(0.6) + (place + gaps * 0.8 + 0.5) * advance,
                                 em(0.4) + (line + 0.5) * lineHeight() - scroll);
            const bool odd = (std::ranges::upper_bound(m_exonStarts, i) - m_exonStarts.begin()) % 2 == 1;
            if (m_residues[i] == '*')
                painter.fillRect(QRectF(centre.x() - advance / 2, centre.y() - em(0.55), advance, em(1.1)), scheme.bad);
            letters.add(m_residues[i], centre,
                        m_residues[i] == '*' ? scheme.onAccent
                        : odd                ? scheme.accent
                                             : scheme.text);
        }
        letters.draw(painter);
    }

private:
    static int lineHeight() { return em(1.4); }
    static double letterWidth() { return QFontMetricsF(ui::font(TextStyle::Mono)).horizontalAdvance('M'); }
    int perLine() const {
        return groupLength * std::max(1, static_cast<int>((width() - em(1.3)) / (letterWidth() * (groupLength + 0.8))));
    }

    void fit() {
        const int lines = (static_cast<int>(m_residues.size()) + perLine() - 1) / perLine();
        setFixedHeight(std::min(lines, mostLines) * lineHeight() + em(0.95));
        verticalScrollBar()->setRange(0, std::max(0, lines - mostLines) * lineHeight());
        verticalScrollBar()->setPageStep(mostLines * lineHeight());
    }

    std::string m_residues;
    std::vector<Position> m_exonStarts;
};

class ProteinSection final : public Section {
public:
    explicit ProteinSection(const PanelContext& context)
        : Section(context, Change::Preview), m_heading(makeLabel({}, TextStyle::Heading)), m_view(new ProteinView) {
        m_heading->setObjectName("protein-heading");
        column()->addLayout(makeRow({m_heading, nullptr, button("copy.protein", "Copy", ButtonStyle::Link)}));
        column()->addWidget(m_view);
    }

private:
    bool present(const Selection& selection) override {
        if (!selection.stored || liveTranscript().cds.empty())
            return false;
        const Transcript& transcript = liveTranscript();
        const bool plus = liveGene().strand == Strand::Plus;
        std::vector<Position> exonStarts;
        Position offset = -transcript.phase, focus = 0;
        for (std::size_t i = 0; i < transcript.cds.size(); ++i) {
            const Interval piece = transcript.cds[plus ? i : transcript.cds.size() - 1 - i];
            exonStarts.push_back((offset + 1) / 3);
            const bool atItsEnd =
                selection.edge && (selection.edge->kind == SiteKind::Donor || selection.edge->kind == SiteKind::Stop);
            if (selection.exon && transcript.exons[*selection.exon].overlaps(piece))
                focus = (offset + (atItsEnd ? piece.length() : 0)) / 3;
            offset += piece.length();
        }
        std::string residues = protein(document().genome(), liveGene(), transcript);
        m_heading->setText("Protein · " + countText(std::ssize(residues)) + " aa");
        m_view->present(std::move(residues), std::move(exonStarts), focus);
        return true;
    }

    QLabel* m_heading;
    ProteinView* m_view;
};

} // namespace

Section* makeProteinSection(const PanelContext& context) {
    return new ProteinSection(context);
}

} // namespace gw::ui
