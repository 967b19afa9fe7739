#pragma once

#include "ui/panels/panel.h"

namespace gw::ui {

/// All about the selection, in sections that show only when they have something to say.
QWidget* makeInspector(const PanelContext& context);

} // namespace gw::ui
