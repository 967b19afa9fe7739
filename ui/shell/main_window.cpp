#include "ui/shell/main_window.h"

#include "ui/document/predictor.h"
#include "ui/shell/demo.h"
#include "ui/shell/export_commands.h"
#include "ui/shell/help.h"
#include "ui/shell/manual.h"
#include "ui/shell/notice.h"
#include "ui/shell/preferences.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/welcome_page.h"
#include "ui/theme/confirm.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/browser_workspace.h"
#include "ui/workspaces/workspaces.h"

#include <QCloseEvent>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScreen>

namespace gw::ui {
namespace {

/// Edits are always on disk, but a training run or an export that is under way would be lost.
bool mayAbandonWork(QWidget* window, const Jobs& jobs) {
    const Jobs::Entry* job = jobs.current();
    return !job || confirmLoss(window, "Close", QString("“%1” has not finished. Stop it, and close?").arg(job->title),
                               "Stop and close");
}

Paths localFiles(const QMimeData& data) {
    Paths files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            files.push_back(toPath(url.toLocalFile()));
    return files;
}

} // namespace

MainWindow::MainWindow(const std::filesystem::path& scratch)
    : m_remembers(scratch.empty()), m_actions(menuBar(), [this](const QString& cause) { warn(cause); }),
      m_opener(this, m_jobs, std::bind_front(&MainWindow::showProject, this), scratch), m_status(new StatusBar(m_jobs)),
      m_notice(new Notice(this)) {
    setWindowIcon(QIcon(":/icons/genewright.svg"));
    setAcceptDrops(true);
    setStatusBar(m_status);
    addCommands();
    connect(&m_jobs, &Jobs::failed, this, [this](const QString& title, const QString& cause) {
        m_notice->post(title.isEmpty() ? cause : title + " failed.\n" + cause, Notice::Stay::UntilClosed);
    });
    if (!m_remembers || !restoreGeometry(savedGeometry()))
        resize(QSize(em(123), em(74)).boundedTo(screen()->availableSize()));
    showWelcome();
}

MainWindow::~MainWindow() {
    release();
}

QStringList MainWindow::workspaceNames() {
    return Workspaces::names();
}

void MainWindow::showWorkspace(const QString& name) {
    if (m_document)
        static_cast<Workspaces*>(centralWidget())->turnTo(name);
}

void MainWindow::open(const Paths& files) {
    try {
        if (!files.empty())
            m_opener.open(files);
    } catch (const std::exception& error) {
        Q_EMIT m_jobs.failed({}, qs(error.what()));
    }
}

void MainWindow::closeProject() {
    m_jobs.cancelListed();
    release();
    showWelcome();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!mayAbandonWork(this, m_jobs))
        return event->ignore();
    if (m_remembers)
        saveWindowGeometry(saveGeometry());
    closeProject();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (localFiles(*event->mimeData()).empty())
        return;
    event->setDropAction(Qt::CopyAction); // After a move, the sender would delete its files.
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const Paths files = localFiles(*event->mimeData());
    if (m_document)
        m_document->attempt([&] { m_opener.add(*m_document, files); });
    else
        open(files);
}

void MainWindow::addCommands() {
    for (const char* title : {"&File", "&Edit", "Ge&ne", "&Predict", "&View", "&Go", "&Help"})
        menuBar()->addMenu(title);
    const auto addFiles = [this] {
        if (const Paths files = askForFiles("Add genes or evidence"); !files.empty() && m_document)
            m_opener.add(*m_document, files);
    };
    const auto takeLessons = [this] {
        afterOpening([this] { showWorkspace("lessons"); });
        openDemo();
    };
    m_actions.add(
        this, "File",
        {{"file.open", "Open…", "Ctrl+O",
          [this] { open(askForFiles("Open a project, or a genome with its other files")); }},
         {"file.demo", "Open the demo", "", [this] { openDemo(); }},
         {"file.lessons", "Take the lessons", "", takeLessons},
         {"file.add", "Add files…", "Ctrl+I", addFiles, [this] { return m_document && m_document->writable(); }}});
    QMenu* exports = m_actions.menu("File/Export", this);
    connect(m_actions.menu("File", this), &QMenu::aboutToShow, this,
            [=, this] { exports->setEnabled(m_document != nullptr); });
    m_actions.add(this, "File",
                  {{"file.close", "Close the project", "Ctrl+W",
                    [this] {
                        if (mayAbandonWork(this, m_jobs))
                            closeProject();
                    },
                    [this] { return m_document != nullptr; }},
                   {"file.quit", "Quit", "Ctrl+Q", [this] { close(); }}});

    const auto appearance = [](const QString& id, const QString& text, Appearance choice) {
        const auto use = [choice] {
            saveAppearance(choice);
            applyAppearance(choice);
        };
        return Command{id, text, {}, use, {}, [choice] { return presentAppearance() == choice; }};
    };
    m_actions.add(this, "View/Appearance",
                  {appearance("look.system", "As the desktop", Appearance::System),
                   appearance("look.light", "Light", Appearance::Light),
                   appearance("look.dark", "Dark", Appearance::Dark)});
    m_actions.add(this, "Help",
                  {{"help.manual", "Manual", "Shift+F1", [this] { showManual(this); }},
                   {"help.keys", "Keys and mouse", "?; F1", [this] { showKeys(this, m_actions); }},
                   {"help.about", "About Genewright", "", [this] { showAbout(this); }}});
}

Paths MainWindow::askForFiles(const QString& title) {
    Paths files;
    for (const QString& name : QFileDialog::getOpenFileNames(this, title))
        files.push_back(toPath(name));
    return files;
}

Document& MainWindow::showProject(std::shared_ptr<Project> project, bool isNewDemo) {
    auto document = std::make_unique<Document>(project, m_jobs);
    release();
    m_document = std::move(document);
    connect(m_document.get(), &Document::warned, this, &MainWindow::warn);
    m_status->follow(m_document.get());
    auto* workspaces = new Workspaces(*m_document, m_actions);
    m_browser = &workspaces->browser();
    addExportCommands(m_actions, *m_document, *m_browser);
    setCentralWidget(workspaces);
    m_browser->setFocus();
    m_actions.refresh();
    m_notice->hide();
    setWindowTitle(pathText(project->path().stem()) + " – Genewright");
    if (m_remembers)
        addRecentProject(pathText(std::filesystem::absolute(project->path())));

    if (isNewDemo) {
        m_document->predictor().useModel(demoModel);
        m_browser->goTo(demoLocus);
    }
    if (m_afterOpening)
        m_document->attempt(std::exchange(m_afterOpening, {}));
    return *m_document;
}

void MainWindow::showWelcome() {
    setWindowTitle("Genewright");
    m_status->follow(nullptr);
    m_actions.refresh();
    setCentralWidget(makeWelcomePage(m_actions, m_remembers ? recentProjects() : QStringList(),
                                     [this](const QString& path) { open({toPath(path)}); }));
}

void MainWindow::release() {
    if (!m_document)
        return;
    delete takeCentralWidget();
    m_browser = nullptr;
    m_document.reset();
}

void MainWindow::warn(const QString& text) {
    m_notice->post(text, Notice::Stay::Briefly);
}

} // namespace gw::ui
