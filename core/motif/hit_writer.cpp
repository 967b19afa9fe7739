#include "core/motif/hit_writer.h"

#include "core/base/version.h"
#include "core/io/gene_writers.h"
#include "core/io/locus_text.h"
#include "core/io/text.h"
#include "core/seq/alphabet.h"

#include <fmt/compile.h>

#include <bit>
#include <charconv>
#include <ostream>

namespace gw::motif {
namespace {

constexpr std::string_view gffReserved = ";=&,";

/// Room that is known to be large enough.
class Text {
public:
    explicit Text(char* start) : m_end(start) {}

    Text& operator<<(char letter) {
        *m_end++ = letter;
        return *this;
    }
    Text& operator<<(std::string_view text) {
        m_end = std::copy(text.begin(), text.end(), m_end);
        return *this;
    }
    Text& operator<<(Position number) {
        m_end = fmt::format_to(m_end, FMT_COMPILE("{}"), number);
        return *this;
    }
    [[nodiscard]] char* end() const { return m_end; }

private:
    char* m_end;
};

/// Formatting a real number takes longer than finding a hit, and few differ.
class NumberCache {
public:
    template <class Format>
    std::string_view text(double number, Format format) {
        Entry& entry = m_entries[std::bit_cast<std::uint64_t>(number) * 0x9e3779b97f4a7c15 >> (64 - bits)];
        if (entry.size == 0 || entry.number != number) {
            entry.number = number;
            entry.size = static_cast<std::uint8_t>(format(entry.text.data()) - entry.text.data());
        }
        return {entry.text.data(), entry.size};
    }

private:
    static constexpr int bits = 13;
    struct Entry {
        double number = 0;
        std::array<char, 15> text{};
        std::uint8_t size = 0;
    };
    std::vector<Entry> m_entries{std::size_t{1} << bits};
};

class HitFormatter {
public:
    HitFormatter(HitFormat format, const Scanner& scanner, const Genome& genome, const Regions& regions)
        : m_format(format), m_scanner(scanner), m_genome(genome), m_regions(regions) {
        for (const Matrix& matrix : scanner.matrices()) {
            m_names.push_back({cell(matrix.id), cell(matrix.label())});
            m_longest = std::max(m_longest, m_names.back().id.size() + m_names.back().label.size());
        }
    }

    [[nodiscard]] std::string heading() const {
        const ScanSettings& settings = m_scanner.settings();
        const std::string comments = fmt::format(
            "# genewright {} motif scan: {}; pseudo-weight {} shared {}\n# background: {}\n", programVersion(),
            describe(settings.cutoff), settings.scoring.pseudoWeight,
            settings.scoring.equalShares ? "equally" : "by the background", oneLine(describe(settings.background)));
        const std::string gene = m_regions.genes.empty() ? "\n" : "\tgene\n";
        if (m_format == HitFormat::Gff3)
            return "##gff-version 3\n" + comments;
        return comments + (m_format == HitFormat::Bed ? "#" : "") +
               "sequence\tstart\tend\tmatrix\tweight\tstrand\tp_value\tname" +
               (m_format == HitFormat::Tsv ? "\tsite" : "") + gene;
    }

    [[nodiscard]] std::string lines(std::span<const Hit> hits) const {
        std::string text;
        std::size_t used = 0;
        for (auto hit = hits.begin(); hit != hits.end();) {
            const std::uint32_t region = hit->region;
            const auto last = std::partition_point(hit, hits.end(), [&](const Hit& at) { return at.region == region; });
            const Context context = contextOf(region, {hit->start, (last - 1)->start + widestMatrix});
            const std::size_t longest = context.sequence.size() + context.gene.size() + m_longest + widestMatrix + 160;
            for (; hit != last; ++hit) {
                if (text.size() < used + longest)
                    text.resize(2 * used + longest + 48 * (hits.end() - hit));
                used = append(Text(&text[used]), *hit, context) - text.data();
            }
        }
        text.resize(used);
        return text;
    }

private:
    struct Names {
        std::string id, label;
    };
    /// What the hits of one region share.
    struct Context {
        std::string sequence, gene, letters;
        Position origin = 0;
    };

    [[nodiscard]] std::string cell(std::string_view text) const {
        return m_format == HitFormat::Gff3 ? percentEncoded(text, gffReserved)
                                           : tableCell(m_format == HitFormat::Bed ? oneWord(text) : text);
    }

    /// As in exported genes, so that other programs take it for the same sequence.
    [[nodiscard]] std::string sequenceCell(const std::string& name) const {
        if (m_format == HitFormat::Gff3)
            return gffSequenceName(name);
        return m_format == HitFormat::Bed ? name : tableCell(name);
    }

    [[nodiscard]] Context contextOf(std::uint32_t region, Interval covered) const {
        const auto& [sequence, range] = m_regions.loci[region];
        Context context{sequenceCell(m_genome.info(sequence).name), {}, {}, covered.start};
        if (!m_regions.genes.empty())
            context.gene = (m_format == HitFormat::Gff3 ? ";gene=" : "\t") + cell(m_regions.genes[region]);
        if (m_format != HitFormat::Bed)
            context.letters = m_genome.letters({sequence, covered.clippedTo(range)});
        return context;
    }

    [[nodiscard]] char* append(Text line, const Hit& hit, const Context& context) const {
        thread_local std::array<NumberCache, 3> weights;
        thread_local NumberCache pValues;
        const Scoring& scoring = m_scanner.settings().scoring;
        const double rounded = scoring.weight(scoring.level(hit.weight));
        const std::string_view weight = weights[scoring.decimals].text(
            rounded, [&](char* to) { return fmt::format_to(to, "{:.{}f}", rounded, scoring.decimals); });
        const std::string_view pValue = pValues.text(hit.pValue, [&](char* to) {
            return std::to_chars(to, to + 15, hit.pValue, std::chars_format::scientific, 2).ptr;
        });
        const auto [start, end] = m_scanner.range(hit);
        const auto& [id, label] = m_names[hit.matrix];
        const auto site = [&, start = start, end = end] {
            const std::string letters = context.letters.substr(start - context.origin, end - start);
            return hit.strand == Strand::Plus ? letters : gw::reverseComplement(letters);
        };
        line << context.sequence << '\t';
        if (m_format == HitFormat::Gff3) {
            line << "genewright\tsequence_motif\t" << start + 1 << '\t' << end << '\t' << weight << '\t'
                 << strandSign(hit.strand) << "\t.\tName=" << label << ";matrix=" << id << ";p_value=" << pValue
                 << ";site=" << site();
        } else {
            line << start + (m_format == HitFormat::Tsv) << '\t' << end << '\t' << id << '\t' << weight << '\t'
                 << strandSign(hit.strand) << '\t' << pValue << '\t' << label;
            if (m_format == HitFormat::Tsv)
                line << '\t' << site();
        }
        return (line << context.gene << '\n').end();
    }

    HitFormat m_format;
    const Scanner& m_scanner;
    const Genome& m_genome;
    const Regions& m_regions;
    std::vector<Names> m_names;
    std::size_t m_longest = 0;
};

} // namespace

HitFormat hitFormatOf(const std::filesystem::path& path) {
    const std::string suffix = path.extension().string();
    return isOneOf(suffix, {".tsv"})            ? HitFormat::Tsv
           : isOneOf(suffix, {".gff3", ".gff"}) ? HitFormat::Gff3
                                                : HitFormat::Bed;
}

std::int64_t writeHits(std::ostream& out, HitFormat format, const Scanner& scanner, const Genome& genome,
                       const Regions& regions, const Progress& progress, HitPart part) {
    const HitFormatter formatter(format, scanner, genome, regions);
    if (part.first)
        out << formatter.heading();
    std::int64_t count = 0;
    const auto print = [&](std::vector<Hit> hits) {
        while (!hits.empty() && hits.back().region + 1 == regions.loci.size() &&
               hits.back().start >= part.lastStartsEnd)
            hits.pop_back();
        return [&, text = formatter.lines(hits), more = std::ssize(hits)] {
            out << text;
            count += more;
        };
    };
    scanner.scan(genome, regions.loci, print, progress);
    return count;
}

std::string describe(const Cutoff& cutoff) {
    return (cutoff.pValue ? fmt::format("p ≤ {:g}", *cutoff.pValue) : "") +
           (cutoff.pValue && cutoff.weight ? " and " : "") +
           (cutoff.weight ? fmt::format("weight ≥ {:g}", *cutoff.weight) : "");
}

std::vector<std::string> warningsOf(const Scanner& scanner) {
    constexpr std::int64_t mostNamed = 20;
    const ScanSettings& settings = scanner.settings();
    const auto& window = settings.background.window;
    std::vector<std::string> warnings;
    if (std::string shortage = shortageOf(settings.background); !shortage.empty())
        warnings.push_back(std::move(shortage));
    if (window && window->order > 0 && !settings.cutoff.weight)
        warnings.push_back(fmt::format("in windows of order 1 or more, only weights down to {} below what the p-value "
                                       "needs at order 0 are tested; give a weight to set that floor yourself",
                                       markovWindowMargin));
    std::int64_t hopeless = 0;
    for (std::size_t index = 0; index < scanner.matrices().size(); ++index) {
        const Matrix& matrix = scanner.matrices()[index];
        const Reach& reach = scanner.reach(index);
        if (!reach.possible() && ++hopeless <= mostNamed)
            warnings.push_back(fmt::format("{}{} cannot reach {}{}: its best word has a weight of {} and p = {:.2g}",
                                           matrix.id, matrix.label() == matrix.id ? "" : " (" + matrix.name + ")",
                                           describe(settings.cutoff),
                                           window ? " in a window of average composition" : "",
                                           settings.scoring.weight(reach.bestLevel), reach.bestPValue));
    }
    if (hopeless > mostNamed)
        warnings.push_back(fmt::format("{} more cannot reach it either", formatCount(hopeless - mostNamed)));
    return warnings;
}

} // namespace gw::motif
