#include "ui/workspaces/splice/lab.h"

#include "core/splice/rules/rule_text.h"
#include "core/workflows/splice/project_sites.h"
#include "ui/theme/text.h"

namespace gw::ui {

using namespace splice;

Lab::Lab(Document& document) : m_document(document) {
    settings.rules = document.state("splice")["rules"].toString().toStdString();
}

void Lab::setRules(const QString& text) {
    const std::string rules = text == qs(textbookRules()) ? "" : text.toStdString();
    if (std::exchange(settings.rules, rules) != rules)
        m_document.setState("splice", {{"version", 1}, {"rules", qs(rules)}});
}

void Lab::listen(QObject* context, Event event, std::function<void()> listener) {
    m_listeners.push_back({context, event, std::move(listener)});
}

void Lab::announce(Event event) {
    for (const Listener& listener : std::vector(m_listeners))
        if (listener.context && listener.event == event)
            m_document.attempt(listener.call);
}

void Lab::settle(Sites sites, const QString& status, bool failed) {
    m_sites = std::move(sites);
    m_status = status;
    m_failed = failed;
    m_results.clear();
    announce(Event::Sites);
    announce(Event::Results);
}

void Lab::load(const SiteSource& source) {
    m_request = {};
    m_waiting.clear();
    const GeneSetInfo* set = source.set ? m_document.geneSet(*source.set) : nullptr;
    if (!set && (source.trueFiles.empty() || source.falseFiles.empty()))
        return settle({}, "Choose windows of true and of false sites: FASTA, or one on each line.", false);
    settle({}, "Collecting the sites…", false);
    const auto read = [source, name = set ? set->name : "", project = m_document.project()](const Progress& progress) {
        Report report;
        const auto sites = std::make_shared<const SiteData>(
            source.set
                ? sitesFromGenes(*project->genome(), genesOfSet(*project, *source.set), name, source.choice, progress)
                : sitesFromFiles(source.trueFiles, source.falseFiles, source.choice, report, progress));
        QString status = qs(sites->description());
        for (const std::string& line : reportLines(report, 1))
            status += '\n' + qs(line);
        return std::pair(sites, status);
    };
    m_request = m_document.jobs().request(
        read,
        [this](const std::pair<Sites, QString>& found) {
            settle(found.first, found.second, false);
            crossValidate(std::exchange(m_waiting, {}));
        },
        [this](const QString& cause) { settle({}, cause, true); });
}

void Lab::crossValidate(std::vector<const Method*> methods) {
    if (!m_sites) {
        m_waiting = std::move(methods);
        return;
    }
    for (const Method* method : methods) {
        const auto work = [method, count = folds](const Sites& sites, const MethodSettings& chosen,
                                                  const Progress& progress) {
            const auto heldOut = std::make_shared<const HeldOut>(splice::crossValidate(
                *method, sites->windows, foldsOf(sites->windows, count, chosen.seed), chosen, progress));
            ScoredSet set = scoredSetOf(sites, *method, heldOut->scores, Basis::CrossValidated);
            return LabResult{heldOut, std::make_shared<const RankedSet>(std::move(set), progress), chosen};
        };
        run(this, "Cross-validate " + qs(method->name), work, [this, method](LabResult result) {
            const auto old =
                std::ranges::find(m_results, method, [](const LabResult& one) { return one.heldOut->method; });
            (old == m_results.end() ? m_results.emplace_back() : *old) = std::move(result);
            announce(Event::Results);
        });
    }
}

SpliceModel trainOn(const SiteData& sites, const Method& method, const MethodSettings& settings,
                    const Progress& progress) {
    SpliceModel model = trainModel(method, sites.windows, settings, progress);
    model.source = sites.source;
    return model;
}

} // namespace gw::ui
