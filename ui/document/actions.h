#pragma once

#include <QAction>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>

#include <functional>
#include <vector>

namespace gw::ui {

struct Command {
    QString id;
    QString text;
    QString keys; ///< Such as "Ctrl+G; Ctrl+F".
    std::function<void()> run;
    std::function<bool()> enabled; ///< Default: always.
    std::function<bool()> checked; ///< Given for those that toggle.
};

/// Every command of the window, registered once. Menus, buttons and the list of keys are all made from here.
class Actions {
public:
    /// `onError` hears what a command throws.
    Actions(QMenuBar* menuBar, std::function<void(const QString&)> onError);

    /// Appends a group to the menu with this title, or to a submenu: "View/Appearance". It lasts as long as `owner`.
    void add(QWidget* owner, const QString& menuPath, const std::vector<Command>& commands);
    QMenu* menu(const QString& path, QWidget* owner);

    [[nodiscard]] QAction* operator[](const QString& id) const;
    /// Adds those of the named actions that are enabled. An empty ID is a separator.
    void fill(QMenu& menu, const QStringList& ids) const;
    /// In the order of registration.
    [[nodiscard]] std::vector<QAction*> all() const;

    /// Asks each command again whether it is enabled and checked. Those of a hidden owner are disabled.
    void refresh();

private:
    struct Entry {
        QPointer<QAction> action;
        Command command;
    };
    QMenuBar* m_menuBar;
    std::function<void(const QString&)> m_onError;
    std::vector<Entry> m_entries;
};

} // namespace gw::ui
