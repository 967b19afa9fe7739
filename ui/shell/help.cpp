#include "ui/shell/help.h"

#include "core/base/version.h"
#include "ui/document/actions.h"
#include "ui/panels/row_view.h"
#include "ui/theme/text.h"

#include <QDialog>
#include <QMessageBox>

namespace gw::ui {

void showKeys(QWidget* parent, const Actions& actions) {
    std::vector<std::array<QString, 2>> rows{
        {"Drag", "Pan"},
        {"Ctrl+wheel, pinch", "Zoom at the pointer"},
        {"Drag on the ruler", "Zoom to a stretch"},
        {"Double-click", "Zoom to a gene, junction or site"},
        {"Shift+drag", "Mark bases"},
        {"Click a junction or codon", "Mark it"},
        {"Drag a selected gene's edge", "Move it to a scored site; with Ctrl, anywhere"},
        {"Drag a track's title or edge", "Reorder or resize it"}};
    for (const QAction* action : actions.all())
        if (!action->shortcut().isEmpty())
            rows.push_back(
                {QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText).replace("; ", " or "),
                 action->iconText()});

    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Keys and mouse");
    auto* table = new RowView("Keys", {{"Key or gesture", 16}, {"What it does"}},
                              [rows](int row, int column) { return Cell{rows[row][column]}; }, {});
    table->setRowCount(rows.size());
    makeColumn(dialog, 0.8, 0)->addWidget(table);
    dialog->resize(em(44), em(46));
    dialog->show();
}

void showAbout(QWidget* parent) {
    QMessageBox::about(parent, "About Genewright",
                       "Genewright " + qs(programVersion()) +
                           "\n\nA genome annotation workbench. Free software under the GNU GPL, version 3."
                           "\n\nThe demo holds public data (GRCh38, RefSeq, RNA-seq and an alignment of eight "
                           "vertebrates), as gathered for the AUGUSTUS tutorial.");
}

} // namespace gw::ui
