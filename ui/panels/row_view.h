#pragma once

#include "ui/theme/controls.h"

#include <QTableView>

#include <functional>
#include <vector>

namespace gw::ui {

struct Column {
    QString title;
    double width = 0; ///< In ems; 0 takes what is left.
    Qt::Alignment alignment = Qt::AlignLeft;
    QString meaning; ///< The title's tooltip.
};

struct Cell {
    QString text;
    Tone tone = Tone::Normal;
    QString tip; ///< Default: the text.
};

/// A read-only table of plain text that asks only for the cells in sight, so any number of rows is quick.
class RowView : public QTableView {
public:
    using CellAt = std::function<Cell(int row, int column)>;

    /// `onChosen` hears of each row that the user picks, by mouse or keyboard.
    RowView(const QString& name, std::vector<Column> columns, CellAt cellAt, std::function<void(int row)> onChosen);

    /// Call whenever what `cellAt` gives has changed.
    void setRowCount(std::size_t count);
    /// Highlights a row, or none for -1, without `onChosen`.
    void showChosen(std::ptrdiff_t row);
    /// Shown while there are no rows.
    void setPlaceholder(const QString& text);
    /// From now on, is just tall enough for its rows, up to this many.
    void fitRows(int most) { m_mostRows = most; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    class Model;
    Model* m_model;
    std::function<void(int)> m_onChosen;
    QString m_placeholder;
    int m_mostRows = 0;
    bool m_quiet = false;
};

} // namespace gw::ui
