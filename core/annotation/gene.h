#pragma once

#include "core/seq/genome.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gw {

/// Keys and values as the user's file gave them, in order, unescaped. A key with several values is repeated.
using Attributes = std::vector<std::pair<std::string, std::string>>;

struct Transcript {
    std::string id;
    std::string name;
    std::string type = "mRNA";
    std::vector<Interval> exons; ///< Ascending on the forward strand, UTRs included. Never empty.
    std::vector<Interval> cds;   ///< Ascending, stop codon included. Empty when non-coding.
    int phase = 0;               ///< Bases before the first whole codon, as in GFF3's column 8.
    bool lacksStart = false;     ///< The coding sequence is partial at its 5' end.
    bool lacksStop = false;
    int geneticCode = 1;
    std::optional<float> posterior;   ///< Of exactly this coding sequence, when predicted.
    std::vector<float> cdsPosteriors; ///< One for each of `cds`, or none.
    Attributes attributes;

    [[nodiscard]] Interval span() const { return {exons.front().start, exons.back().end}; }

    friend bool operator==(const Transcript&, const Transcript&) = default;
};

struct Gene {
    std::string id;
    std::string name;
    std::string type = "gene";
    std::string source;
    SequenceId sequence = 0;
    Strand strand = Strand::Plus;
    Interval span; ///< Holds every transcript.
    std::vector<Transcript> transcripts;
    Attributes attributes;

    friend bool operator==(const Gene&, const Gene&) = default;
};

} // namespace gw
