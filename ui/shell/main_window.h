#pragma once

#include "ui/document/actions.h"
#include "ui/document/jobs.h"
#include "ui/shell/opener.h"

#include <QMainWindow>

namespace gw::ui {

class BrowserWorkspace;
class Document;
class Notice;
class StatusBar;

/// The welcome page, or the workspaces of one open project.
class MainWindow : public QMainWindow {
public:
    /// With a `scratch` folder the window leaves no trace: new projects go there, and nothing is remembered.
    explicit MainWindow(const std::filesystem::path& scratch = {});
    ~MainWindow() override;

    /// As on the command line.
    static QStringList workspaceNames();
    void showWorkspace(const QString& name);

    /// These two return at once. Failures show in the notice.
    void open(const Paths& files);
    void openDemo() { m_opener.openDemo(); }
    void closeProject();
    /// Runs once, when the next project has opened.
    void afterOpening(std::function<void()> step) { m_afterOpening = std::move(step); }

    /// Null while no project is open.
    [[nodiscard]] Document* document() const { return m_document.get(); }
    [[nodiscard]] BrowserWorkspace* browser() const { return m_browser; }
    [[nodiscard]] Jobs& jobs() { return m_jobs; }
    [[nodiscard]] const Actions& commands() const { return m_actions; }
    [[nodiscard]] const Notice& notice() const { return *m_notice; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addCommands();
    [[nodiscard]] Paths askForFiles(const QString& title);
    Document& showProject(std::shared_ptr<Project> project, bool isNewDemo);
    void showWelcome();
    void release();
    void warn(const QString& text);

    bool m_remembers;
    Jobs m_jobs;
    Actions m_actions;
    Opener m_opener;
    std::unique_ptr<Document> m_document;
    BrowserWorkspace* m_browser = nullptr;
    StatusBar* m_status;
    Notice* m_notice;
    std::function<void()> m_afterOpening;
};

} // namespace gw::ui
