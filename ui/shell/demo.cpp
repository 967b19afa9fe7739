#include "ui/shell/demo.h"

#include "core/base/error.h"
#include "core/workflows/import.h"
#include "ui/theme/text.h"

#include <QFile>
#include <QTemporaryDir>

namespace gw::ui {

void createDemo(const std::filesystem::path& project, const Progress& progress) {
    const QTemporaryDir folder;
    std::vector<std::filesystem::path> files;
    for (const QString name : {"chr16.fa.gz", "RefSeq.gtf.gz", "RNA-seq-introns.gff.gz", "RNA-seq-coverage.bedgraph.gz",
                               "Vertebrates.maf.gz"}) {
        if (!folder.isValid() || !QFile::copy(":/demo/" + name, folder.filePath(name)))
            throw InputError("cannot unpack the demo into the folder for temporary files");
        files.push_back(toPath(folder.filePath(name)));
    }
    std::filesystem::create_directories(project.parent_path());
    importFiles(project, files, progress);
}

} // namespace gw::ui
