#pragma once

#include "core/project/project.h"
#include "ui/document/jobs.h"

class QWidget;

namespace gw::ui {

class Document;

using Paths = std::vector<std::filesystem::path>;

/// Turns what the user names or drops into an open project. Plain files go into a project file at once, so later work
/// is never unsaved, and no file is ever replaced.
class Opener {
public:
    /// `show` puts a project in the window and returns its document. `isNewDemo` is set for the demo's first showing.
    using Show = std::function<Document&(std::shared_ptr<Project> project, bool isNewDemo)>;

    /// With a `scratch` folder, new projects go there and nothing is asked.
    Opener(QWidget* window, Jobs& jobs, Show show, std::filesystem::path scratch);

    /// A project, with any other files to add to it; or plain files, for a new project beside the genome.
    void open(const Paths& files);
    /// Adds plain files to `document`, unless they hold another genome and the user wants a project of its own.
    void add(Document& document, const Paths& files);
    /// The user's own copy of the demo, made the first time.
    void openDemo();

private:
    /// `prepare` runs first, in the background.
    void load(const QString& title, const std::filesystem::path& project, std::function<void(const Progress&)> prepare,
              const Paths& toAdd = {}, bool isNewDemo = false);
    void create(const std::filesystem::path& project, const Paths& files);
    /// Returns at once. The first answer is the default.
    void ask(const QString& question, const std::vector<std::pair<QString, std::function<void()>>>& answers);

    QWidget* m_window;
    Jobs& m_jobs;
    Show m_show;
    std::filesystem::path m_scratch;
};

} // namespace gw::ui
