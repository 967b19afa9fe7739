#pragma once

#include <QStringList>

#include <filesystem>
#include <optional>

class QWidget;

namespace gw::ui {

/// `suggestion` has no suffix. Each filter is "Title (*.suffix)", and a name without a suffix gets the chosen one's.
std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                    const std::filesystem::path& suggestion,
                                                    const QStringList& filters);

} // namespace gw::ui
