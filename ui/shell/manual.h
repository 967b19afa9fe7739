#pragma once

class QWidget;

namespace gw::ui {

/// Opens a window on the README and the pages under docs/, which the program carries with it.
void showManual(QWidget* parent);

} // namespace gw::ui
