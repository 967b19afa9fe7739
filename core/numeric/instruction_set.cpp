#include "core/numeric/instruction_set.h"

#include "core/base/error.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>

namespace gw {
namespace {

std::string nameOf(std::int64_t target) {
    if (target == HWY_AVX3)
        return "avx512";
    std::string name = hwy::TargetName(target);
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return name;
}

} // namespace

std::vector<std::string> instructionSets() {
    std::vector<std::string> names;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
        names.push_back(nameOf(target));
    return names;
}

void useInstructionSet(const std::string& name) {
    hwy::DisableTargets(0);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        if (nameOf(target) == name) {
            hwy::DisableTargets(target - 1); // Faster targets have lower bits.
            return;
        }
    }
    throw InputError(fmt::format("this CPU cannot run '{}'; choose from {}", name, fmt::join(instructionSets(), ", ")));
}

} // namespace gw
