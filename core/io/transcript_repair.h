#pragma once

#include "core/io/draft.h"

namespace gw {

/// Settles a transcript's exons, stop codon, phase and partial ends, and logs each repair. The transcripts
/// of `gene` are not used.
Transcript repairTranscript(DraftTranscript draft, const Gene& gene, DraftRules rules, const ReadContext& context,
                            ReadLog& log);

} // namespace gw
