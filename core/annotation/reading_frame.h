#pragma once

#include "core/annotation/gene.h"

namespace gw {

/// Makes the transcript code from `offset` in its spliced exons, in its phase, to the first stop. Where there is none
/// it codes to its end, and this returns false.
bool codeToFirstStop(const Genome& genome, const Gene& gene, Transcript& transcript, Position offset);

/// Makes it code over its longest stretch from an ATG to a stop or to its end. False, with nothing changed, if there
/// is no ATG.
bool codeLongestOrf(const Genome& genome, const Gene& gene, Transcript& transcript);

} // namespace gw
