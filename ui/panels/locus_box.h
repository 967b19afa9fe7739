#pragma once

#include "ui/panels/panel.h"

#include <QLineEdit>
#include <QStringListModel>

namespace gw::ui {

/// Shows where the browser is, and goes to what is typed: a place, or a name, which it completes.
class LocusBox : public QLineEdit {
public:
    /// `onPattern` gets text that is no place or name but could be bases. `onDone` follows Enter and Escape.
    LocusBox(const PanelContext& context, std::function<void(const QString&)> onPattern, std::function<void()> onDone);

    /// A gene or transcript is selected too, and a single base is marked. Throws InputError.
    void goTo(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool event(QEvent* event) override;

private:
    void submit();
    void showPlace();
    void suggest(const QString& text);

    Document& m_document;
    Navigator& m_navigator;
    std::function<void(const QString&)> m_onPattern;
    std::function<void()> m_onDone;
    QStringListModel m_suggestions;
    Request m_request;
};

} // namespace gw::ui
