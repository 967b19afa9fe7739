#pragma once

#include "core/project/records.h"
#include "ui/browser/viewport.h"
#include "ui/theme/text_cache.h"

#include <QString>

class QPainter;

namespace gw::ui {

struct Tick {
    double x = 0;
    QString label;
};

/// Round 1-based positions, far enough apart for their labels.
std::vector<Tick> rulerTicks(const Viewport& view);
void paintRuler(QPainter& painter, QRect area, const std::vector<Tick>& ticks, const TextCache& labels);

/// The whole sequence as a strip, shaded where its genes are, with the view outlined.
class Overview {
public:
    Overview() = default;
    Overview(const std::vector<GeneSummary>& genes, Position sequenceLength);

    void paint(QPainter& painter, QRect area, const Viewport& view) const;
    /// The base that the strip has at `x`.
    [[nodiscard]] static Position baseAt(double x, QRect area, const Viewport& view);

private:
    std::vector<SignalBin> m_genic;
};

} // namespace gw::ui
