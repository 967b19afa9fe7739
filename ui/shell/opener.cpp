#include "ui/shell/opener.h"

#include "core/base/error.h"
#include "core/workflows/import.h"
#include "core/workflows/model_files.h"
#include "core/workflows/project_home.h"
#include "ui/document/document.h"
#include "ui/shell/demo.h"
#include "ui/theme/text.h"

#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QStandardPaths>

namespace gw::ui {

namespace fs = std::filesystem;

Opener::Opener(QWidget* window, Jobs& jobs, Show show, fs::path scratch)
    : m_window(window), m_jobs(jobs), m_show(std::move(show)), m_scratch(std::move(scratch)) {}

void Opener::open(const Paths& files) {
    Paths projects, plain;
    for (const fs::path& file : files)
        (Project::isProject(file) ? projects : plain).push_back(file);
    if (projects.size() > 1)
        throw InputError("A window shows one project at a time. Open each of these by itself.");
    if (!projects.empty())
        return load("Open " + pathText(projects[0].filename()), projects[0], {}, plain);

    const fs::path genome = findGenomeFile(plain).value_or(plain.front());
    const fs::path home =
        projectPathFor(genome, toPath(QStandardPaths::writableLocation(QStandardPaths::HomeLocation)));
    if (!m_scratch.empty())
        return create(unusedPath(m_scratch / home.filename()), plain);
    if (!fs::exists(home) || !Project::isProject(home))
        return create(unusedPath(home), plain);
    ask(QString("There is already a project called %1, which may hold your earlier work on this genome.")
            .arg(pathText(home)),
        {{"Open that project", [=, this] { open({home}); }},
         {"Start a new one", [=, this] { create(unusedPath(home), plain); }}});
}

void Opener::add(Document& document, const Paths& files) {
    if (std::ranges::any_of(files, Project::isProject))
        return open(files);
    const std::optional<fs::path> genome = findGenomeFile(files);
    if (!genome)
        return document.importFiles(files);
    ask(QString("%1 holds sequences. Are they another genome, or more of this one?").arg(pathText(genome->filename())),
        {{"Open as another genome", [=, this] { open(files); }},
         {"Add to this project", [files, alive = QPointer(&document)] {
              if (alive)
                  alive->importFiles(files);
          }}});
}

void Opener::openDemo() {
    const fs::path data = toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "genewright";
    const fs::path project = (m_scratch.empty() ? data : m_scratch) / "Demo.gwp";
    std::error_code ignored;
    const bool isNew = !fs::exists(project, ignored);
    load("Open the demo", project, [=](const Progress& progress) { createDemo(project, progress); }, {}, isNew);
}

void Opener::load(const QString& title, const fs::path& project, std::function<void(const Progress&)> prepare,
                  const Paths& toAdd, bool isNewDemo) {
    const auto work = [=](const Progress& progress) {
        if (prepare)
            prepare(progress);
        std::shared_ptr<Project> opened = Project::open(project);
        if (opened->genome()->sequences().empty())
            throw InputError(project.string(), "the project holds no sequence; import a genome into it first");
        return opened;
    };
    m_jobs.start(title, work, [=, this](std::shared_ptr<Project> opened) {
        Document& document = m_show(std::move(opened), isNewDemo);
        if (!toAdd.empty())
            document.importFiles(toAdd);
    });
}

void Opener::create(const fs::path& project, const Paths& files) {
    Paths data, models;
    for (const fs::path& file : files)
        (kindOfModelFile(file) ? models : data).push_back(file);
    if (data.empty())
        throw InputError(files.front().string(), "open a genome or project first, and then add this file to it");
    load(
        "Import into " + pathText(project.filename()), project,
        [=](const Progress& progress) { importFiles(project, data, progress); }, models);
}

void Opener::ask(const QString& question, const std::vector<std::pair<QString, std::function<void()>>>& answers) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "Open", question, QMessageBox::Cancel, m_window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    for (const auto& [text, answer] : answers) {
        QPushButton* button = box->addButton(text, QMessageBox::AcceptRole);
        QObject::connect(button, &QPushButton::clicked, m_window, [this, answer] {
            try {
                answer();
            } catch (const std::exception& error) {
                Q_EMIT m_jobs.failed({}, qs(error.what()));
            }
        });
        if (!box->defaultButton())
            box->setDefaultButton(button);
    }
    box->open();
}

} // namespace gw::ui
