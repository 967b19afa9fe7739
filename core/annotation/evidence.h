#pragma once

#include "core/annotation/gene.h"

namespace gw {

/// Anything marked on a sequence that is not a gene: a repeat, a peak, a protein match.
struct Feature {
    Interval range;
    std::optional<Strand> strand;
    std::string name;
    std::string type;
    std::optional<float> score;
    std::vector<Interval> blocks; ///< Ascending. Empty when it is all one piece.
    Attributes attributes;

    friend bool operator==(const Feature&, const Feature&) = default;
};

/// An intron that spliced reads support.
struct Junction {
    Interval range;
    std::optional<Strand> strand;
    std::int64_t reads = 0;

    friend bool operator==(const Junction&, const Junction&) = default;
};

/// Bases that share one value.
struct SignalRun {
    Interval range;
    float value = 0;

    friend bool operator==(const SignalRun&, const SignalRun&) = default;
};

/// The sum, at each base, of runs that may overlap and come in any order. Bases where it is 0 are left out.
std::vector<SignalRun> summedSignal(const std::vector<SignalRun>& runs);
/// Adds a run at the end, lengthening the last one if it has the same value and touches.
void appendRun(std::vector<SignalRun>& runs, SignalRun run);

/// What a signal does over a stretch of bases. The figures are of the bases that have a value, and 0 if none has.
struct SignalBin {
    float mean = 0;
    float minimum = 0;
    float maximum = 0;
    float covered = 0; ///< The fraction that have one. Bases without reads or features have none.
};

/// Another species' letters against each base of `range`: '-' for a deletion. Its insertions are left out.
struct AlignedRow {
    Interval range;
    int species = 0;
    std::string letters;

    friend bool operator==(const AlignedRow&, const AlignedRow&) = default;
};

enum class TrackKind : std::uint8_t {
    Features,  ///< Has features; its signal is how many overlap each base.
    Signal,    ///< Has only a signal.
    Reads,     ///< Has junctions; its signal is the coverage.
    Junctions, ///< Has junctions; its signal is how many reads skip each base.
    Alignment, ///< Has aligned rows; its signal is the fraction of the other species that agree.
};

/// One track's data on one sequence, each list by start. Runs do not overlap.
struct SequenceEvidence {
    std::vector<SignalRun> signal;
    std::vector<Feature> features;
    std::vector<Junction> junctions;
    std::vector<AlignedRow> rows;
};

} // namespace gw
