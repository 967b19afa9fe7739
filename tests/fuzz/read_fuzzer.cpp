// Reads any bytes as a file, and writes whatever genes come out in every format. run.sh seeds it with one format at
// a time, so that each parser gets its turn.

#include "core/base/error.h"
#include "core/io/document.h"
#include "core/io/gene_writers.h"
#include "core/io/locus_text.h"

#include <sys/mman.h>
#include <unistd.h>

#include <sstream>

namespace {

using namespace gw;

const Genome& sampleGenome() {
    Report report;
    static const MemoryGenome genome = readDocument(SAMPLE_GENOME, report).sequences;
    return genome;
}

void readAndWrite(const std::string& path) {
    Report report;
    const Document document = readDocument(path, report);
    if (!document.annotate)
        return;
    const Genome& genome = document.sequences.sequences().empty() ? sampleGenome() : document.sequences;
    ReadContext context({path, report}, genome);
    const Annotation annotation = document.annotate(context);
    std::ostringstream out;
    for (const auto write : {writeGff3, writeGtf, writeBed12, writeGenBank, writeFeatureTable, writeProteins})
        if (!annotation.genes.empty())
            write(out, genome, annotation.genes);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (bytes.starts_with("BAM") || bytes.starts_with("CRAM")) // htslib reserves whatever a header asks for.
        return -1;
    static const int file = ::memfd_create("input", 0);
    if (::ftruncate(file, 0) != 0 || ::pwrite(file, data, size, 0) < 0)
        std::abort();
    try {
        if (bytes.starts_with('~'))
            parseLocus(bytes.substr(1), sampleGenome(), 0);
        else
            readAndWrite("/proc/self/fd/" + std::to_string(file));
    } catch (const InputError&) {
    }
    return 0;
}
