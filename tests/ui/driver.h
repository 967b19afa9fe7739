#pragma once

#include "ui/browser/track_view.h"
#include "ui/shell/main_window.h"
#include "ui/workspaces/browser/browser_workspace.h"

#include <QTemporaryDir>

namespace gw::ui {

/// A real window, in a home folder of its own, worked as a user would: by keys and the mouse.
/// Each step waits for the background work that it starts.
class Driver {
public:
    Driver();

    [[nodiscard]] MainWindow& window() { return *m_window; }
    [[nodiscard]] Document& document() const { return *m_window->document(); }
    [[nodiscard]] const Selection& selection() const { return document().selection(); }
    [[nodiscard]] const Viewport& view() const { return m_window->browser()->navigator().destination(); }
    [[nodiscard]] const Scene& scene() const { return m_window->browser()->view().scene(); }
    [[nodiscard]] QString notice() const;

    [[nodiscard]] std::filesystem::path path(const QString& name) const;
    std::filesystem::path write(const QString& name, const QByteArray& content) const;

    /// Closes the window and opens an empty one, as on the next day.
    void restart();
    void openDemo();
    void open(const Paths& files);
    void drop(const Paths& files);
    void settle();
    /// Where GENEWRIGHT_PICTURES names a folder, puts a picture of the window, or of `part`, there for a person to look
    /// at.
    void photograph(const QString& name, QWidget* part = nullptr);

    /// Such as "Ctrl+Z", or several with spaces between.
    void press(const QString& keys);
    void type(const QString& text);
    void goTo(const QString& locus);
    /// Presses keys that open a dialog, and types one line into it.
    void answer(const QString& keys, const QString& text);

    /// The lane with this title. Throws if there is none.
    [[nodiscard]] const Lane& lane(const QString& title) const;
    /// In the track view: over a cut, on the first row of that lane where a click would select or mark something.
    [[nodiscard]] QPoint pointAt(const QString& laneTitle, Position cut) const;
    void click(QPoint point, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(QPoint point);
    /// `midway` runs before the button is let go.
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}, const std::function<void()>& midway = {});
    /// From a context menu, or one of its submenus.
    void choose(QPoint point, const QString& entry);

    /// The visible button with this text.
    void clickButton(const QString& text);
    /// From the menu of the button with this name. `answer` is typed into the dialog that the entry opens.
    void chooseFrom(const QString& button, const QString& entry, const QString& answer = {});
    void fillIn(const QString& name, QString text);
    /// The entry of a box that starts so.
    void pick(const QString& name, const QString& start);
    /// Presses a button, and names a file of the home folder in the dialog that it opens.
    void clickAndName(const QString& button, const std::filesystem::path& file);
    /// The first visible tab with this title.
    void turnTo(const QString& tab);
    void clickRow(const QString& table, int row);
    /// The visible widget with this accessible or object name. Throws if there is none.
    template <class T>
    [[nodiscard]] T& find(const QString& name) const {
        return dynamic_cast<T&>(findWidget(name));
    }

private:
    void answerDuring(const std::function<void()>& step, const QString& text);
    [[nodiscard]] QWidget& findWidget(const QString& name) const;
    [[nodiscard]] QPoint inWindow(QPoint point) const;

    QTemporaryDir m_home;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace gw::ui
