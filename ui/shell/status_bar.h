#pragma once

#include "ui/document/jobs.h"

#include <QLabel>
#include <QStatusBar>

namespace gw::ui {

class Document;
class LiveText;

/// What was last done, the running job with its Cancel button, and where the work is saved.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(Jobs& jobs);

    void announce(const QString& text);
    /// Null when no project is open.
    void follow(Document* document);

private:
    LiveText* m_message;
    QLabel* m_mark;
    QLabel* m_saved;
};

} // namespace gw::ui
