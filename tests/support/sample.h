#pragma once

#include "core/annotation/gene.h"

#include <filesystem>
#include <memory>
#include <span>

// The small genome of tests/data/dialects: gA and gB (two isoforms, minus) on chr1; gC and gD (minus) on chr2.

namespace gw::test {

/// Such as "base/genome.fa".
std::filesystem::path dialectPath(const std::filesystem::path& relative);
const Genome& sampleGenome();
const std::vector<Gene>& sampleGenes();

/// Without their final stops; sorted.
std::vector<std::string> sampleProteins();
std::vector<std::string> proteinsOf(const Genome& genome, std::span<const Gene> genes);

/// Such as "1-90,121-300", as people count.
std::string spell(std::span<const Interval> pieces);

} // namespace gw::test
