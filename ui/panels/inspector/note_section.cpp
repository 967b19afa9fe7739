#include "ui/document/editor.h"
#include "ui/panels/inspector/section.h"
#include "ui/theme/text.h"

#include <QLineEdit>

namespace gw::ui {
namespace {

class NoteSection final : public Section {
public:
    explicit NoteSection(const PanelContext& context) : Section(context, {}) {
        column()->addWidget(makeLabel("Name and note", TextStyle::Heading));
        m_name = addField("Name", &Editor::rename);
        m_note = addField("Note", &Editor::setNote);
    }

private:
    QLineEdit* addField(const QString& name, void (Editor::*store)(const QString&)) {
        auto* field = new QLineEdit;
        field->setAccessibleName(name);
        field->setPlaceholderText(name);
        column()->addWidget(field);
        // Focus leaves the field before a click elsewhere can select another gene.
        connect(field, &QLineEdit::editingFinished, this, [=, this] {
            if (!field->isModified() || document().selection().key() != m_key)
                return;
            field->setModified(false);
            document().attempt([&] { (Editor(document()).*store)(field->text()); });
        });
        connect(field, &QLineEdit::returnPressed, field, &QWidget::clearFocus);
        return field;
    }

    bool present(const Selection& selection) override {
        const bool sameGene = std::exchange(m_key, selection.key()) == selection.key();
        if (!selection.stored)
            return false;
        const auto fill = [&](QLineEdit* field, std::string_view text) {
            if (sameGene && field->isModified())
                return;
            field->setText(qs(text));
            field->setCursorPosition(0);
            field->setReadOnly(!document().writable() || document().curatedVersion());
        };
        fill(m_name, selection.gene().name);
        fill(m_note, attribute(selection.gene().attributes, "Note"));
        return true;
    }

    QLineEdit* m_name = nullptr;
    QLineEdit* m_note = nullptr;
    GeneKey m_key = 0;
};

} // namespace

Section* makeNoteSection(const PanelContext& context) {
    return new NoteSection(context);
}

} // namespace gw::ui
