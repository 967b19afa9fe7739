#include "ui/panels/filtered_panel.h"

#include "ui/theme/text.h"

namespace gw::ui {

FilteredPanel::FilteredPanel(const PanelContext& context, Changes changes, const QString& noun,
                             std::vector<Column> columns, QWidget* header)
    : Panel(context, changes), m_noun(noun), m_filter(new QLineEdit),
      m_list(new RowView(
          capitalised(noun) + " list", std::move(columns),
          [this](int row, int column) { return cellOf(m_shown[row], column); },
          [this](int row) { document().attempt([&] { choose(m_shown[row]); }); })) {
    m_filter->setAccessibleName("Filter " + noun + "s");
    m_filter->setClearButtonEnabled(true);
    connect(m_filter, &QLineEdit::textChanged, this, &FilteredPanel::filter);
    QVBoxLayout* column = makeColumn(this, 0.5, 0.5);
    if (header)
        column->addWidget(header);
    column->addWidget(m_filter);
    column->addWidget(m_list);
}

void FilteredPanel::setItemCount(std::size_t count) {
    m_count = count;
    m_filter->setPlaceholderText("Filter " + countText(static_cast<std::int64_t>(count), m_noun));
    filter();
}

void FilteredPanel::showCurrent() {
    const auto found = std::ranges::find_if(m_shown, [this](std::size_t item) { return isCurrent(item); });
    m_list->showChosen(found == m_shown.end() ? -1 : found - m_shown.begin());
}

void FilteredPanel::filter() {
    const QString wanted = m_filter->text().trimmed();
    m_shown.clear();
    for (std::size_t item = 0; item < m_count; ++item)
        if (wanted.isEmpty() || qs(nameOf(item)).contains(wanted, Qt::CaseInsensitive))
            m_shown.push_back(item);
    m_list->setRowCount(m_shown.size());
    m_list->setPlaceholder(m_count > 0 ? "No name holds that text."
                                       : "No " + m_noun + "s yet. Press Predict genes, or drop a file on the window.");
    showCurrent();
}

} // namespace gw::ui
