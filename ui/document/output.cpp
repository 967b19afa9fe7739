#include "ui/document/output.h"

#include "core/io/output_file.h"
#include "core/workflows/export.h"
#include "ui/document/document.h"
#include "ui/theme/save_dialog.h"
#include "ui/theme/text.h"

#include <QDir>
#include <QFileInfo>
#include <QPointer>
#include <QStandardPaths>

namespace gw::ui {

QString usualFolder(const Document& document) {
    const QString folder = QFileInfo(document.project()->path()).absolutePath();
    const bool hidden = folder.startsWith(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + '/');
    return hidden || !QFileInfo(folder).isWritable() ? QDir::homePath() : folder;
}

std::optional<std::filesystem::path> askBesideProject(const Document& document, QWidget* parent,
                                                      const SaveRequest& request) {
    return askWhereToSave(parent, request.title,
                          toPath(usualFolder(document) + '/' + QString(request.name).replace('/', '_')),
                          request.filters);
}

void writeInBackground(Document& document, const std::filesystem::path& path, FileWriter write) {
    const auto work = [path, write = std::move(write), project = document.project()](const Progress& progress) {
        OutputFile file(path, importedFiles(*project));
        const QString what = write(file.stream(), progress);
        file.commit();
        return "Wrote " + (what.isEmpty() ? what : what + " to ") + pathText(path);
    };
    document.jobs().start("Write " + pathText(path.filename()), work,
                          [alive = QPointer(&document)](const QString& news) {
                              if (alive)
                                  Q_EMIT alive->announced(news);
                          });
}

void saveInBackground(Document& document, QWidget* parent, const SaveRequest& request,
                      std::function<void(std::ostream&, const Progress&)> write) {
    if (const auto path = askBesideProject(document, parent, request))
        writeInBackground(document, *path, [write = std::move(write)](std::ostream& out, const Progress& progress) {
            write(out, progress);
            return QString();
        });
}

void saveText(Document& document, QWidget* parent, const SaveRequest& request, std::string text) {
    saveInBackground(document, parent, request,
                     [text = std::move(text)](std::ostream& out, const Progress&) { out << text; });
}

std::function<void(const QString&)> warner(Document& document) {
    return [&document](const QString& cause) { Q_EMIT document.warned(cause); };
}

void warnOf(Document& document, const Report& report) {
    constexpr int mostLines = 4;
    QStringList lines;
    for (const std::string& line : reportLines(report, 1))
        lines << qs(line);
    if (!lines.isEmpty())
        Q_EMIT document.warned(lines.mid(0, mostLines).join('\n'));
}

} // namespace gw::ui
