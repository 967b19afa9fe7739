#pragma once

class QString;
class QWidget;

namespace gw::ui {

/// Asks `question`, as plain text, with Cancel as the default.
bool confirmLoss(QWidget* parent, const QString& title, const QString& question, const QString& answer);
bool confirmRemoval(QWidget* parent, const QString& title, const QString& question);

} // namespace gw::ui
