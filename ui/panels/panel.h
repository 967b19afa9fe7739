#pragma once

#include "core/annotation/checks.h"
#include "ui/document/document.h"
#include "ui/theme/controls.h"

#include <QComboBox>
#include <QWidget>

namespace gw::ui {

class Actions;
class Navigator;

/// What the browser's panels work with.
struct PanelContext {
    Document& document;
    Navigator& navigator;
    Actions& actions;
};

/// A view of the document that does no work while it is out of sight.
class Panel : public QWidget {
public:
    /// `refresh` follows each of `changes`, at once or when the panel next shows.
    Panel(const PanelContext& context, Changes changes);

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

    [[nodiscard]] Document& document() const { return m_context.document; }
    [[nodiscard]] Navigator& navigator() const { return m_context.navigator; }

private:
    PanelContext m_context;
    bool m_stale = true;
};

/// A choice among the project's gene sets, which keeps itself up to date.
class GeneSetBox : public QComboBox {
public:
    /// With `noneText`, no set is a choice too.
    GeneSetBox(Document& document, const QString& name, const QString& noneText = {});

    [[nodiscard]] std::optional<GeneSetId> chosen() const;
    void choose(std::optional<GeneSetId> set);
};

/// One that shows and changes the document's working set.
GeneSetBox* makeWorkingSetBox(Document& document);

/// While `set` is a curated one, `base` offers the set that `preferred` gives, or else the one that was being
/// corrected.
void offerBaseSet(const Document& document, GeneSetBox* set, GeneSetBox* base,
                  const std::function<std::optional<GeneSetId>()>& preferred = {});

Tone toneOf(Grade grade);
Tone toneOfPosterior(double posterior);
/// A sign for each grade, so that they differ in shape as well as colour.
QString signOf(Grade grade);

} // namespace gw::ui
