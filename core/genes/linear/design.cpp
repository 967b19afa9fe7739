#include "core/genes/linear/design.h"

#include "core/base/error.h"
#include "core/genes/linear/sensors.h"

namespace gw::linear {
namespace {

/// Every parameter moves about as fast, so what adds up over hundreds of bases must count for little.
Design::Place unitsOf(const Term& term) {
    if (term.sensor == Sensor::Signal && term.link == Link::Table)
        return {.unit = 0.3f};
    if (readsSites(term.sensor))
        return {.unit = 3};
    if (term.sensor == Sensor::Gap)
        return {.unit = 1, .intronUnit = 0.3f};
    if (term.link == Link::Table && wordCount(term) > 16)
        return {.unit = 0.15f, .intronUnit = 0.03f};
    return {.unit = 0.03f, .intronUnit = 0.003f};
}

void prepare(Term& term, std::size_t informants, bool isGate) {
    const bool knotsRise = std::ranges::adjacent_find(term.knots, std::greater_equal()) == term.knots.end();
    if (!isSound(term, informants) || !knotsRise || (term.link == Link::Curve && term.knots.size() < 2) ||
        (isGate && !readsSites(term.sensor)))
        throw InputError("it has a feature that this version cannot run");
    term.table.resize(tableSize(term));
}

} // namespace

std::size_t tableSize(const Term& term) {
    return static_cast<std::size_t>(wordCount(term)) * (readsSites(term.sensor) ? 1 : baseColumns);
}

Design::Design(std::vector<std::string> informants, std::array<Gate, 4> siteGates, std::vector<Term> features)
    : inputs{std::move(informants)}, gates(std::move(siteGates)), terms(std::move(features)) {
    for (Gate& gate : gates)
        prepare(gate.term, inputs.informants.size(), true);
    for (Term& term : terms) {
        prepare(term, inputs.informants.size(), false);
        inputs.transcripts = inputs.transcripts || partOf(term) == ScorePart::Transcripts;
        Place& place = places.emplace_back(unitsOf(term));
        place.weights = layout.addTable(1, baseColumns, 0).offset;
        // Only blocks with a spread decay, which here draws a large table back towards its first estimate.
        const float spread = wordCount(term) > 32 ? 1 : 0;
        if (term.link == Link::Table)
            place.entries =
                layout.addTable(wordCount(term), readsSites(term.sensor) ? siteColumns : baseColumns, spread).offset;
        else if (term.link == Link::Curve)
            place.entries = layout.addTable(2, std::ssize(term.knots), 0).offset;
    }
    lengths = layout.addTable(1, lengthCurves.parameterCount(), 0);
}

std::vector<float> Design::neutralParameters() const {
    std::vector<float> parameters(layout.size());
    for (std::size_t index = 0; index < terms.size(); ++index)
        if (const Term& term = terms[index]; term.link == Link::Curve)
            std::ranges::copy(term.knots,
                              std::ranges::copy(term.knots, parameters.begin() + places[index].entries).out);
    return parameters;
}

} // namespace gw::linear
