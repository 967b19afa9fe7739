#pragma once

#include "ui/workspaces/features.h"
#include "ui/workspaces/splice/lab.h"

#include <QWidget>

namespace gw::ui {

/// A tab of the Splice lab, which does no work while it is out of sight.
class LabPage : public QWidget {
public:
    explicit LabPage(Lab& lab);

protected:
    /// The sites have changed: what is shown no longer holds.
    virtual void forget() = 0;
    /// There are new sites, and the page is in sight.
    virtual void study() = 0;
    void showEvent(QShowEvent* event) override;

    [[nodiscard]] Lab& lab() const { return m_lab; }

private:
    void catchUp();

    Lab& m_lab;
    bool m_stale = true;
};

/// The share of `values` in each of `bins` equal parts from `low` to `high`, in percent, at its middle.
QList<QPointF> histogram(std::span<const float> values, double low, double high, int bins);

QWidget* makeComparePage(Lab& lab, const WorkspaceContext& context);
QWidget* makeDataPage(Lab& lab);
QWidget* makeForestPage(Lab& lab);
QWidget* makeSweepPage(Lab& lab);
QWidget* makeRulesPage(Lab& lab);
QWidget* makeScorePage(Lab& lab);

} // namespace gw::ui
