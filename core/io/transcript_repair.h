#pragma once

#include "core/io/draft.h"

namespace gw {

/// Settles a transcript's exons, stop codon, phase and partial ends, and logs each repair. Only the sequence, strand
/// and ID of `gene` are used.
Transcript repairTranscript(DraftTranscript draft, const Gene& gene, DraftRules rules, const ReadContext& context,
                            ReadLog& log);

} // namespace gw
