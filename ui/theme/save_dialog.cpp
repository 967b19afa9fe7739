#include "ui/theme/save_dialog.h"

#include "ui/theme/text.h"

#include <QFileDialog>

namespace gw::ui {

std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                    const std::filesystem::path& suggestion,
                                                    const QStringList& filters) {
    QFileDialog dialog(parent, title, pathText(suggestion.parent_path()));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useSuffix = [&](const QString& filter) { dialog.setDefaultSuffix(filter.section("*.", 1).chopped(1)); };
    useSuffix(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, useSuffix);
    dialog.selectFile(pathText(suggestion.filename()) + '.' + dialog.defaultSuffix());
    return dialog.exec() ? std::optional(toPath(dialog.selectedFiles().front())) : std::nullopt;
}

} // namespace gw::ui
