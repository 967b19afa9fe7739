#include "tests/ui/driver.h"

#include "ui/shell/notice.h"
#include "ui/theme/text.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QMimeData>
#include <QSettings>
#include <QTabBar>
#include <QTableView>
#include <QTest>

namespace gw::ui {
namespace {

[[noreturn]] void missing(const QString& what) {
    throw std::runtime_error("the window has no " + what.toStdString());
}

} // namespace

Driver::Driver() {
    qputenv("HOME", m_home.path().toLocal8Bit());
    qputenv("XDG_DATA_HOME", m_home.filePath("data").toLocal8Bit());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_home.filePath("config"));
    if (qApp->styleSheet().isEmpty())
        applyAppearance(Appearance::Light);
    restart();
}

QString Driver::notice() const {
    return m_window->notice().text();
}

std::filesystem::path Driver::path(const QString& name) const {
    return toPath(m_home.filePath(name));
}

std::filesystem::path Driver::write(const QString& name, const QByteArray& content) const {
    QFile file(path(name));
    file.open(QIODevice::WriteOnly);
    file.write(content);
    return path(name);
}

void Driver::restart() {
    if (m_window)
        m_window->close();
    m_window.reset();
    m_window = std::make_unique<MainWindow>();
    m_window->resize(1600, 1000);
    m_window->show();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

void Driver::openDemo() {
    clickButton("Open the demo");
}

void Driver::open(const Paths& files) {
    m_window->open(files);
    settle();
}

void Driver::drop(const Paths& files) {
    QList<QUrl> urls;
    for (const std::filesystem::path& file : files)
        urls << QUrl::fromLocalFile(pathText(file));
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.get(), &enter);
    QDropEvent release({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.get(), &release);
    settle();
}

void Driver::settle() {
    const auto gliding = [this] {
        return m_window->browser() && m_window->browser()->navigator().viewport().locus() != view().locus();
    };
    do {
        m_window->jobs().waitUntilIdle();
        QTest::qWait(1);
    } while (!m_window->jobs().idle() || gliding());
    if (!QApplication::activeModalWidget() && !QApplication::activePopupWidget() && !m_window->isActiveWindow()) {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }
}

void Driver::photograph(const QString& name, QWidget* part) {
    if (const QString folder = qEnvironmentVariable("GENEWRIGHT_PICTURES"); !folder.isEmpty())
        (part ? part : m_window.get())->grab().save(folder + '/' + name + ".png");
}

void Driver::press(const QString& keys) {
    for (const QString& key : keys.split(' ')) {
        QTest::keySequence(m_window->windowHandle(), QKeySequence(key));
        settle();
    }
}

void Driver::type(const QString& text) {
    QTest::keyClicks(QApplication::focusWidget(), text);
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    settle();
}

void Driver::goTo(const QString& locus) {
    press("Ctrl+G");
    type(locus);
}

void Driver::answer(const QString& keys, const QString& text) {
    answerDuring([&] { press(keys); }, text);
}

void Driver::answerDuring(const std::function<void()>& step, const QString& text) {
    QTimer clerk;
    QObject::connect(&clerk, &QTimer::timeout, [&] {
        if (!QApplication::activeModalWidget())
            return;
        clerk.stop();
        if (auto* files = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            files->findChild<QLineEdit*>("fileNameEdit")->setText(text); // Typing would open its completer.
            return static_cast<QDialog*>(files)->accept();
        }
        auto* field = QApplication::activeModalWidget()->findChild<QLineEdit*>();
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    });
    clerk.start(1);
    step();
}

const Lane& Driver::lane(const QString& title) const {
    for (const Lane& lane : scene().lanes())
        if (lane.track->title() == title)
            return lane;
    missing("lane " + title);
}

QPoint Driver::pointAt(const QString& laneTitle, Position cut) const {
    const Lane& found = lane(laneTitle);
    const int x = qRound(scene().view().x(cut));
    for (int y = 4; y < found.bodyHeight; y += 2)
        if (const Hit hit = found.track->hit(scene().view(), QPointF(x, y), found.bodyHeight);
            hit.selection || hit.mark)
            return {x, found.bodyTop + y};
    return {x, found.bodyTop + 4};
}

void Driver::click(QPoint point, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(m_window->windowHandle(), Qt::LeftButton, modifiers, inWindow(point));
    settle();
}

void Driver::doubleClick(QPoint point) {
    QTest::mouseDClick(m_window->windowHandle(), Qt::LeftButton, {}, inWindow(point));
    settle();
}

void Driver::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers, const std::function<void()>& midway) {
    QWidget* canvas = m_window->browser()->view().viewport();
    const auto send = [&](QEvent::Type type, QPoint at, Qt::MouseButton button, Qt::MouseButtons held) {
        QMouseEvent event(type, at, canvas->mapToGlobal(at), button, held, modifiers);
        QApplication::sendEvent(canvas, &event);
        settle();
    };
    send(QEvent::MouseButtonPress, from, Qt::LeftButton, Qt::LeftButton);
    send(QEvent::MouseMove, (from + to) / 2, Qt::NoButton, Qt::LeftButton);
    send(QEvent::MouseMove, to, Qt::NoButton, Qt::LeftButton);
    if (midway)
        midway();
    send(QEvent::MouseButtonRelease, to, Qt::LeftButton, {});
}

void Driver::choose(QPoint point, const QString& entry) {
    QWidget* canvas = m_window->browser()->view().viewport();
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, canvas->mapToGlobal(point));
    QApplication::sendEvent(canvas, &event);
    auto* top = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    for (QMenu* menu : QList{top} + top->findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            if (action->text() != entry)
                continue;
            if (menu != top)
                QTest::mouseClick(top, Qt::LeftButton, {}, top->actionGeometry(menu->menuAction()).center());
            QTRY_VERIFY(menu->isVisible());
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            return settle();
        }
    }
    top->close();
    missing("menu entry " + entry);
}

void Driver::clickButton(const QString& text) {
    for (QAbstractButton* button : m_window->findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->text().trimmed() == text) {
            QTest::mouseClick(button, Qt::LeftButton);
            return settle();
        }
    }
    missing("button " + text);
}

void Driver::chooseFrom(const QString& button, const QString& entry, const QString& answer) {
    QMenu* menu = find<QToolButton>(button).menu();
    menu->popup({});
    for (QAction* action : menu->actions()) {
        if (action->text() == entry && action->isEnabled()) {
            answerDuring([&] { QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center()); },
                         answer);
            return settle();
        }
    }
    menu->close();
    missing("menu entry " + entry);
}

void Driver::fillIn(const QString& name, QString text) {
    auto& field = find<QLineEdit>(name);
    field.setFocus();
    field.selectAll();
    QTest::keyClicks(&field, text.replace("−", "-"));
    settle();
}

void Driver::pick(const QString& name, const QString& start) {
    auto& box = find<QComboBox>(name);
    const int wanted = box.findText(start, Qt::MatchStartsWith);
    QVERIFY2(wanted >= 0, qPrintable(start));
    while (box.currentIndex() != wanted)
        QTest::keyClick(&box, box.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    settle();
}

void Driver::clickAndName(const QString& button, const std::filesystem::path& file) {
    QTimer::singleShot(0, [&] {
        QDialog* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(pathText(path(".") / file));
        dialog->accept();
    });
    clickButton(button);
}

void Driver::turnTo(const QString& tab) {
    for (QTabBar* tabs : m_window->findChildren<QTabBar*>()) {
        for (int index = 0; tabs->isVisible() && index < tabs->count(); ++index) {
            if (tabs->tabText(index) == tab) {
                tabs->setCurrentIndex(index);
                return settle();
            }
        }
    }
    missing("tab " + tab);
}

void Driver::clickRow(const QString& table, int row) {
    auto& rows = find<QTableView>(table);
    const QModelIndex index = rows.model()->index(row, 0);
    rows.scrollTo(index);
    QTest::mouseClick(rows.viewport(), Qt::LeftButton, {}, rows.visualRect(index).center());
    settle();
}

QWidget& Driver::findWidget(const QString& name) const {
    for (QWidget* widget : m_window->findChildren<QWidget*>())
        if (widget->isVisible() && (widget->accessibleName() == name || widget->objectName() == name))
            return *widget;
    missing("widget " + name);
}

QPoint Driver::inWindow(QPoint point) const {
    return m_window->browser()->view().viewport()->mapTo(m_window.get(), point);
}

} // namespace gw::ui
