#include "core/io/reads.h"

#include "core/io/input_file.h"

#include <htslib/hfile.h>
#include <htslib/sam.h>

#include <array>

namespace gw {
namespace {

/// The reads of one sequence, as steps in depth, kept in pages so that memory follows the bases that are covered.
class Pileup {
public:
    void add(const bam1_t& read, Position length) {
        Position at = read.core.pos;
        for (const std::uint32_t operation : std::span(bam_get_cigar(&read), read.core.n_cigar)) {
            const int consumes = bam_cigar_type(bam_cigar_op(operation)); // 1 for the read, 2 for the genome.
            const Interval range = Interval{at, at + bam_cigar_oplen(operation)}.clippedTo({0, length});
            if (consumes == 3) {
                ++step(range.start);
                --step(range.end);
            } else if (bam_cigar_op(operation) == BAM_CREF_SKIP && !range.empty()) {
                ++m_junctions[range];
            }
            at += (consumes & 2) != 0 ? bam_cigar_oplen(operation) : 0;
        }
    }

    void addTo(SequenceEvidence& evidence) const {
        const bool seenBefore = !evidence.signal.empty();
        Position from = 0;
        std::int32_t depth = 0;
        for (const auto& [page, steps] : m_pages) {
            for (Position offset = 0; offset < pageSize; ++offset) {
                if (steps[offset] == 0)
                    continue;
                if (depth > 0)
                    evidence.signal.push_back({{from, page * pageSize + offset}, static_cast<float>(depth)});
                from = page * pageSize + offset;
                depth += steps[offset];
            }
        }
        if (seenBefore)
            evidence.signal = summedSignal(evidence.signal);
        for (const auto& [range, reads] : m_junctions)
            evidence.junctions.push_back({range, std::nullopt, reads});
    }

private:
    static constexpr Position pageSize = 1024;

    std::int32_t& step(Position position) { return m_pages[position / pageSize][position % pageSize]; }

    std::map<Position, std::array<std::int32_t, pageSize>> m_pages;
    std::map<Interval, std::int64_t> m_junctions;
};

} // namespace

Annotation readAlignedReads(const std::filesystem::path& path, ReadContext& context, const Progress& progress) {
    if (!std::filesystem::is_regular_file(path) || !context.genome())
        context.fail(0, context.genome() ? "reads must be in a file, not a pipe" : "this file holds reads, not genes");
    const auto require = [&](bool sound) {
        if (!sound)
            context.fail(0, "the file is truncated or damaged; download or copy it again");
    };
    // htslib gets a descriptor, and so no name that it could take for a URL.
    const int descriptor = openLocalFile(path);
    hFILE* stream = hdopen(descriptor, "r");
    const std::unique_ptr<htsFile, int (*)(htsFile*)> file(hts_hopen(stream, "reads", "r"), hts_close);
    if (!file)
        hclose_abruptly(stream);
    require(file && hts_check_EOF(file.get()) > 0);
    if (file->format.format == cram)
        require(hts_set_opt(file.get(), CRAM_OPT_REQUIRED_FIELDS, SAM_FLAG | SAM_RNAME | SAM_POS | SAM_CIGAR) == 0 &&
                hts_set_opt(file.get(), CRAM_OPT_DECODE_MD, 0) == 0);
    const std::unique_ptr<sam_hdr_t, void (*)(sam_hdr_t*)> header(sam_hdr_read(file.get()), sam_hdr_destroy);
    require(header && sam_hdr_str(header.get()));
    const bool sorted = std::string_view(sam_hdr_str(header.get())).find("SO:coordinate") != std::string_view::npos;

    Annotation annotation;
    std::map<SequenceId, Pileup> pileups;
    const auto flush = [&] {
        for (const auto& [sequence, pileup] : std::exchange(pileups, {}))
            pileup.addTo(annotation.on(TrackKind::Reads, sequence));
    };
    const std::unique_ptr<bam1_t, void (*)(bam1_t*)> read(bam_init1(), bam_destroy1);
    const std::string stage = "Reading " + path.filename().string();
    const auto size = static_cast<double>(std::filesystem::file_size(path));
    std::optional<SequenceId> sequence;
    int status = 0, target = -1;
    for (std::size_t count = 0; (status = sam_read1(file.get(), header.get(), read.get())) >= 0; ++count) {
        if (count % 16384 == 0)
            progress.report(stage, static_cast<double>(::lseek(descriptor, 0, SEEK_CUR)) / size);
        if (read->core.tid < 0 || (read->core.flag & (BAM_FUNMAP | BAM_FSECONDARY | BAM_FQCFAIL | BAM_FDUP)) != 0)
            continue;
        if (std::exchange(target, read->core.tid) != read->core.tid) {
            if (sorted)
                flush();
            if ((sequence = context.sequence(sam_hdr_tid2name(header.get(), target), 0)))
                context.requireLength(*sequence, sam_hdr_tid2len(header.get(), target), 0);
        }
        if (sequence)
            pileups[*sequence].add(*read, context.genome()->info(*sequence).length);
    }
    require(status == -1);
    flush();
    return annotation;
}

} // namespace gw
