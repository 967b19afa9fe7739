#pragma once

#include "core/annotation/gene.h"

#include <ostream>
#include <span>

// Each writer takes genes in order of sequence, with distinct IDs.

namespace gw {

/// As column 1 of GFF3 and GTF has it.
std::string gffSequenceName(std::string_view name);

/// Posteriors go in the score column of mRNA and CDS rows. Partial ends are marked as NCBI marks them.
void writeGff3(std::ostream& out, const Genome& genome, std::span<const Gene> genes);
/// GTF 2.2: the stop codon lies outside the CDS.
void writeGtf(std::ostream& out, const Genome& genome, std::span<const Gene> genes);
void writeBed12(std::ostream& out, const Genome& genome, std::span<const Gene> genes);
/// A record for every sequence, with its bases.
void writeGenBank(std::ostream& out, const Genome& genome, std::span<const Gene> genes);
/// NCBI's five-column feature table.
void writeFeatureTable(std::ostream& out, const Genome& genome, std::span<const Gene> genes);
/// FASTA, from the first whole codon to the end of the stop codon.
void writeCodingSequences(std::ostream& out, const Genome& genome, std::span<const Gene> genes);
void writeProteins(std::ostream& out, const Genome& genome, std::span<const Gene> genes);

} // namespace gw
