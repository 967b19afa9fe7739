#include "ui/workspaces/lessons/side_panel.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {

SidePanel::SidePanel() {
    setFixedWidth(em(26));
}

void SidePanel::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(width() - 1, 0, 1, height(), colors().border);
}

} // namespace gw::ui
