#include "core/seq/sample.h"

namespace gw {

std::vector<Locus> wholeSequences(const Genome& genome) {
    std::vector<Locus> loci;
    for (SequenceId sequence = 0; sequence < std::ssize(genome.sequences()); ++sequence)
        loci.push_back(genome.whole(sequence));
    return loci;
}

Position totalLength(std::span<const Locus> loci) {
    Position bases = 0;
    for (const Locus& locus : loci)
        bases += locus.range.length();
    return bases;
}

std::vector<Locus> cutUp(std::span<const Locus> loci, Position length) {
    std::vector<Locus> pieces;
    for (const Locus& locus : loci)
        for (Position start = locus.range.start; start < locus.range.end; start += length)
            pieces.push_back({locus.sequence, Interval{start, start + length}.clippedTo(locus.range)});
    return pieces;
}

std::vector<Locus> sampleOf(const Genome& genome, Position count, Position length) {
    const double spacing = static_cast<double>(genome.totalLength()) / static_cast<double>(count * length);
    if (spacing <= 1)
        return wholeSequences(genome);

    // Each piece stands for `spacing` times its length. The first begins half a gap in, away from the telomere.
    std::vector<Locus> sample;
    auto next = static_cast<Position>((spacing - 1) / 2 * static_cast<double>(std::min(length, genome.info(0).length)));
    for (const Locus& whole : wholeSequences(genome)) {
        while (next < whole.range.end) {
            sample.push_back({whole.sequence, Interval{next, next + length}.clippedTo(whole.range)});
            next += static_cast<Position>(spacing * static_cast<double>(sample.back().range.length()));
        }
        next -= whole.range.end;
    }
    return sample;
}

} // namespace gw
