#include "core/workflows/teaching/tutor.h"

#include "core/base/error.h"
#include "core/io/text.h"

#include <cmath>

namespace gw {
namespace {

using Key = LessonLine::Key;

class Reader {
public:
    Reader(const Lesson& lesson, std::size_t step, Facts& facts, const ViewFacts& views)
        : m_lesson(lesson), m_lines(lesson.steps[step].lines), m_facts(facts), m_views(views) {}

    /// Those with this key whose conditions hold.
    [[nodiscard]] std::vector<const LessonLine*> lines(Key key) {
        std::vector<const LessonLine*> found;
        for (const LessonLine& line : m_lines)
            if (line.key == key && (line.condition.empty() || test(line, line.condition)))
                found.push_back(&line);
        return found;
    }
    [[nodiscard]] std::vector<std::string> values(Key key) {
        std::vector<std::string> found;
        for (const LessonLine* line : lines(key))
            found.push_back(fill(*line, line->value));
        return found;
    }
    [[nodiscard]] bool has(Key key) const { return std::ranges::count(m_lines, key, &LessonLine::key) > 0; }

    bool test(const LessonLine& line, std::string_view condition) try {
        return holds(condition, m_source);
    } catch (const InputError& error) {
        throw InputError(m_lesson.file, line.number, error.what());
    }
    std::string fill(const LessonLine& line, std::string_view text) try {
        return withFacts(text, m_source);
    } catch (const InputError& error) {
        throw InputError(m_lesson.file, line.number, error.what());
    }

private:
    std::string fact(std::string_view name, std::span<const std::string> arguments) {
        const auto alias = m_lesson.aliases.find(std::string(name));
        if (alias == m_lesson.aliases.end() || !arguments.empty())
            return m_facts.value(name, arguments, m_views);
        const auto [known, isNew] = m_aliases.try_emplace(alias->first);
        if (isNew)
            known->second = withFacts(alias->second, m_source).substr(0, longestAlias);
        if (!known->second)
            throw InputError(excerpt(name) + " is defined in terms of itself");
        return *known->second;
    }

    /// Aliases that double each other would otherwise fill the memory.
    static constexpr std::size_t longestAlias = 10'000;

    const Lesson& m_lesson;
    const std::vector<LessonLine>& m_lines;
    Facts& m_facts;
    const ViewFacts& m_views;
    std::map<std::string, std::optional<std::string>> m_aliases; ///< Empty while it is being worked out.
    FactSource m_source = std::bind_front(&Reader::fact, this);
};

/// Without blanks; and without the unit in "147 amino acids", where a number is wanted.
std::string tidied(std::string answer, bool numeric) {
    if (const std::size_t last = answer.find_last_of("0123456789"); numeric && last != std::string::npos)
        answer.resize(last + 1);
    std::erase_if(answer, isBlank);
    return answer;
}

bool matches(const std::string& typed, const std::string& wanted, double tolerance) {
    const std::optional<double> number = readNumber(wanted), given = readNumber(tidied(typed, true));
    if (number)
        return given && std::abs(*given - *number) <= tolerance + 1e-9;
    return equalsIgnoringCase(tidied(typed, false), tidied(wanted, false));
}

} // namespace

StepPage presentStep(const Lesson& lesson, std::size_t step, Facts& facts) {
    const ViewFacts none;
    Reader reader(lesson, step, facts, none);
    StepPage page{.view = reader.values(Key::View),
                  .paragraphs = reader.values(Key::Text),
                  .choices = reader.values(Key::Choice),
                  .asks = reader.has(Key::Answer),
                  .hints = reader.values(Key::Hint),
                  .solvable = reader.has(Key::Solution) || !reader.has(Key::Expect)};
    for (const std::string& part : reader.values(Key::Task))
        page.task += (page.task.empty() ? "" : " ") + part;
    return page;
}

Judgement judgeStep(const Lesson& lesson, std::size_t step, Facts& facts, ViewFacts views) {
    const std::string typed(trimmed(views["answer"]));
    views["answer"] = readNumber(tidied(typed, true)) ? tidied(typed, true) : tidied(typed, false);
    Reader reader(lesson, step, facts, views);
    const auto wrong = [&](const LessonLine* culprit) -> Judgement {
        if (culprit && !culprit->because.empty())
            return {false, {reader.fill(*culprit, culprit->because)}};
        const std::vector<const LessonLine*> reasons = reader.lines(Key::Wrong);
        return {false, {reasons.empty() ? "That is not it yet." : reader.fill(*reasons[0], reasons[0]->value)}};
    };
    for (const LessonLine* expectation : reader.lines(Key::Expect))
        if (!reader.test(*expectation, expectation->value))
            return wrong(expectation);

    if (reader.has(Key::Answer)) {
        const std::vector<const LessonLine*> choices = reader.lines(Key::Choice);
        if (typed.empty())
            return {false, {choices.empty() ? "Type your answer in the box first." : "Choose an answer first."}};
        const std::vector<std::string> within = reader.values(Key::Within);
        const double tolerance = within.empty() ? 0 : readNumber(within.front()).value_or(0);
        if (std::ranges::none_of(reader.values(Key::Answer),
                                 [&](const std::string& wanted) { return matches(typed, wanted, tolerance); })) {
            const std::int64_t chosen = parseInteger(typed).value_or(0) - 1;
            return wrong(Interval{0, std::ssize(choices)}.contains(chosen) ? choices[chosen] : nullptr);
        }
    }
    return {true, reader.values(Key::Right)};
}

Solution solveStep(const Lesson& lesson, std::size_t step, Facts& facts, const ViewFacts& views) {
    Reader reader(lesson, step, facts, views);
    const std::vector<std::string> answers = reader.values(Key::Answer);
    return {reader.values(Key::Solution), answers.empty() ? std::string() : answers.front()};
}

} // namespace gw
