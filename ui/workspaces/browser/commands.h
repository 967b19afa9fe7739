#pragma once

#include "ui/panels/panel.h"

// The browser's commands, each group in the source file of its name. They last as long as `owner`.

namespace gw::ui {

class ReviewPanel;
class TrackView;

void addEditCommands(const PanelContext& context, QWidget* owner);
void addPredictCommands(const PanelContext& context, QWidget* owner);
void addReviewCommands(const PanelContext& context, QWidget* owner, ReviewPanel& queue);
void addViewCommands(const PanelContext& context, QWidget* owner, TrackView& view);

} // namespace gw::ui
