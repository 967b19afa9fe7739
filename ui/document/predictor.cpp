#include "ui/document/predictor.h"

#include "core/base/error.h"
#include "core/genes/model_choice.h"
#include "core/io/locus_text.h"
#include "core/workflows/predict_project.h"
#include "core/workflows/project_models.h"
#include "ui/document/document.h"
#include "ui/theme/text.h"

#include <QFileInfo>

namespace gw::ui {

Predictor::Predictor(Document& document) : m_document(document) {
    const QJsonObject saved = document.state("model");
    m_doubt = saved["doubt"].toString();
    m_geneticCode = saved["geneticCode"].toInt();
    m_ticks = saved["evidence"].toObject();
    if (saved.contains("boundaryCredit"))
        m_credit = std::max(saved["boundaryCredit"].toDouble(), 0.0);
    m_saveSoon.setSingleShot(true);
    m_saveSoon.callOnTimeout([this] { save(); });
    document.listen(&document, Change::Contents, [this] {
        if (readEvidence())
            Q_EMIT m_document.changed(Change::Model);
    });
    QString name = saved["name"].toString();
    for (const GeneSetInfo& set : document.geneSets())
        if (saved.isEmpty() && set.role == GeneSetRole::Predicted)
            name = qs(set.provenance.model);
    load(name, saved["automatic"].toBool(name.isEmpty()));
}

Predictor::~Predictor() {
    if (m_saveSoon.isActive())
        save();
}

std::vector<TrackId> Predictor::chosenTracks() const {
    const std::vector<TrackId> usual = usualEvidence(*m_document.project());
    std::vector<TrackId> tracks;
    for (const TrackInfo& info : m_document.tracks())
        if (m_ticks[QString::number(info.id)].toBool(std::ranges::count(usual, info.id) > 0))
            tracks.push_back(info.id);
    return tracks;
}

void Predictor::useModel(const QString& nameOrFile) {
    m_credit.reset();
    m_doubt.clear();
    load(nameOrFile, nameOrFile.isEmpty());
    Q_EMIT m_document.changed(Change::Model);
}

void Predictor::useGeneticCode(int id) {
    m_geneticCode = id;
    load(m_name, m_automatic || m_name.isEmpty());
    Q_EMIT m_document.changed(Change::Model);
}

void Predictor::useTracks(const std::vector<TrackId>& tracks) {
    for (const TrackInfo& info : m_document.tracks())
        m_ticks[QString::number(info.id)] = std::ranges::count(tracks, info.id) > 0;
    save();
    if (readEvidence())
        Q_EMIT m_document.changed(Change::Model);
}

void Predictor::useBoundaryCredit(double credit) {
    m_credit = credit;
    m_saveSoon.start(400);
    Q_EMIT m_document.changed(Change::Decoding);
}

void Predictor::setPreviewing(bool previewing) {
    m_previewing = previewing;
    Q_EMIT m_document.changed(Change::Decoding);
}

bool Predictor::readEvidence() {
    std::vector<TrackId> tracks = chosenTracks();
    for (const TrackInfo& info : m_document.tracks())
        if (info.kind == TrackKind::Alignment && (!m_model || m_model->card.informants.empty()))
            std::erase(tracks, info.id);
    const TrackEvidence before = std::exchange(m_evidence, evidenceOf(m_document, tracks));
    return before.tracks != m_evidence.tracks;
}

void Predictor::save() {
    QJsonObject state{{"name", m_name},
                      {"automatic", m_automatic},
                      {"doubt", m_doubt},
                      {"geneticCode", m_geneticCode},
                      {"evidence", m_ticks}};
    if (m_credit)
        state["boundaryCredit"] = *m_credit;
    m_document.setState("model", state);
}

void Predictor::load(const QString& nameOrFile, bool automatic) {
    m_model = nullptr;
    m_name = nameOrFile;
    m_automatic = automatic;
    m_loading = true;
    m_request = m_document.jobs().request(
        [project = m_document.project(), given = nameOrFile.toStdString(),
         code = m_geneticCode](const Progress& progress) {
            const ModelChoice choice = given.empty() ? chooseModel(*project->genome(), progress) : ModelChoice{given};
            const auto model = std::make_shared<GeneModel>(*loadModel(*project, choice.name));
            model->geneticCode = code == 0 ? model->geneticCode : code;
            return std::pair(choice, model);
        },
        [this](const auto& loaded) {
            const ModelChoice& choice = loaded.first;
            if (m_name.isEmpty()) {
                const QString reason = qs("Using the " + choice.name + " model. " + choice.reason);
                m_doubt = choice.fitsWell ? QString() : reason + " See the Training tab.";
                Q_EMIT m_document.announced(choice.fitsWell ? reason : m_doubt);
            }
            m_name = qs(choice.name);
            m_model = loaded.second;
            m_loading = false;
            readEvidence();
            save();
            Q_EMIT m_document.changed(Change::Model);
            for (const std::optional<Locus>& region : std::exchange(m_waiting, {}))
                predict(region);
        },
        [this](const QString& cause) {
            m_name.clear();
            m_waiting.clear();
            m_loading = false;
            Q_EMIT m_document.changed(Change::Model);
            Q_EMIT m_document.warned(cause + "\nChoose another model.");
        });
}

void Predictor::predict(std::optional<Locus> region) {
    if (m_loading) {
        m_waiting.push_back(region);
        return;
    }
    if (!m_model)
        throw InputError("Choose a model first.");
    const QString where = region ? qs(formatLocus(m_document.genome(), *region)) : "the genome";
    if (const std::string lack = checkEvidence(m_model->card, m_evidence.sources); !lack.empty())
        Q_EMIT m_document.warned(qs(lack));
    GeneModel model = *m_model;
    const PredictionSettings settings{m_evidence.names,
                                      boundaryCredit() == model.boundaryCredit ? std::nullopt : m_credit};
    model.boundaryCredit = boundaryCredit();
    const auto stored = std::make_shared<std::pair<GeneSetId, std::int64_t>>();
    m_document.modify(
        "Predict genes in " + where,
        [stored, model, settings, name = m_name.toStdString(),
         options = PredictOptions{region, m_evidence.sources}](Project& project, const Progress& progress) {
            const std::vector<Gene> genes = predictGenes(*project.genome(), model, options, progress);
            progress.report("Storing", 1);
            *stored = {storePrediction(project, name, options, genes, settings), std::ssize(genes)};
        },
        [this, stored, name = modelTitle(m_name)] {
            const auto [set, count] = *stored;
            m_document.setWorkingSet(set);
            Q_EMIT m_document.announced(QString("Predicted %1 with the %2 model").arg(countText(count, "gene"), name));
            if (!m_doubt.isEmpty())
                Q_EMIT m_document.warned(m_doubt);
        });
}

QString modelTitle(const QString& nameOrFile) {
    return QFileInfo(nameOrFile).fileName();
}

} // namespace gw::ui
