#include "core/io/fasta.h"

#include "core/io/sequence_builder.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <fstream>

namespace gw {
namespace {

/// Gaps are often upper case even so.
bool isAllMasked(const MemoryGenome& genome) {
    for (SequenceId id = 0; id < std::ssize(genome.sequences()); ++id) {
        const Interval whole = genome.whole(id).range;
        for (Interval part{0, PackedChunk::capacity}; part.overlaps(whole); part = part.shifted(part.length()))
            if (genome.letters({id, part.clippedTo(whole)}).find_first_of("ACGT") != std::string::npos)
                return false;
    }
    return true;
}

/// We need no index, but a stale one makes other programs return the wrong bases without a word.
void checkIndex(const MemoryGenome& genome, Position firstLineLength, ReadLog& log) {
    std::ifstream index(log.file() + ".fai");
    SequenceId id = 0;
    bool agrees = true;
    std::vector<std::string_view> fields;
    for (std::string line; agrees && std::getline(index, line); ++id) {
        splitFields(line, 5, 5, fields);
        agrees = fields.size() >= 5 && genome.find(fields[0]) == id &&
                 parseInteger(fields[1]) == genome.info(id).length &&
                 (id > 0 || parseInteger(fields[3]) == firstLineLength);
    }
    if (index.is_open() && (!agrees || id != std::ssize(genome.sequences())))
        log.warn(0, "stale index",
                 fmt::format("the index {}.fai does not match this file and was ignored", log.file()));
}

} // namespace

MemoryGenome readFasta(InputFile& file, ReadLog log) {
    MemoryGenome genome;
    SequenceBuilder builder(genome, log);
    const auto readHeader = [&](std::string_view piece) {
        std::string_view header = file.wholeLine(piece).substr(1);
        const std::string_view name = takeWord(header);
        builder.begin(name, trimmed(header), file.lineNumber());
    };

    bool begun = false;
    Position firstLineLength = 0;
    std::int64_t firstLine = 0;
    while (const auto piece = file.nextPiece()) {
        const std::string_view text = piece->substr(std::ranges::find_if_not(*piece, isBlank) - piece->begin());
        if (text.starts_with('>')) {
            readHeader(text);
            begun = true;
        } else if (text.empty() || text.front() == ';' || text.front() == '#') {
            file.wholeLine(text);
        } else if (!begun) {
            log.warnOfTitle(file.lineNumber(), file.wholeLine(text));
        } else {
            const std::string_view header = builder.append(text, file.lineNumber());
            if (firstLine == 0 || firstLine == file.lineNumber()) {
                firstLine = file.lineNumber();
                firstLineLength = builder.length();
            }
            if (!header.empty()) {
                log.warn(file.lineNumber(), "joined lines", "a header follows bases on the same line");
                readHeader(header);
            }
        }
    }
    builder.end();
    if (genome.sequences().empty())
        log.fail(0, "there are no bases in the FASTA records");
    if (isAllMasked(genome)) {
        genome.unmask();
        log.warn(0, "all lower case", "all bases are lower case, so case is not being treated as repeat masking");
    }
    checkIndex(genome, firstLineLength, log);
    return genome;
}

} // namespace gw
