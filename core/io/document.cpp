#include "core/io/document.h"

#include "core/io/fasta.h"
#include "core/io/format.h"
#include "core/io/gff/reader.h"
#include "core/io/twobit.h"

namespace gw {
namespace {

Document openDocument(const std::shared_ptr<InputFile>& file, const ReadLog& log) {
    switch (detectFormat(file->head(), file->name())) {
    case Format::Fasta:
        return {readFasta(*file, log)};
    case Format::TwoBit:
        return {readTwoBit(file->allBytes(), log)};
    case Format::Gff: {
        const auto table = std::make_shared<gff::Table>(*file, log);
        return {table->fastaFollows ? readFasta(*file, log) : MemoryGenome(),
                [table](ReadContext& context) { return gff::readAnnotation(*table, context); }};
    }
    default:
        log.fail(0, "this format cannot be read");
    }
}

} // namespace

Document readDocument(const std::filesystem::path& path, Report& report, const Progress& progress) {
    const auto file = std::make_shared<InputFile>(path, progress);
    Document document = openDocument(file, ReadLog(file->name(), report));
    if (document.annotate)
        document.annotate = [read = std::move(document.annotate)](ReadContext& context) {
            Annotation annotation = read(context);
            context.requireSomeSequence();
            return annotation;
        };
    return document;
}

} // namespace gw
