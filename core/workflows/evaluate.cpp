#include "core/workflows/evaluate.h"

#include "core/base/error.h"
#include "core/workflows/inputs.h"

#include <fmt/core.h>

namespace gw {

Assessment evaluateFiles(const std::filesystem::path& reference, const std::filesystem::path& prediction,
                         Report& report) {
    std::vector<std::string> names;
    const std::vector<Gene> known = readGenes(reference, names, report);
    const std::ptrdiff_t knownNames = std::ssize(names);
    const std::vector<Gene> predicted = readGenes(prediction, names, report);
    const Assessment assessment = assessGenes(known, predicted);
    if (assessment.accuracy.gene.reference == 0)
        throw InputError(reference.string(), "it holds no coding genes to judge by");
    if (!predicted.empty() && predicted.front().sequence >= knownNames)
        throw InputError(prediction.string(),
                         fmt::format("its sequences, such as '{}', have other names than the reference's, such as '{}'",
                                     names[predicted.front().sequence], names.front()));
    return assessment;
}

} // namespace gw
