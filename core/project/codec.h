#pragma once

#include "core/project/connection.h"
#include "core/project/records.h"

// The bytes of the blobs in a project; docs/project-file.md lays them out. Each ends in a checksum, and a blob that
// fails it makes `connection` report damage.

namespace gw {

/// A stretch of a signal at a zoom level.
struct SignalSummary {
    Interval range;
    float mean = 0;
    float minimum = 0;
    float maximum = 0;
    std::int64_t covered = 0; ///< Bases that have a value.
};

std::string sealed(std::string bytes);
std::string_view unsealed(std::string_view blob, const Connection& connection);

/// For Gene; and for vectors of GeneChange, std::string and the items of tiles, which are also compressed.
template <class T>
std::string encode(const T& value);
template <class T>
T decode(std::string_view blob, const Connection& connection);

} // namespace gw
