#pragma once

#include "ui/panels/panel.h"
#include "ui/panels/row_view.h"

#include <QLineEdit>

namespace gw::ui {

/// A list of named items under a box that narrows it.
class FilteredPanel : public Panel {
public:
    /// `noun` is what an item is: "gene". `header`, if any, goes on top.
    FilteredPanel(const PanelContext& context, Changes changes, const QString& noun, std::vector<Column> columns,
                  QWidget* header = nullptr);

protected:
    [[nodiscard]] virtual std::string_view nameOf(std::size_t item) const = 0;
    [[nodiscard]] virtual Cell cellOf(std::size_t item, int column) const = 0;
    virtual void choose(std::size_t item) = 0;
    /// Whether to highlight it.
    [[nodiscard]] virtual bool isCurrent(std::size_t item) const = 0;

    void setItemCount(std::size_t count);
    void showCurrent();

private:
    void filter();

    QString m_noun;
    std::size_t m_count = 0;
    std::vector<std::size_t> m_shown;
    QLineEdit* m_filter;
    RowView* m_list;
};

} // namespace gw::ui
