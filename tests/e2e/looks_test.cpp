#include "tests/ui/driver.h"

#include <QApplication>
#include <QDialog>
#include <QDirIterator>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>

namespace gw::ui {

/// Goes through every workspace, panel and dialog. With GENEWRIGHT_PICTURES, each is drawn in light and in dark.
class LooksTest : public QObject {
    Q_OBJECT

    static constexpr QSize smallScreen{1280, 720};

    Driver m_user;

    void look(const QString& name, QWidget* window) {
        QVERIFY2(window->size().boundedTo(smallScreen) == window->size(), qPrintable(name));
        if (qEnvironmentVariableIsEmpty("GENEWRIGHT_PICTURES"))
            return;
        for (const auto& [appearance, suffix] : {std::pair(Appearance::Dark, "-dark"), {Appearance::Light, "-light"}}) {
            applyAppearance(appearance);
            QTest::qWait(50);
            m_user.photograph(name + suffix, window);
        }
    }
    void lookAtTabs(const QString& name, const QStringList& tabs) {
        look(name, &m_user.window());
        for (const QString& tab : tabs) {
            m_user.turnTo(tab);
            look(name + '-' + tab, &m_user.window());
        }
    }

private Q_SLOTS:
    void initTestCase() {
        m_user.window().resize(smallScreen);
        look("welcome", &m_user.window());
        m_user.openDemo();
        m_user.press("Ctrl+R N");
    }

    void panelsFitASmallScreen() {
        lookAtTabs("browser", {"Genes", "Tracks", "Sequences", "Review"});
        m_user.press("]");
        const std::pair<QString, QStringList> panels[] = {{"threshold", {"Errors", "List", "Models"}},
                                                          {"logos", {}},
                                                          {"methods", {"Decoding", "Learned functions"}},
                                                          {"backgrounds", {"Accuracy"}},
                                                          {"compare", {}},
                                                          {"search", {}},
                                                          {"problems", {}},
                                                          {"jobs", {}}};
        for (const auto& [panel, tabs] : panels) {
            m_user.window().browser()->openPanel(panel);
            m_user.settle();
            lookAtTabs("panel-" + panel, tabs);
        }
    }

    void dialogsFitASmallScreen() {
        for (const QString command : {"export.genes", "export.picture", "gene.name", "mark.type", "go.bookmark",
                                      "help.keys", "help.manual", "help.about"}) {
            bool seen = false;
            QTimer::singleShot(0, [&] {
                for (QDialog* dialog : m_user.window().findChildren<QDialog*>()) {
                    if (dialog->isVisible()) {
                        look("dialog-" + command, dialog);
                        dialog->reject();
                        seen = true;
                    }
                }
            });
            m_user.window().commands()[command]->trigger();
            m_user.settle();
            QVERIFY2(seen, qPrintable(command));
        }
    }

    void workspacesFitASmallScreen() {
        const std::map<QString, QStringList> pages{
            {"splice", {"Data", "Forest", "Networks", "Rules", "Score"}},
            {"motifs", {"Sn, PPV", "Scores", "False hits", "Changes", "Transitions", "GC", "Table"}},
            {"profiles", {"Transition prior"}}};
        for (const QString& workspace : MainWindow::workspaceNames().mid(1)) {
            m_user.window().showWorkspace(workspace);
            m_user.settle();
            lookAtTabs(workspace, pages.contains(workspace) ? pages.at(workspace) : QStringList());
        }
        QCOMPARE(m_user.notice(), QString());
    }

    void everyLinkOfTheManualLeadsSomewhere() {
        m_user.window().commands()["help.manual"]->trigger();
        auto& manual = m_user.find<QTextBrowser>("Manual");
        QSet<QUrl> links;
        for (QDirIterator pages(":/manual", {"*.md"}, QDir::Files, QDirIterator::Subdirectories); pages.hasNext();) {
            const QUrl page("qrc" + pages.next());
            manual.setSource(page);
            for (const QTextFormat& format : manual.document()->allFormats())
                for (const auto property : {QTextFormat::AnchorHref, QTextFormat::ImageName})
                    if (format.hasProperty(property))
                        links << page.resolved(format.stringProperty(property));
        }
        QVERIFY(links.size() > 30);
        for (const QUrl& link : links) {
            QVERIFY2(QFile::exists(':' + link.path()), qPrintable(link.toString()));
            if (link.hasFragment()) {
                manual.setSource(link);
                QVERIFY2(manual.textCursor().blockFormat().headingLevel() > 1, qPrintable(link.toString()));
            }
        }
        manual.setSource(QUrl("qrc:/manual/docs/tutorial-curator.md"));
        look("dialog-tutorial", manual.window());
    }
};

} // namespace gw::ui

QTEST_MAIN(gw::ui::LooksTest)
#include "looks_test.moc"
