#include "ui/shell/preferences.h"

#include <QFile>
#include <QSettings>

namespace gw::ui {
namespace {

constexpr int mostRecentProjects = 6;

QSettings settings() {
    return QSettings("genewright", "genewright");
}

QStringList appearanceNames() {
    return {"system", "light", "dark"};
}

} // namespace

Appearance savedAppearance() {
    return static_cast<Appearance>(
        std::max<qsizetype>(0, appearanceNames().indexOf(settings().value("appearance").toString())));
}

void saveAppearance(Appearance appearance) {
    settings().setValue("appearance", appearanceNames()[static_cast<int>(appearance)]);
}

QByteArray savedGeometry() {
    return settings().value("geometry").toByteArray();
}

void saveWindowGeometry(const QByteArray& geometry) {
    settings().setValue("geometry", geometry);
}

QStringList recentProjects() {
    QStringList paths = settings().value("recent").toStringList();
    paths.removeIf([](const QString& path) { return !QFile::exists(path); });
    return paths;
}

void addRecentProject(const QString& path) {
    QStringList paths = recentProjects();
    paths.removeAll(path);
    paths.prepend(path);
    settings().setValue("recent", paths.mid(0, mostRecentProjects));
}

} // namespace gw::ui
