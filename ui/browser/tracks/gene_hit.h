#pragma once

#include "ui/browser/tracks/track.h"

namespace gw::ui {

/// The edge, exon or intron of a transcript at `x`. Its edges have handles when it is `editable`.
Hit hitTranscript(const Selection& transcript, const Viewport& view, double x, bool editable);

} // namespace gw::ui
