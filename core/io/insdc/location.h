#pragma once

#include "core/annotation/gene.h"

#include <span>

namespace gw {

/// A location as GenBank and EMBL write it, such as complement(join(<1..20,45..90)).
struct InsdcLocation {
    std::vector<Interval> pieces; ///< From 5' to 3'.
    std::optional<Strand> strand; ///< Nothing when the pieces lie on both.
    bool openLeft = false;
    bool openRight = false;
    bool remote = false; ///< Some pieces lie in other records, and are left out.
};

/// Nothing when the text is not a location. `ownName` may stand before the pieces of this record.
std::optional<InsdcLocation> parseInsdcLocation(std::string_view text, std::string_view ownName = {});
/// `pieces` ascend.
std::string formatInsdcLocation(std::span<const Interval> pieces, Strand strand, bool openLeft = false,
                                bool openRight = false);

/// One or more values of transl_except, such as (pos:353..355,aa:Sec). Nothing when one is malformed.
std::optional<std::vector<Recoding>> parseRecodings(std::string_view text);
std::string formatRecoding(const Recoding& recoding, const Transcript& transcript, Strand strand);

} // namespace gw
