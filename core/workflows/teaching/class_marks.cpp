#include "core/workflows/teaching/class_marks.h"

#include "core/base/error.h"
#include "core/io/text.h"

#include <fmt/core.h>

namespace gw {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostEntries = 100'000;

std::vector<fs::path> projectsIn(const fs::path& folder, const Project& teacher) {
    std::vector<fs::path> files;
    std::size_t entries = 0;
    std::error_code error, ignored;
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && at != end; at.increment(error)) {
        if (++entries > mostEntries)
            throw InputError(folder.string(), "this folder holds too many files; choose the one with the class's work");
        // macOS puts a ._NAME beside each file in an archive.
        if (at->is_regular_file(ignored) && equalsIgnoringCase(at->path().extension().string(), ".gwp") &&
            !at->path().filename().string().starts_with("._") && !fs::equivalent(*at, teacher.path(), ignored))
            files.push_back(*at);
    }
    if (error)
        throw InputError(folder.string(), "cannot be read: " + error.message());
    if (files.empty())
        throw InputError(folder.string(), "this folder holds no returned exercises (.gwp files); unpack any archives");
    std::ranges::sort(files);
    return files;
}

} // namespace

std::int64_t ReturnedWork::right() const {
    std::int64_t count = 0;
    for (const TaskMarks& task : tasks)
        count += task.right();
    return count;
}

std::int64_t ReturnedWork::possible() const {
    std::int64_t count = 0;
    for (const TaskMarks& task : tasks)
        count += std::ssize(task.boundaries);
    return count;
}

double ReturnedWork::percent() const {
    double sum = 0;
    for (const TaskMarks& task : tasks)
        sum += task.boundaries.empty()
                   ? task.genes.empty() ? 0 : 1
                   : static_cast<double>(task.right()) / static_cast<double>(task.boundaries.size());
    return tasks.empty() ? 0 : 100 * sum / static_cast<double>(tasks.size());
}

ClassMarks markFolder(const Project& teacher, const fs::path& folder, const Progress& progress) {
    const std::vector<fs::path> files = projectsIn(folder, teacher);
    ClassMarks marks;
    std::vector<Exercise> exercises(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        progress.report("Marking", static_cast<double>(index) / static_cast<double>(files.size()));
        ReturnedWork& work = marks.work.emplace_back();
        work.file = files[index].lexically_relative(folder);
        try {
            const std::shared_ptr<const Project> returned = Project::open(files[index], Project::Access::ReadOnly);
            const Exercise set = readExercise(*returned);
            work.student = readStudent(*returned);
            std::optional<Exercise> answers = findAnswers(teacher, set.id);
            if (!answers)
                throw InputError(fmt::format(
                    "this project has no answers to {}; open the project that it was made from", excerpt(set.title)));
            work.tasks = markExercise(*returned, answers->answers);
            exercises[index] = std::move(*answers);
        } catch (const InputError& error) {
            const std::string cause = error.what(), name = files[index].string();
            work.problem = cause.substr(cause.starts_with(name) ? name.size() + 2 : 0);
        }
        if (trimmed(work.student.name).empty())
            work.student.name = fs::path(work.file).replace_extension().string();
    }

    marks.exercise = *std::ranges::max_element(exercises, {}, [&](const Exercise& exercise) {
        return exercise.id.empty() ? 0 : std::ranges::count(exercises, exercise.id, &Exercise::id);
    });
    if (marks.exercise.id.empty())
        throw InputError(files.front().string(), marks.work.front().problem);
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (!exercises[index].id.empty() && exercises[index].id != marks.exercise.id) {
            marks.work[index].tasks.clear();
            marks.work[index].problem = fmt::format("this is another exercise, {}; mark it in a folder of its own",
                                                    excerpt(exercises[index].title));
        }
    }
    return marks;
}

void writeMarks(std::ostream& out, const ClassMarks& marks) {
    out << "student\tfile\tpercent\tright\tpossible";
    for (const ExerciseAnswer& answer : marks.exercise.answers)
        out << '\t' << tableCell(fmt::format("{} {} right", answer.sequence, answer.gene.label())) << '\t'
            << tableCell(answer.sequence + " possible");
    out << "\tchecks\tproblem\n";
    for (const ReturnedWork& work : marks.work) {
        out << tableCell(work.student.name) << '\t' << tableCell(work.file.string());
        if (work.problem.empty())
            out << fmt::format("\t{:.1f}\t{}\t{}", work.percent(), work.right(), work.possible());
        for (const TaskMarks& task : work.tasks)
            out << fmt::format("\t{}\t{}", task.right(), task.boundaries.size());
        if (work.problem.empty())
            out << fmt::format("\t{}\t\n", work.student.checks);
        else
            out << std::string(5 + 2 * marks.exercise.answers.size(), '\t') << tableCell(work.problem) << '\n';
    }
}

std::vector<Disagreement> compareWork(const TaskMarks& first, const TaskMarks& second) {
    std::map<std::pair<Position, SiteKind>, Disagreement> byPlace;
    for (const std::size_t student : {0, 1}) {
        for (const BoundaryMark& mark : (student == 0 ? first : second).boundaries) {
            const SiteLocation site = mark.wanted ? *mark.wanted : *mark.drawn;
            Disagreement& row = byPlace[{site.strand == Strand::Plus ? site.cut : -site.cut, site.kind}];
            row.boundary = mark.name;
            row.marks[student] = &mark;
        }
    }
    std::vector<Disagreement> rows;
    const auto drawn = [](const BoundaryMark* mark) { return mark ? mark->drawn : std::nullopt; };
    for (const auto& [place, row] : byPlace)
        if (drawn(row.marks[0]) != drawn(row.marks[1]))
            rows.push_back(row);
    return rows;
}

} // namespace gw
