#include "ui/document/adding.h"

#include "core/workflows/model_files.h"
#include "ui/document/document.h"
#include "ui/document/output.h"
#include "ui/theme/text.h"

namespace gw::ui {

void addModelFile(Document& document, const std::filesystem::path& file, ModelFile kind,
                  std::function<void(const QString&)> afterwards) {
    static constexpr std::array places{"the matrices under Motifs", "the library under Profiles", "the Model box",
                                       "the tracks, and the Splice lab's Score page"};
    const auto added = std::make_shared<std::pair<std::string, Report>>();
    document.modify(
        "Add " + pathText(file.filename()),
        [=](Project& project, const Progress& progress) {
            added->first = storeModelFile(project, file, kind, added->second, progress);
        },
        [=, &document] {
            Q_EMIT document.announced(
                QString("Added “%1” to %2").arg(qs(added->first), places[static_cast<int>(kind)]));
            warnOf(document, added->second);
            if (afterwards)
                afterwards(qs(added->first));
        });
}

} // namespace gw::ui
