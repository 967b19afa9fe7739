#pragma once

#include "ui/theme/controls.h"

#include <QFrame>

class QScrollArea;

// The containers that panels and workspaces are made of.

namespace gw::ui {

/// A rounded card, and the column inside it. Margin and spacing are in ems.
std::pair<QFrame*, QVBoxLayout*> makeCard(double margin = 0.7, double spacing = 0.4);
/// A titled card around `content`, with `controls` at the end of its top row.
QFrame* makeCard(const QString& title, std::initializer_list<QWidget*> controls, QWidget* content);
/// Equal cells, two in a row.
QLayout* makeGrid(std::initializer_list<QWidget*> cells);
/// A strip of controls across the top of a workspace.
QFrame* makeToolbarOf(QLayout* row);
/// Scrolls up and down only.
QScrollArea* makeScroller(QWidget* content);

} // namespace gw::ui
