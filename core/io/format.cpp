#include "core/io/format.h"

#include "core/base/error.h"
#include "core/io/bigwig.h"
#include "core/io/byte_reader.h"
#include "core/io/psl.h"
#include "core/io/text.h"
#include "core/io/twobit.h"

#include <fmt/core.h>

namespace gw {
namespace {

constexpr std::pair<std::string_view, std::string_view> otherKinds[] = {
    {"BZh", "compressed with bzip2; unpack it, or use gzip"},
    {"\xFD"
     "7zXZ",
     "compressed with xz; unpack it, or use gzip"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it, or use gzip"},
    {"\x1F\x8B", "gzipped twice, or cut short; unpack it"},
    {"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as text"},
    {"\xFF\xFE", "UTF-16 text; save it as UTF-8"},
    {"\xFE\xFF", "UTF-16 text; save it as UTF-8"},
    {"\xEB\xF2\x89\x87", "bigBed; convert it with bigBedToBed"},
    {">>>>", "a GCG database; convert it to FASTA, GenBank or EMBL"},
    {"##fileformat=VCF", "VCF, and variants are not supported"},
    {"<", "a web page or XML; did the download fail?"},
};

/// In the order of ModelFile.
constexpr std::string_view modelUses[] = {
    "motif matrices; give it to `genewright motif scan`", "protein profiles; give it to `genewright profile search`",
    "a gene model; give it to `genewright predict --model`", "a splice model; give it to `genewright splice score`"};

bool areIntegers(const std::vector<std::string_view>& fields, std::size_t from, std::size_t to) {
    return fields.size() >= to && std::all_of(&fields[from], fields.data() + to, parseInteger);
}

std::optional<Format> formatOfRow(std::string_view line) {
    std::vector<std::string_view> fields;
    splitFields(line, 8, 9, fields);
    if (fields.size() >= 8 && areIntegers(fields, 3, 5) && !parseInteger(fields[2]))
        return Format::Gff;
    splitFields(line, 3, 99, fields);
    if (isPslRow(fields))
        return Format::Psl;
    if (!areIntegers(fields, 1, 3))
        return std::nullopt;
    if (fields.size() == 9 && areIntegers(fields, 3, 9))
        return Format::StarJunctions;
    return fields.size() == 4 && parseFloat(fields[3]) ? Format::BedGraph : Format::Bed;
}

std::optional<Format> formatOfLine(std::string_view line) {
    std::string_view rest = line;
    const std::string_view word = takeWord(rest);
    if (line.starts_with('>'))
        return Format::Fasta;
    if (const auto format = isComment(line) ? std::nullopt : formatOfRow(line))
        return format;
    if (startsIgnoringCase(line, "##gff-version") || startsIgnoringCase(line, "#gtf-version"))
        return Format::Gff;
    if (isOneOf(word, {"##maf"}) || (isOneOf(word, {"a"}) && (rest.empty() || rest.find('=') != rest.npos)))
        return Format::Maf;
    if (isOneOf(word, {"fixedStep", "variableStep"}))
        return Format::Wig;
    if (word == "LOCUS" || (word == "ID" && line.substr(2).starts_with("  ")))
        return Format::FlatFile;
    if (isOneOf(word, {"@HD", "@SQ"}) && line.find('\t') == 3)
        return Format::Reads;
    return std::nullopt;
}

std::string_view withoutByteOrderMark(std::string_view head) {
    return head.substr(head.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Trimmed.
std::string_view takeLine(std::string_view& head) {
    const std::size_t end = std::min(head.find_first_of("\r\n"), head.size());
    const std::string_view line = trimmed(head.substr(0, end));
    head.remove_prefix(std::min(end + 1, head.size()));
    return line;
}

/// Such as "A [ 4 19 0 ]".
bool isJasparRow(std::string_view line) {
    return line.find_first_not_of("0123456789.[]|: \t", 1) == line.npos && std::ranges::any_of(line, isDigit);
}

bool isTransfacHeading(std::string_view line) {
    return isOneOf(takeWord(line), {"P0", "PO"}) && isOneOf(takeWord(line), {"A"});
}

} // namespace

std::optional<ModelFile> detectModelFile(std::string_view head) {
    constexpr std::size_t headingBytes = 4096;
    std::vector<std::string_view> lines;
    for (head = withoutByteOrderMark(head).substr(0, headingBytes); !head.empty();)
        if (const std::string_view line = takeLine(head); !line.empty())
            lines.push_back(line);
    if (lines.size() < 2)
        return {};
    if (lines[0].starts_with("Genewright model "))
        return ModelFile::GeneModel;
    if (lines[0].starts_with("Genewright splice model "))
        return ModelFile::SpliceModel;
    if (lines[0].starts_with("HMMER"))
        return ModelFile::Profiles;
    const auto beginsMeme = [](std::string_view line) { return startsIgnoringCase(line, "MEME version"); };
    if ((lines[0].starts_with('>') && isJasparRow(lines[1])) || std::ranges::any_of(lines, beginsMeme) ||
        std::ranges::any_of(lines, isTransfacHeading))
        return ModelFile::Matrices;
    return {};
}

Format detectFormat(std::string_view head, const std::string& name) {
    if (ByteReader::hasMagic(head, twoBitMagic))
        return Format::TwoBit;
    if (ByteReader::hasMagic(head, bigWigMagic))
        return Format::BigWig;
    if (head.starts_with("BAM\1") || (head.starts_with("CRAM") && head.size() > 4 && head[4] < ' '))
        return Format::Reads;
    for (const auto& [magic, kind] : otherKinds)
        if (head.starts_with(magic))
            throw InputError(name, fmt::format("this file is {}", kind));
    if (const std::optional<ModelFile> kind = detectModelFile(head))
        throw InputError(name, fmt::format("this file holds {}, or drop it on an open project's window",
                                           modelUses[static_cast<int>(*kind)]));
    if (head.find('\0') != head.npos)
        throw InputError(name, "this is a binary file, of no format that Genewright reads");

    constexpr int mostTitleLines = 12;
    std::string_view firstUnknown;
    head = withoutByteOrderMark(head);
    for (int unknown = 0; !head.empty() && unknown < mostTitleLines;) {
        const std::string_view line = takeLine(head);
        if (const auto format = formatOfLine(line)) {
            const std::string lower = lowerCase(name);
            const bool namedBed = lower.ends_with(".bed") || lower.ends_with(".bed.gz");
            return format == Format::BedGraph && namedBed ? Format::Bed : *format;
        }
        if (!isComment(line) && unknown++ == 0)
            firstUnknown = line;
    }
    if (firstUnknown.empty())
        throw InputError(name, "the file is empty, or holds only comments");
    if (firstUnknown.starts_with('@'))
        throw InputError(name, "this looks like FASTQ; align the reads, and import the BAM file");
    throw InputError(name,
                     fmt::format("the format is not recognised from {}; Genewright reads FASTA, 2bit, GFF, GTF, "
                                 "BED, GenBank, EMBL, bedGraph, WIG, bigWig, BAM, CRAM, PSL and MAF, and tables must "
                                 "be separated by tabs or spaces",
                                 excerpt(firstUnknown)));
}

} // namespace gw
