#include "ui/panels/row_view.h"

#include "ui/theme/text.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>

namespace gw::ui {

class RowView::Model : public QAbstractTableModel {
public:
    Model(QObject* parent, std::vector<Column> columns, CellAt cellAt)
        : QAbstractTableModel(parent), m_columns(std::move(columns)), m_cellAt(std::move(cellAt)) {}

    void setRowCount(int count) {
        if (count != m_count) {
            beginResetModel();
            m_count = count;
            endResetModel();
        } else if (count > 0) {
            Q_EMIT dataChanged(index(0, 0), index(count - 1, columnCount() - 1));
        }
    }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid())
            return {};
        if (role == Qt::TextAlignmentRole)
            return (m_columns[index.column()].alignment | Qt::AlignVCenter).toInt();
        if (role != Qt::DisplayRole && role != Qt::ForegroundRole && role != Qt::ToolTipRole)
            return {};
        const Cell cell = m_cellAt(index.row(), index.column());
        if (role == Qt::ForegroundRole)
            return toneColor(cell.tone);
        return role == Qt::DisplayRole ? cell.text : plainTip(cell.tip.isEmpty() ? cell.text : cell.tip);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical)
            return {};
        const Column& column = m_columns[section];
        switch (role) {
        case Qt::DisplayRole:
            return column.title;
        case Qt::ToolTipRole:
            return column.meaning;
        case Qt::FontRole:
            return ui::font(TextStyle::Small);
        case Qt::TextAlignmentRole:
            return (column.alignment | Qt::AlignVCenter).toInt();
        default:
            return {};
        }
    }

private:
    std::vector<Column> m_columns;
    CellAt m_cellAt;
    int m_count = 0;
};

RowView::RowView(const QString& name, std::vector<Column> columns, CellAt cellAt, std::function<void(int)> onChosen)
    : m_model(new Model(this, columns, std::move(cellAt))), m_onChosen(std::move(onChosen)) {
    setModel(m_model);
    setAccessibleName(name);
    setSelectionBehavior(SelectRows);
    setSelectionMode(m_onChosen ? SingleSelection : NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(em(1.8));
    QHeaderView* header = horizontalHeader();
    header->setSectionsClickable(false);
    header->setMinimumSectionSize(1);
    header->setFixedHeight(em(1.7));
    for (int i = 0; i < std::ssize(columns); ++i) {
        header->setSectionResizeMode(i, columns[i].width > 0 ? QHeaderView::Fixed : QHeaderView::Stretch);
        header->resizeSection(i, em(columns[i].width));
    }
    if (m_onChosen) // Clicking the chosen row again goes back to it.
        connect(this, &QAbstractItemView::clicked, this, [this](const QModelIndex& at) { m_onChosen(at.row()); });
}

void RowView::setRowCount(std::size_t count) {
    const int rows = static_cast<int>(count);
    m_model->setRowCount(rows);
    if (m_mostRows > 0)
        setFixedHeight(horizontalHeader()->height() +
                       std::min(rows, m_mostRows) * verticalHeader()->defaultSectionSize());
}

void RowView::showChosen(std::ptrdiff_t row) {
    const QScopedValueRollback quiet(m_quiet, true);
    const QModelIndex index = m_model->index(static_cast<int>(row), 0);
    if (!index.isValid())
        return clearSelection();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(index);
}

void RowView::setPlaceholder(const QString& text) {
    m_placeholder = text;
    viewport()->update();
}

void RowView::paintEvent(QPaintEvent* event) {
    if (m_model->rowCount() > 0)
        return QTableView::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(colors().muted);
    painter.drawText(viewport()->rect() - (QMargins() + em(0.6)), Qt::TextWordWrap, m_placeholder);
}

void RowView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (!m_quiet && !selected.isEmpty())
        m_onChosen(selected.front().top());
}

} // namespace gw::ui
