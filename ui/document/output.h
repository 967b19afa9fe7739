#pragma once

#include "core/base/progress.h"
#include "core/io/report.h"

#include <QStringList>

#include <filesystem>
#include <functional>
#include <iosfwd>

class QWidget;

// What leaves a document: files, and words for the user.

namespace gw::ui {

class Document;

/// The project's; or else, for the demo and where that cannot be written, the user's home.
QString usualFolder(const Document& document);

struct SaveRequest {
    QString title;
    QString name;        ///< Suggested, without a suffix, in the usual folder.
    QStringList filters; ///< Each is "Title (*.suffix)".
};

std::optional<std::filesystem::path> askBesideProject(const Document& document, QWidget* parent,
                                                      const SaveRequest& request);

/// Runs in the background, and owns all that it reads. It may return what it wrote, such as "12 genes".
using FileWriter = std::function<QString(std::ostream&, const Progress&)>;

/// As a listed job. The file appears whole or not at all, and never replaces one that was imported.
void writeInBackground(Document& document, const std::filesystem::path& path, FileWriter write);
/// Asks where first.
void saveInBackground(Document& document, QWidget* parent, const SaveRequest& request,
                      std::function<void(std::ostream&, const Progress&)> write);
void saveText(Document& document, QWidget* parent, const SaveRequest& request, std::string text);

/// Passes a cause on to the document's `warned`: for plots, which know no document.
std::function<void(const QString&)> warner(Document& document);
/// Shows what a reader repaired or skipped.
void warnOf(Document& document, const Report& report);

} // namespace gw::ui
