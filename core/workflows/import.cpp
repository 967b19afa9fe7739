#include "core/workflows/import.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/io/document.h"
#include "core/io/text.h"
#include "core/project/import_batch.h"
#include "core/seq/alphabet.h"

#include <fmt/core.h>

namespace gw {
namespace {

namespace fs = std::filesystem;

/// A project's sequences, followed by those that are being added.
class JoinedGenome final : public Genome {
public:
    JoinedGenome(const Genome& first, const Genome& second) : m_first(first), m_second(second) {
        for (const Genome* genome : {&first, &second})
            m_sequences.insert(m_sequences.end(), genome->sequences().begin(), genome->sequences().end());
    }

    [[nodiscard]] std::span<const SequenceInfo> sequences() const override { return m_sequences; }
    [[nodiscard]] std::optional<SequenceId> find(std::string_view name) const override {
        const auto added = m_second.find(name);
        return added ? *added + m_offset : m_first.find(name);
    }
    [[nodiscard]] std::string letters(Locus locus) const override {
        return locus.sequence < m_offset ? m_first.letters(locus)
                                         : m_second.letters({locus.sequence - m_offset, locus.range});
    }

private:
    const Genome& m_first;
    const Genome& m_second;
    SequenceId m_offset = static_cast<SequenceId>(m_first.sequences().size());
    std::vector<SequenceInfo> m_sequences;
};

bool sameBases(const Genome& first, SequenceId inFirst, const Genome& second, SequenceId inSecond) {
    const Interval whole = first.whole(inFirst).range;
    bool same = whole == second.whole(inSecond).range;
    for (Interval part{0, 1 << 20}; same && part.overlaps(whole); part = part.shifted(part.length()))
        same = unmasked(first.letters({inFirst, part.clippedTo(whole)})) ==
               unmasked(second.letters({inSecond, part.clippedTo(whole)}));
    return same;
}

/// Adds a file's sequences to the batch, but for those that are there, or in the project, already.
void addSequences(MemoryGenome incoming, const Genome& stored, ImportBatch& batch, ReadLog log, bool isAllItHolds) {
    if (incoming.sequences().empty())
        return;
    if (stored.sequences().empty() && batch.sequences.sequences().empty()) {
        batch.sequences = std::move(incoming);
        return;
    }
    const JoinedGenome known(stored, batch.sequences);
    SequenceAliases aliases(known);
    std::vector<SequenceId> fresh;
    for (SequenceId id = 0; id < std::ssize(incoming.sequences()); ++id) {
        const std::string& name = incoming.info(id).name;
        if (const auto twin = aliases.find(name); twin && sameBases(known, *twin, incoming, id))
            continue;
        if (known.find(name))
            log.fail(0, fmt::format("a different sequence is already named {}; use a new project for another assembly",
                                    excerpt(name)));
        fresh.push_back(id);
    }
    if (fresh.empty() && isAllItHolds)
        log.warn(0, "nothing new", "all these sequences are in the project already");
    for (const SequenceId id : fresh)
        batch.sequences.add(incoming.info(id), {incoming.chunks(id).begin(), incoming.chunks(id).end()});
}

/// Without its folder, .gz and extension.
std::string titleOf(const fs::path& file) {
    return oneLine((isOneOf(file.extension().string(), {".gz", ".bgz"}) ? file.stem() : file).stem().string());
}

std::vector<Tile> tilesOf(const Evidence& evidence) {
    std::vector<const decltype(evidence.sequences)::value_type*> sequences;
    for (const auto& entry : evidence.sequences)
        sequences.push_back(&entry);
    std::vector<std::vector<Tile>> parts(sequences.size());
    parallelFor(parts.size(), [&](std::size_t index, std::size_t) {
        parts[index] = makeTiles(sequences[index]->first, sequences[index]->second);
    });
    std::vector<Tile> tiles;
    for (std::vector<Tile>& part : parts)
        std::ranges::move(part, std::back_inserter(tiles));
    return tiles;
}

void addAnnotation(Annotation annotation, const fs::path& file, ImportBatch& batch) {
    const bool several = annotation.evidence.size() + !annotation.genes.empty() > 1;
    if (!annotation.genes.empty())
        batch.geneSets.push_back({{.name = titleOf(file), .provenance = {file.string()}}, std::move(annotation.genes)});
    for (const auto& [kind, evidence] : annotation.evidence) {
        const char* suffix = !several                       ? ""
                             : kind == TrackKind::Features  ? " features"
                             : kind == TrackKind::Junctions ? " introns"
                                                            : " coverage";
        batch.tracks.push_back({{0, titleOf(file) + suffix, kind, file, evidence.species}, tilesOf(evidence)});
    }
}

struct Source {
    fs::path path;
    Document document;
    Report report;
    std::exception_ptr failure;
};

std::vector<Source> openSources(const std::vector<fs::path>& files, const Progress& progress) {
    std::vector<Source> sources;
    for (const fs::path& file : files) {
        if (Project::isProject(file))
            throw InputError(file.string(), "this is a project; to bring its genes in, export them first");
        if (std::ranges::count(sources, file, &Source::path) == 0)
            sources.push_back({file});
    }
    parallelFor(sources.size(), [&](std::size_t index, std::size_t) {
        Source& source = sources[index];
        try {
            source.document = readDocument(source.path, source.report, progress);
        } catch (...) {
            source.failure = std::current_exception();
        }
    });
    for (const Source& source : sources)
        if (source.failure)
            std::rethrow_exception(source.failure);
    return sources;
}

ImportBatch readBatch(const Genome& stored, const std::vector<fs::path>& files, const Progress& progress) try {
    std::vector<Source> sources = openSources(files, progress);
    // Files of sequence alone come first: their names and masking are the ones to keep.
    std::ranges::stable_partition(sources, [](const Source& source) { return !source.document.annotate; });

    ImportBatch batch{.firstSequence = static_cast<SequenceId>(stored.sequences().size())};
    std::vector<bool> heldSequences;
    for (auto& [path, document, report, failure] : sources) {
        heldSequences.push_back(!document.sequences.sequences().empty());
        addSequences(std::move(document.sequences), stored, batch, {path.string(), report}, !document.annotate);
    }
    const JoinedGenome genome(stored, batch.sequences);
    for (std::size_t index = 0; index < sources.size(); ++index) {
        auto& [path, document, report, failure] = sources[index];
        if (document.annotate) {
            ReadContext context({path.string(), report}, genome);
            Annotation annotation = std::exchange(document.annotate, {})(context);
            if (annotation.genes.empty() && annotation.evidence.empty() && !heldSequences[index])
                context.fail(0, "the file holds no genes, features or values");
            progress.report("Indexing " + path.filename().string(), 0);
            addAnnotation(std::move(annotation), path, batch);
        }
        std::ranges::stable_sort(report, {}, &Problem::line);
        std::ranges::move(report, std::back_inserter(batch.report));
    }
    progress.report("Saving", 0);
    return batch;
} catch (const std::bad_alloc&) {
    throw InputError(
        "there is not enough memory to import this; import fewer files at a time, or use a larger machine");
}

ImportResult resultOf(ImportBatch& batch) {
    ImportResult result{.sequenceCount = batch.sequences.sequences().size(), .report = std::move(batch.report)};
    for (const ImportBatch::GeneSet& set : batch.geneSets)
        result.geneSets.push_back(set.info.id);
    for (const ImportBatch::Track& track : batch.tracks)
        result.tracks.push_back(track.info.id);
    return result;
}

} // namespace

ImportResult importFiles(Project& project, const std::vector<fs::path>& files, const Progress& progress) {
    if (project.readOnly())
        throw InputError(project.path().string(), "the project is read-only; import into a copy");
    project.verify();
    ImportBatch batch = readBatch(*project.genome(), files, progress);
    project.store(batch);
    return resultOf(batch);
}

ImportResult importFiles(const fs::path& project, const std::vector<fs::path>& files, const Progress& progress) {
    if (std::error_code absent; fs::exists(project, absent)) {
        if (!Project::isProject(project))
            throw InputError(project.string(),
                             "this is not a project; name the project first, then the files to import");
        return importFiles(*Project::open(project), files, progress);
    }
    ImportBatch batch = readBatch(MemoryGenome(), files, progress);
    Project::create(project, &batch);
    return resultOf(batch);
}

} // namespace gw
