#pragma once

#include "ui/theme/theme.h"

#include <QByteArray>
#include <QStringList>

// What the program remembers for the user, outside any project.

namespace gw::ui {

Appearance savedAppearance();
void saveAppearance(Appearance appearance);

QByteArray savedGeometry();
void saveWindowGeometry(const QByteArray& geometry);

/// Newest first, and only those that still exist.
QStringList recentProjects();
void addRecentProject(const QString& path);

} // namespace gw::ui
