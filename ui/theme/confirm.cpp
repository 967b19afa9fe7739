#include "ui/theme/confirm.h"

#include <QMessageBox>
#include <QPushButton>

namespace gw::ui {

bool confirmLoss(QWidget* parent, const QString& title, const QString& question, const QString& answer) {
    QMessageBox box(QMessageBox::Warning, title, question, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* confirm = box.addButton(answer, QMessageBox::DestructiveRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == confirm;
}

bool confirmRemoval(QWidget* parent, const QString& title, const QString& question) {
    return confirmLoss(parent, title, question, "Remove");
}

} // namespace gw::ui
