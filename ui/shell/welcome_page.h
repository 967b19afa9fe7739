#pragma once

#include <QStringList>
#include <QWidget>

#include <functional>

namespace gw::ui {

class Actions;

/// What shows while no project is open.
QWidget* makeWelcomePage(const Actions& actions, const QStringList& recent,
                         const std::function<void(const QString&)>& open);

} // namespace gw::ui
