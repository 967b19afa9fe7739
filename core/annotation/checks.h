#pragma once

#include "core/annotation/evidence.h"

#include <span>

namespace gw {

/// In order of gravity.
enum class Grade : std::uint8_t { Pass, Note, Warning, Error };

struct Finding {
    enum class Subject : std::uint8_t { Start, Stop, InternalStop, Frame, SpliceSite, TinyExon, TinyIntron, Support };
    Subject subject = Subject::Start;
    Grade grade = Grade::Pass;
    std::string text; ///< Such as "Intron 2 is GC…AG". Exons and introns count from 1 at the 5' end.
    Interval range;   ///< Where to look.
};

/// What is right and wrong with a transcript. `junctions` are those that overlap it; without them, RNA-seq support is
/// not judged. Takes microseconds.
std::vector<Finding> checkTranscript(const Genome& genome, const Gene& gene, const Transcript& transcript,
                                     std::optional<std::span<const Junction>> junctions = {});

} // namespace gw
