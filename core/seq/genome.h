#pragma once

#include "core/seq/interval.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gw {

/// The index of a sequence in its genome.
using SequenceId = std::int32_t;

struct SequenceInfo {
    std::string name;
    std::string description;
    Position length = 0;
};

struct Locus {
    SequenceId sequence = 0;
    Interval range;

    friend auto operator<=>(const Locus&, const Locus&) = default;
};

/// Read-only sequences, in memory or in a project. Any thread may call any function.
class Genome {
public:
    virtual ~Genome() = default;

    [[nodiscard]] virtual std::span<const SequenceInfo> sequences() const = 0;
    [[nodiscard]] virtual std::optional<SequenceId> find(std::string_view name) const = 0;

    /// IUPAC letters of the forward strand, repeats in lower case. The locus lies inside its sequence.
    [[nodiscard]] virtual std::string letters(Locus locus) const = 0;

    [[nodiscard]] const SequenceInfo& info(SequenceId sequence) const { return sequences()[sequence]; }
    [[nodiscard]] Locus whole(SequenceId sequence) const { return {sequence, {0, info(sequence).length}}; }
    [[nodiscard]] Position totalLength() const {
        Position total = 0;
        for (const SequenceInfo& sequence : sequences())
            total += sequence.length;
        return total;
    }
};

} // namespace gw
