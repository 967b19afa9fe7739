#pragma once

#include "core/annotation/gene.h"
#include "core/io/read_context.h"

// The fields of a gene that files carry as attributes, in both directions.

namespace gw {

/// Files that hold this line, in a comment, were written by us: they mean exactly what they say.
constexpr std::string_view writtenByUs = "processor Genewright";

/// Carries the type of a gene or transcript in formats that have only a few.
constexpr std::string_view featureTypeKey = "feature_type";

/// One list after another, without the attributes whose value is empty.
Attributes joinAttributes(std::initializer_list<Attributes> lists);

enum class LetterCase : std::uint8_t { Any, Exact };

/// Removes every value of `key`, and returns them joined by commas.
std::string takeAttribute(Attributes& attributes, std::string_view key, LetterCase letterCase = LetterCase::Any);

/// Whether the coding sequence is partial on the left, and on the right, of the forward strand.
std::pair<bool, bool> openEnds(const Transcript& transcript, Strand strand);
void markOpenEnds(Transcript& transcript, Strand strand, bool left, bool right);

/// transl_table and transl_except.
Attributes translationAttributes(const Transcript& transcript, Strand strand);
void takeTranslationAttributes(Attributes& attributes, Transcript& transcript, ReadLog& log, std::int64_t line);

/// partial, start_range and end_range, as NCBI puts them on CDS rows.
Attributes partialAttributes(const Transcript& transcript, Strand strand);
void takePartialAttributes(Attributes& attributes, Transcript& transcript, Strand strand);

/// The gene's own attributes, and its review_status.
Attributes attributesWithStatus(const Gene& gene);
void takeStatusAttribute(Gene& gene);

} // namespace gw
