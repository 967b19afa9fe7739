#include "ui/workspaces/splice/lab_page.h"

#include "ui/theme/controls.h"
#include "ui/theme/text.h"

namespace gw::ui {

LabPage::LabPage(Lab& lab) : m_lab(lab) {
    lab.listen(this, Lab::Event::Sites, [this] {
        m_stale = true;
        forget();
        catchUp();
    });
}

void LabPage::showEvent(QShowEvent*) {
    catchUp();
}

void LabPage::catchUp() {
    if (isVisible() && m_lab.sites() && std::exchange(m_stale, false))
        m_lab.document().attempt([this] { study(); });
}

QList<QPointF> histogram(std::span<const float> values, double low, double high, int bins) {
    const double step = (high - low) / bins;
    QList<QPointF> points;
    for (int bin = 0; bin < bins; ++bin)
        points << QPointF(low + (bin + 0.5) * step, 0);
    for (const float value : values)
        points[std::clamp(static_cast<int>((value - low) / step), 0, bins - 1)].ry() +=
            100.0 / static_cast<double>(values.size());
    return points;
}

} // namespace gw::ui
