#pragma once

#include "core/workflows/review.h"
#include "ui/panels/panel.h"
#include "ui/panels/row_view.h"

#include <map>

namespace gw::ui {

/// The working set's genes, least confident first, each with its reason and how its review stands.
class ReviewPanel : public Panel {
public:
    explicit ReviewPanel(const PanelContext& context);

    /// Whether the selection is the highlighted gene, or its curated version.
    [[nodiscard]] bool holdsSelection() const { return isVisible() && m_list->selectionModel()->hasSelection(); }
    /// Selects the next gene that has no verdict yet, or the one before.
    void step(bool forward);

protected:
    void refresh() override;

private:
    class Delegate;
    [[nodiscard]] ReviewStatus statusOf(const ReviewItem& item) const;
    void readStatuses();
    void followSelection();
    void choose(std::ptrdiff_t row);

    std::vector<ReviewItem> m_items;
    std::map<GeneKey, ReviewStatus> m_statuses;
    std::optional<GeneSetId> m_set;
    std::ptrdiff_t m_place = -1;
    QLabel* m_summary;
    RowView* m_list;
    Request m_queueRequest;
    Request m_statusRequest;
};

} // namespace gw::ui
