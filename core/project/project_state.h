#pragma once

#include "core/project/project.h"
#include "core/project/stored_genome.h"
#include "core/project/tiles.h"

namespace gw {

struct Project::State {
    std::shared_ptr<Database> database;
    TileReader tiles{*database};
    std::mutex loadingGenome;
    std::shared_ptr<const StoredGenome> loadedGenome;

    std::shared_ptr<const StoredGenome> genome();
};

} // namespace gw
