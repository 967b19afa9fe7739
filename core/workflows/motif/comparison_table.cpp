#include "core/workflows/motif/comparison_table.h"

#include "core/io/json.h"
#include "core/io/text.h"

#include <fmt/core.h>

#include <ostream>

namespace gw::motif {
namespace {

struct Row {
    std::string id, name;
    std::size_t sites = 0;
    const AccuracyProfile* profile = nullptr;
    const AccuracyProfile* control = nullptr;
};

/// The medians come last.
std::vector<Row> rowsOf(std::span<const Study> studies, const Trial& trial, bool mediansOnly) {
    const bool controlled = !trial.controls.empty();
    std::vector<Row> rows;
    std::size_t sites = 0;
    for (std::size_t index = 0; index < studies.size(); ++index) {
        const Study& study = studies[index];
        sites += study.sites.size();
        if (!mediansOnly)
            rows.push_back({study.matrix.id, study.matrix.label(), study.sites.size(), &trial.profiles[index],
                            controlled ? &trial.controls[index] : nullptr});
    }
    rows.push_back({"median", "median", sites, &trial.median, controlled ? &trial.medianControl : nullptr});
    return rows;
}

void writeTable(std::ostream& out, std::span<const Study> studies, std::span<const Trial> trials, bool mediansOnly,
                bool everyThreshold) {
    out << "background\torder\tmatrix\tname\tsites\tthreshold\tsensitivity\tppv\taccuracy\tfalse_per_mb"
        << (trials.front().controls.empty() ? "\n" : "\tpermuted_accuracy\n");
    for (const Trial& trial : trials) {
        for (const Row& row : rowsOf(studies, trial, mediansOnly)) {
            const auto points = [&](const AccuracyProfile& profile) {
                return everyThreshold ? std::span(profile.points) : std::span(&profile.best, 1);
            };
            std::size_t at = 0;
            for (const AccuracyPoint& point : points(*row.profile)) {
                out << fmt::format("{}\t{}\t{}\t{}\t{}\t{:g}\t{:.3f}\t{:.3f}\t{:.3f}\t{:.0f}",
                                   tableCell(trial.choice.name()), trial.order(), tableCell(row.id),
                                   tableCell(row.name), row.sites, point.threshold, point.sensitivity, point.ppv,
                                   point.accuracy, point.falsePerMb);
                if (row.control)
                    out << fmt::format("\t{:.3f}",
                                       at < points(*row.control).size() ? points(*row.control)[at].accuracy : 0);
                out << '\n';
                ++at;
            }
        }
    }
}

} // namespace

void writeComparison(std::ostream& out, std::span<const Study> studies, std::span<const Trial> trials,
                     bool mediansOnly) {
    writeTable(out, studies, trials, mediansOnly, false);
}

void writeProfiles(std::ostream& out, std::span<const Study> studies, std::span<const Trial> trials, bool mediansOnly) {
    writeTable(out, studies, trials, mediansOnly, true);
}

void writeComparisonJson(std::ostream& out, std::span<const Study> studies, std::span<const Trial> trials,
                         bool mediansOnly) {
    using Json = nlohmann::ordered_json;
    const auto figures = [](const Row& row) {
        const AccuracyPoint& best = row.profile->best;
        Json json{{"sites", row.sites}, {"threshold", best.threshold}, {"sensitivity", best.sensitivity},
                  {"ppv", best.ppv},    {"accuracy", best.accuracy},   {"false_per_mb", best.falsePerMb}};
        if (row.control)
            json["permuted_accuracy"] = row.control->best.accuracy;
        return json;
    };
    Json list = Json::array();
    for (const Trial& trial : trials) {
        const std::vector<Row> rows = rowsOf(studies, trial, mediansOnly);
        Json entry{{"background", trial.choice.name()},
                   {"order", trial.order()},
                   {"enough_sequence", trial.shortage().empty()},
                   {"median", figures(rows.back())}};
        for (const Row& row : std::span(rows).first(rows.size() - 1)) {
            entry["matrices"].push_back({{"matrix", row.id}, {"name", row.name}});
            entry["matrices"].back().update(figures(row));
        }
        list.push_back(std::move(entry));
    }
    out << Json{{"best", winnerOf(trials)}, {"backgrounds", list}}.dump(-1, ' ', false, Json::error_handler_t::replace)
        << '\n';
}

} // namespace gw::motif
