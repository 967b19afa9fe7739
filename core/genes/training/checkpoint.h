#pragma once

#include "core/genes/training/report.h"
#include "core/genes/training/trainer.h"

#include <filesystem>

namespace gw {

/// A training run between two rounds.
struct Checkpoint {
    std::string run; ///< Differs between any two runs that would not give the same model.
    TrainingState state;
    std::vector<TrainingPoint> curve;
    std::vector<float> bestParameters; ///< At the point of the curve with the best held-out accuracy.
};

void writeCheckpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);

/// Empty where there is no file. Throws InputError for a file that is not a checkpoint.
std::optional<Checkpoint> readCheckpoint(const std::filesystem::path& path);

} // namespace gw
