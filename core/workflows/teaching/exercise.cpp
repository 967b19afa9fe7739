#include "core/workflows/teaching/exercise.h"

#include "core/annotation/transcript.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/io/json.h"
#include "core/io/locus_text.h"
#include "core/io/text.h"
#include "core/project/import_batch.h"

#include <fmt/core.h>

namespace gw {
namespace {

using nlohmann::json;

constexpr int formatVersion = 1;
constexpr std::string_view exerciseKey = "teaching/exercise", studentKey = "teaching/student";
/// Each flank is from this long to twice as long, so that its length does not give the gene's ends away.
constexpr Position shortestFlank = 1000;
constexpr std::size_t mostJunctions = 1'000'000;

std::string answersKey(const std::string& id) {
    return "teaching/answers/" + id;
}

std::string textOf(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// Keeps the answers from a glance at the file, and no more. Its own inverse.
std::string scrambled(std::string bytes) {
    std::minstd_rand stream;
    for (char& byte : bytes)
        byte = static_cast<char>(byte ^ static_cast<char>(stream() & 0x7F));
    return bytes;
}

json toJson(const Exercise& exercise, bool withAnswers) {
    json answers = json::array();
    for (const ExerciseAnswer& answer : exercise.answers) {
        json isoforms = json::array();
        for (const Transcript& transcript : answer.gene.transcripts) {
            json cds = json::array();
            for (const Interval piece : transcript.cds)
                cds.push_back({piece.start, piece.end});
            isoforms.push_back({{"cds", cds},
                                {"phase", transcript.phase},
                                {"lacksStart", transcript.lacksStart},
                                {"lacksStop", transcript.lacksStop},
                                {"geneticCode", transcript.geneticCode}});
        }
        answers.push_back({{"gene", answer.gene.label()},
                           {"origin", answer.origin},
                           {"length", answer.length},
                           {"minus", answer.gene.strand == Strand::Minus},
                           {"isoforms", isoforms}});
    }
    json stored{{"format", formatVersion},
                {"id", exercise.id},
                {"title", exercise.title},
                {"instructions", exercise.instructions},
                {"tasks", exercise.tasks}};
    if (withAnswers)
        stored["answers"] = scrambled(answers.dump(-1, ' ', true, json::error_handler_t::replace));
    return stored;
}

ExerciseAnswer answerFrom(const json& stored, const std::string& sequence) {
    ExerciseAnswer answer{sequence, stored.at("length").get<Position>(), stored.at("origin").get<std::string>(), {}};
    answer.gene.id = stored.at("gene").get<std::string>();
    answer.gene.strand = stored.at("minus").get<bool>() ? Strand::Minus : Strand::Plus;
    for (const json& isoform : stored.at("isoforms")) {
        Transcript transcript;
        for (const json& piece : isoform.at("cds"))
            transcript.cds.push_back({piece.at(0).get<Position>(), piece.at(1).get<Position>()});
        transcript.exons = merged(transcript.cds);
        transcript.phase = isoform.at("phase").get<int>();
        transcript.lacksStart = isoform.at("lacksStart").get<bool>();
        transcript.lacksStop = isoform.at("lacksStop").get<bool>();
        transcript.geneticCode = isoform.at("geneticCode").get<int>();
        if (transcript.cds.empty() || !std::ranges::all_of(transcript.cds, [&](Interval piece) {
                return !piece.empty() && Interval{0, answer.length}.contains(piece);
            }))
            throw std::invalid_argument("an answer lies outside its sequence");
        answer.gene.transcripts.push_back(std::move(transcript));
    }
    if (answer.gene.transcripts.empty())
        throw std::invalid_argument("an answer has no gene");
    answer.gene.span = transcribedSpan(answer.gene);
    return answer;
}

/// Turns what is wrong with a stored record into an error that names the project.
template <class Read>
auto readRecord(const Project& project, const std::string& bytes, Read read) {
    const auto damaged = [&](std::string_view cause) {
        return InputError(project.path().string(),
                          fmt::format("this exercise is damaged ({}); get another copy", cause));
    };
    try {
        const json stored = json::parse(bytes);
        if (const int format = stored.at("format").get<int>(); format > formatVersion)
            throw InputError(
                project.path().string(),
                fmt::format("this exercise has format {}, from a newer Genewright; upgrade to use it", format));
        return read(stored);
    } catch (const json::parse_error&) {
        throw damaged("its description cannot be read");
    } catch (const json::exception& error) {
        const std::string_view cause = error.what();
        throw damaged(cause.substr(cause.find("] ") + 2));
    } catch (const std::invalid_argument& error) {
        throw damaged(error.what());
    }
}

Exercise exerciseFrom(const Project& project, const std::string& bytes) {
    return readRecord(project, bytes, [](const json& stored) {
        Exercise exercise{stored.at("id").get<std::string>(),
                          stored.at("title").get<std::string>(),
                          stored.at("instructions").get<std::string>(),
                          stored.at("tasks").get<std::vector<std::string>>(),
                          {}};
        if (exercise.tasks.empty())
            throw std::invalid_argument("it has no tasks");
        if (stored.contains("answers")) {
            const json answers = json::parse(scrambled(stored.at("answers").get<std::string>()));
            for (std::size_t task = 0; task < exercise.tasks.size(); ++task)
                exercise.answers.push_back(answerFrom(answers.at(task), exercise.tasks[task]));
        }
        return exercise;
    });
}

/// What a track holds in `locus`, counted from its start.
SequenceEvidence evidenceIn(const Project& project, const TrackInfo& track, Locus locus) {
    SequenceEvidence evidence;
    const Interval whole{0, locus.range.length()};
    if (track.kind == TrackKind::Alignment) {
        int species = 0;
        for (const std::string& row : project.alignedRows(track.id, locus)) {
            for (std::size_t start = row.find_first_not_of(' '), end = 0; start != std::string::npos;
                 start = row.find_first_not_of(' ', end)) {
                end = std::min(row.find(' ', start), row.size());
                evidence.rows.push_back({{static_cast<Position>(start), static_cast<Position>(end)},
                                         species,
                                         row.substr(start, end - start)});
            }
            ++species;
        }
        std::ranges::stable_sort(evidence.rows, {}, [](const AlignedRow& row) { return row.range.start; });
    }
    if (track.kind == TrackKind::Reads || track.kind == TrackKind::Junctions) {
        for (Junction junction : project.junctions(track.id, locus, mostJunctions).value_or(std::vector<Junction>())) {
            junction.range = junction.range.shifted(-locus.range.start);
            if (whole.contains(junction.range))
                evidence.junctions.push_back(junction);
        }
    }
    Position base = 0;
    for (const SignalBin& bin : project.signal(track.id, locus, whole.length())) {
        if (bin.covered > 0)
            appendRun(evidence.signal, {{base, base + 1}, bin.mean});
        ++base;
    }
    return evidence;
}

ExerciseAnswer answerOf(const Gene& gene, Locus cut, const Genome& genome, std::string sequence) {
    ExerciseAnswer answer{std::move(sequence), cut.range.length(), formatLocus(genome, cut), gene};
    std::erase_if(answer.gene.transcripts, [](const Transcript& transcript) { return transcript.cds.empty(); });
    if (answer.gene.transcripts.empty())
        throw InputError(
            fmt::format("{} codes for no protein, and only coding boundaries are marked. Leave it out.", gene.label()));
    for (Transcript& transcript : answer.gene.transcripts)
        for (Interval& piece : transcript.cds)
            piece = piece.shifted(-cut.range.start);
    return answer;
}

} // namespace

void createExercise(Project& project, std::span<const Gene> genes, const ExerciseOptions& options,
                    const std::filesystem::path& path, const Progress& progress) {
    if (genes.empty() || genes.size() > mostExerciseTasks)
        throw InputError(fmt::format("An exercise takes from 1 to {} genes.", mostExerciseTasks));
    if (std::error_code ignored; std::filesystem::exists(path, ignored))
        throw InputError(path.string(), "a file of this name exists, and may hold someone's work; choose another name");
    const std::shared_ptr<const Genome> genome = project.genome();
    Random random(std::random_device{}(), std::random_device{}());
    Exercise exercise{
        fmt::format("{:08x}{:08x}", random.bits(), random.bits()), options.title, options.instructions, {}, {}};

    ImportBatch batch;
    for (const TrackInfo& track : project.tracks())
        if (options.withEvidence && track.kind != TrackKind::Features)
            batch.tracks.push_back({{track.id, track.name, track.kind, path, track.species}, {}});
    for (const Gene& gene : genes) {
        progress.report("Cutting out genes",
                        static_cast<double>(exercise.tasks.size()) / static_cast<double>(genes.size()));
        const Interval flanked{gene.span.start - shortestFlank - random.below(shortestFlank),
                               gene.span.end + shortestFlank + random.below(shortestFlank)};
        const Locus cut{gene.sequence, flanked.clippedTo(genome->whole(gene.sequence).range)};
        exercise.tasks.push_back(fmt::format("task{}", exercise.tasks.size() + 1));
        exercise.answers.push_back(answerOf(gene, cut, *genome, exercise.tasks.back()));
        const SequenceId sequence = batch.sequences.add(exercise.tasks.back(), genome->letters(cut));
        for (ImportBatch::Track& track : batch.tracks)
            std::ranges::move(makeTiles(sequence, evidenceIn(project, track.info, cut)),
                              std::back_inserter(track.tiles));
    }
    std::erase_if(batch.tracks, [](const ImportBatch::Track& track) { return track.tiles.empty(); });

    project.setSetting(answersKey(exercise.id), textOf(toJson(exercise, true)));
    const std::shared_ptr<Project> made = Project::create(path, &batch);
    made->setSetting(exerciseKey, textOf(toJson(exercise, options.selfMarking)));
    for (const auto& [key, value] : options.settings)
        made->setSetting(key, value);
}

bool isExercise(const Project& project) {
    return project.setting(exerciseKey).has_value();
}

Exercise readExercise(const Project& project) {
    const std::optional<std::string> bytes = project.setting(exerciseKey);
    if (!bytes)
        throw InputError(project.path().string(), "this is an ordinary project, not an exercise");
    Exercise exercise = exerciseFrom(project, *bytes);
    for (const std::string& task : exercise.tasks)
        if (!project.genome()->find(task))
            throw InputError(project.path().string(),
                             fmt::format("this exercise lacks its sequence {}; get another copy", excerpt(task)));
    return exercise;
}

std::optional<Exercise> findAnswers(const Project& project, const std::string& id) {
    for (const std::string& key : {answersKey(id), std::string(exerciseKey)})
        if (const std::optional<std::string> bytes = project.setting(key))
            if (Exercise exercise = exerciseFrom(project, *bytes); exercise.id == id && !exercise.answers.empty())
                return exercise;
    return {};
}

StudentRecord readStudent(const Project& project) {
    const std::optional<std::string> bytes = project.setting(studentKey);
    if (!bytes)
        return {};
    return readRecord(project, *bytes, [](const json& stored) {
        return StudentRecord{stored.at("name").get<std::string>(), stored.at("checks").get<std::int64_t>()};
    });
}

void writeStudent(Project& project, const StudentRecord& student) {
    project.setSetting(studentKey,
                       textOf({{"format", formatVersion}, {"name", student.name}, {"checks", student.checks}}));
}

} // namespace gw
