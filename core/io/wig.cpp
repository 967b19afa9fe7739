#include "core/io/wig.h"

#include "core/io/limits.h"
#include "core/io/row_reader.h"
#include "core/io/text.h"

#include <fmt/core.h>

namespace gw {
namespace {

void addValue(Annotation& annotation, Locus locus, std::string_view text, ReadContext& context, std::int64_t line) {
    if (const auto value = parseFloat(text))
        addSignal(annotation, locus, *value, context, line);
    else if (isOneOf(text, {"nan", "-nan", "na", "n/a", ".", "inf", "-inf"}))
        context.warn(line, "no value", fmt::format("{} is not a value, so these bases have none", excerpt(text)));
    else
        context.fail(line, fmt::format("{} is not a number{}", excerpt(text),
                                       text.find(',') == text.npos ? "" : "; write decimals with a point"));
}

struct WigSection {
    std::optional<SequenceId> sequence;
    std::optional<Position> next; ///< In a fixedStep section.
    Position step = 1;
    Position span = 1;
};

Position positiveInteger(std::string_view text, const InputFile& file) {
    const auto value = parseInteger(text);
    if (!value || *value < 1 || *value > limits::genomeBases)
        file.fail(fmt::format("{} is not a whole number from 1 up; WIG counts from 1", excerpt(text)));
    return *value;
}

WigSection parseSection(bool fixed, std::string_view settings, const InputFile& file, ReadContext& context) {
    WigSection section;
    std::string_view name;
    while (!settings.empty()) {
        std::string_view value = takeWord(settings);
        const std::string key = lowerCase(takeUntil(value, '='));
        if (key == "chrom")
            name = value;
        else if (key == "start" && fixed)
            section.next = positiveInteger(value, file) - 1;
        else if (key == "step" || key == "span")
            (key == "step" ? section.step : section.span) = positiveInteger(value, file);
    }
    if (name.empty() || (fixed && !section.next))
        file.fail(fmt::format("the declaration lacks {}", name.empty() ? "chrom=" : "start="));
    section.sequence = context.sequence(name, file.lineNumber());
    return section;
}

} // namespace

void addSignal(Annotation& annotation, Locus locus, float value, const ReadContext& context, std::int64_t line) {
    if (locus.range.empty())
        return;
    if (!context.fits({locus.sequence, {locus.range.start, locus.range.start + 1}}))
        context.requireFit(locus, "a value", line);
    if (context.genome())
        locus.range = locus.range.clippedTo(context.genome()->whole(locus.sequence).range);
    appendRun(annotation.on(TrackKind::Signal, locus.sequence).signal, {locus.range, value});
}

Annotation readBedGraph(InputFile& file, ReadContext& context) {
    Annotation annotation;
    for (RowReader row(file, context, 4); row.next();) {
        const Locus locus = row.locus(0);
        if (locus.range.empty())
            file.fail("the start equals the end; bedGraph counts starts from 0");
        addValue(annotation, locus, row[3], context, file.lineNumber());
    }
    return annotation;
}

Annotation readWig(InputFile& file, ReadContext& context) {
    Annotation annotation;
    std::optional<WigSection> section;
    while (const auto next = file.nextLine()) {
        std::string_view line = trimmed(*next);
        if (isComment(line))
            continue;
        const std::string_view first = takeWord(line);
        if (isOneOf(first, {"fixedStep", "variableStep"})) {
            section = parseSection(equalsIgnoringCase(first, "fixedStep"), line, file, context);
        } else if (!section) {
            context.warnOfTitle(file.lineNumber(), *next);
        } else if (section->next && !line.empty()) {
            file.fail("a fixedStep section has one value on each line");
        } else if (section->sequence) {
            const Position start = section->next ? std::exchange(*section->next, *section->next + section->step)
                                                 : positiveInteger(first, file) - 1;
            addValue(annotation, {*section->sequence, {start, start + section->span}},
                     section->next ? first : trimmed(line), context, file.lineNumber());
        }
    }
    return annotation;
}

} // namespace gw
