#pragma once

#include "core/seq/genome.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gw {

/// Keys and values as the user's file gave them, in order, unescaped. A key with several values is repeated.
using Attributes = std::vector<std::pair<std::string, std::string>>;

/// A row beneath a transcript in the user's file, kept for the sake of its ID and attributes.
struct Part {
    std::string type; ///< "exon", "CDS", "five_prime_UTR", "polyA_site", ...
    Interval range;
    Attributes attributes;

    friend bool operator==(const Part&, const Part&) = default;
};

/// A codon that is not read by the genetic code, such as a selenocysteine.
struct Recoding {
    Interval codon; ///< From its leftmost base to its rightmost. Short where a poly-A tail completes a stop.
    char aminoAcid = 'X';

    friend bool operator==(const Recoding&, const Recoding&) = default;
};

enum class ReviewStatus : std::uint8_t { Unreviewed, Accepted, NeedsWork, Rejected };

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
    Attributes cdsAttributes; ///< Those that every CDS row has.
    std::vector<Part> parts;
    std::vector<Recoding> recodings;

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
    Interval span;                       ///< Holds every transcript.
    std::vector<Transcript> transcripts; ///< Never empty.
    Attributes attributes;
    ReviewStatus status = ReviewStatus::Unreviewed;

    /// What people call it.
    [[nodiscard]] const std::string& label() const { return name.empty() ? id : name; }
    [[nodiscard]] Locus locus() const { return {sequence, span}; }

    friend bool operator==(const Gene&, const Gene&) = default;
};

/// The first value of `key`; empty when there is none.
std::string_view attribute(const Attributes& attributes, std::string_view key);
/// Leaves `key` with this one value, in its old place. An empty value removes it.
void setAttribute(Attributes& attributes, std::string_view key, std::string_view value);

/// Whether any of its transcripts is.
bool isCoding(const Gene& gene);
/// The best among its transcripts.
std::optional<float> posterior(const Gene& gene);
/// The hull of its transcripts.
Interval transcribedSpan(const Gene& gene);
/// By sequence, then span; stable.
void sortByPosition(std::vector<Gene>& genes);

} // namespace gw
