#pragma once

#include "core/project/project.h"

#include <random>

namespace gw::test {

/// Applies one edit of any kind, at any place, to a curated set; it adopts from the first set. Names and notes hold
/// every awkward character.
void editAtRandom(Project& project, GeneSetId set, std::mt19937& random);

} // namespace gw::test
