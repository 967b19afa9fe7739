#pragma once

#include "core/io/document.h"

namespace gw::test {

struct Reading {
    MemoryGenome sequences;
    Annotation annotation;
    std::string warnings; ///< One on each line.
};

/// Reads a file against its own sequences, or else against the sample genome.
Reading readFile(const std::filesystem::path& path);
Reading readText(std::string_view text, std::string_view name = "input");

/// Each as "ID+ [ID exons / CDS] ...".
std::string outline(const std::vector<Gene>& genes);

} // namespace gw::test
