#include "core/workflows/model_files.h"

#include "core/base/error.h"
#include "core/genes/model_file.h"
#include "core/io/input_file.h"
#include "core/motif/matrix_file.h"
#include "core/splice/model_file.h"
#include "core/workflows/motif/library.h"
#include "core/workflows/profile/libraries.h"
#include "core/workflows/project_models.h"
#include "core/workflows/splice/stored_models.h"

namespace gw {

std::optional<ModelFile> kindOfModelFile(const std::filesystem::path& file) try {
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored) ? detectModelFile(InputFile(file, {}).head()) : std::nullopt;
} catch (const InputError&) {
    return {};
}

std::string storeModelFile(Project& project, const std::filesystem::path& file, ModelFile kind, Report& report,
                           const Progress& progress) {
    switch (kind) {
    case ModelFile::GeneModel:
        return storeModel(project, readModel(file));
    case ModelFile::SpliceModel:
        return splice::storeSpliceModel(project, splice::readSpliceModel(file), {}, file.stem().string());
    case ModelFile::Matrices:
        motif::addToLibrary(project, motif::readMatrices(file, report));
        break;
    case ModelFile::Profiles:
        profile::addLibraryFile(project, file, report, progress);
    }
    return file.filename().string();
}

} // namespace gw
