#pragma once

class QWidget;

namespace gw::ui {

class Actions;

/// Lists every key and mouse habit.
void showKeys(QWidget* parent, const Actions& actions);
void showAbout(QWidget* parent);

} // namespace gw::ui
