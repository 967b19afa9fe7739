#pragma once

#include "core/base/progress.h"
#include "core/project/project.h"

#include <map>

// An exercise is a project with one short sequence for each gene to annotate, and no genes. docs/teaching-files.md
// lays out what it stores, and docs/teaching.md says how well its answers are hidden.

namespace gw {

constexpr std::size_t mostExerciseTasks = 200;

struct ExerciseAnswer {
    std::string sequence; ///< Its name in the exercise.
    Position length = 0;
    std::string origin; ///< Where it was cut from.
    Gene gene;          ///< The coding isoforms alone, on that sequence.
};

struct Exercise {
    std::string id;
    std::string title;
    std::string instructions;
    std::vector<std::string> tasks;      ///< Names of sequences.
    std::vector<ExerciseAnswer> answers; ///< One for each task, or none where the file does not hold them.
};

struct ExerciseOptions {
    std::string title;
    std::string instructions;
    bool selfMarking = true;  ///< Otherwise only the teacher's project holds the answers.
    bool withEvidence = true; ///< Reads, introns, signals and alignments; never features, which may be exons.
    std::map<std::string, std::string> settings; ///< For the new project.
};

/// Writes the exercise where no file is yet, and keeps its answers in `project` for marking. Throws InputError.
void createExercise(Project& project, std::span<const Gene> genes, const ExerciseOptions& options,
                    const std::filesystem::path& path, const Progress& progress = {});

bool isExercise(const Project& project);
/// Throws InputError, naming the file and the cause, for another project or a damaged or newer exercise.
Exercise readExercise(const Project& project);
/// The exercise with its answers, if `project` made it, or is that exercise and marks itself.
std::optional<Exercise> findAnswers(const Project& project, const std::string& id);

/// What a student's copy records besides their genes.
struct StudentRecord {
    std::string name;
    std::int64_t checks = 0; ///< How often they had their work marked.
};

StudentRecord readStudent(const Project& project);
void writeStudent(Project& project, const StudentRecord& student);

} // namespace gw
