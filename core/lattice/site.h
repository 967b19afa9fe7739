#pragma once

#include <cstdint>

namespace gw {

/// The four ways in which a coding exon begins or ends. A site's position is always the cut at the exon's edge:
/// before the ATG, after the stop codon, before the GT, after the AG.
enum class SiteKind : std::uint8_t { Start, Stop, Donor, Acceptor };

} // namespace gw
