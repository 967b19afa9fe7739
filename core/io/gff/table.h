#pragma once

#include "core/annotation/gene.h"
#include "core/io/input_file.h"
#include "core/io/read_context.h"

#include <deque>
#include <memory_resource>

namespace gw::gff {

/// What a row's type means to us. Those from Exon on are the parts of a transcript.
enum class Kind : std::uint8_t { Gene, Transcript, Other, Intron, Exon, Cds, Utr, StartCodon, StopCodon };

/// How column 9 is written: key=value, key "value", or a name alone.
enum class Syntax : std::uint8_t { Gff3, Gtf, Bare };

/// A row of GFF3, GTF or GFF2. Its views point into its Table.
struct Row {
    std::string_view sequenceName, source, type, attributes;
    std::string_view id;      ///< Decoded.
    std::string_view parents; ///< As written: in GFF3, escaped and separated by commas.
    std::string_view geneId;  ///< GTF's.
    Interval range;
    std::int64_t line = 0;
    std::optional<float> score;
    SequenceId sequence = -1; ///< Set when the rows are put on a genome; negative where it lacks the sequence.
    std::optional<Strand> strand;
    std::optional<std::uint8_t> phase;
    Kind kind = Kind::Other;
    Syntax syntax = Syntax::Gff3;
    bool implied = false; ///< Not in the file, but named by its children.

    [[nodiscard]] bool isPart() const { return kind >= Kind::Exon; }
};

/// The rows of a file, up to any FASTA section.
class Table {
public:
    Table(InputFile& file, ReadLog log);

    /// A copy that lives as long as the table.
    std::string_view keep(std::string_view text);
    /// Undoes GFF3's escapes.
    std::string_view decoded(std::string_view text);

    std::deque<Row> rows;
    bool writtenByUs = false;
    bool fastaFollows = false;

private:
    std::pmr::monotonic_buffer_resource m_text;
};

} // namespace gw::gff
