#include "ui/panels/inspector/section.h"

#include "ui/document/actions.h"

namespace gw::ui {

Section::Section(const PanelContext& context, Changes changes)
    : m_context(context), m_column(makeColumn(this, 0, 0.4)) {
    context.document.listen(this, changes | Change::Selection, [this] { refresh(); });
}

QToolButton* Section::button(const QString& actionId, const QString& text, ButtonStyle style) const {
    QToolButton* made = makeButton(m_context.actions[actionId], text, style);
    if (style != ButtonStyle::Link)
        made->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return made;
}

const Gene& Section::liveGene() const {
    return document().preview() ? *document().preview() : document().selection().gene();
}

const Transcript& Section::liveTranscript() const {
    return liveGene().transcripts[document().selection().isoform];
}

} // namespace gw::ui
