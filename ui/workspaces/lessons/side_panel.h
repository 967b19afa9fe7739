#pragma once

#include <QWidget>

namespace gw::ui {

/// What stands left of the workspaces while a lesson or an exercise is under way.
class SidePanel : public QWidget {
public:
    SidePanel();

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace gw::ui
