#include "core/workflows/project_home.h"

#include "core/base/error.h"
#include "core/io/format.h"
#include "core/io/input_file.h"
#include "core/io/system_files.h"

#include <fmt/core.h>

namespace gw {

namespace fs = std::filesystem;

std::optional<fs::path> findGenomeFile(const std::vector<fs::path>& files) {
    for (const fs::path& path : files) {
        if (std::error_code ignored; !fs::is_regular_file(path, ignored))
            continue; // A pipe can be read only once.
        try {
            const InputFile file(path, {});
            const Format format = detectFormat(file.head(), file.name());
            if (format == Format::Fasta || format == Format::TwoBit || format == Format::FlatFile)
                return path;
        } catch (const InputError&) {
            // The import will say what is wrong with it.
        }
    }
    return {};
}

fs::path projectPathFor(const fs::path& genome, const fs::path& fallback) {
    const fs::path folder = fs::absolute(genome).parent_path();
    const fs::path name = (genome.extension() == ".gz" || genome.extension() == ".bgz" ? genome.stem() : genome).stem();
    return (canWrite(folder) ? folder : fallback) / (name.string() + ".gwp");
}

fs::path unusedPath(const fs::path& path) {
    fs::path candidate = path;
    for (int number = 2; fs::exists(fs::symlink_status(candidate)); ++number)
        candidate.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
    return candidate;
}

} // namespace gw
