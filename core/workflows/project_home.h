#pragma once

#include <filesystem>
#include <optional>
#include <vector>

// Where the project of some plain files goes, when the user has not said.

namespace gw {

/// The first of `files` that begins as a genome does: FASTA, 2bit, GenBank or EMBL.
std::optional<std::filesystem::path> findGenomeFile(const std::vector<std::filesystem::path>& files);

/// NAME.gwp for `NAME.fa.gz`, beside it; or in `fallback` if that folder cannot be written. It may exist.
std::filesystem::path projectPathFor(const std::filesystem::path& genome, const std::filesystem::path& fallback);

/// `path` if nothing is there, or else the first free one of NAME-2.gwp, NAME-3.gwp, ...
std::filesystem::path unusedPath(const std::filesystem::path& path);

} // namespace gw
