#include "ui/document/document.h"

#include "core/annotation/transcript.h"
#include "core/workflows/curate.h"
#include "core/workflows/import.h"
#include "core/workflows/model_files.h"
#include "ui/document/adding.h"
#include "ui/document/advisor.h"
#include "ui/document/model_thresholds.h"
#include "ui/document/predictor.h"
#include "ui/document/thresholds.h"
#include "ui/theme/text.h"

#include <QJsonDocument>
#include <QPointer>

namespace gw::ui {
namespace {

constexpr int watchMilliseconds = 1500;

/// The newest prediction, or else the first set.
std::optional<GeneSetId> defaultWorkingSet(const std::vector<GeneSetInfo>& sets) {
    std::optional<GeneSetId> chosen;
    for (const GeneSetInfo& set : sets)
        if (!chosen || set.role == GeneSetRole::Predicted)
            chosen = set.id;
    return chosen;
}

} // namespace

Document::Document(std::shared_ptr<Project> project, Jobs& jobs) : m_project(std::move(project)), m_jobs(jobs) {
    m_workingSet = state("working-set")["id"].toInteger();
    m_project->changedElsewhere();
    readContents();
    m_predictor = std::make_unique<Predictor>(*this);
    m_advisor = std::make_unique<Advisor>(*this);
    m_thresholds = std::make_unique<Thresholds>(*this, m_project);
    addModelThresholds(*this); // First, so that the panel starts with them.

    connect(&m_watch, &QTimer::timeout, this, [this] {
        attempt([this] {
            if (!m_jobs.current() && m_project->changedElsewhere())
                reload();
        });
    });
    m_watch.start(watchMilliseconds);
}

Document::~Document() = default;

const GeneSetInfo* Document::geneSet(GeneSetId id) const {
    const auto found = std::ranges::find(m_geneSets, id, &GeneSetInfo::id);
    return found == m_geneSets.end() ? nullptr : &*found;
}

void Document::setWorkingSet(GeneSetId set) {
    if (std::exchange(m_workingSet, set) == set)
        return;
    setState("working-set", {{"id", static_cast<qint64>(set)}});
    Q_EMIT changed(Change::WorkingSet);
}

std::optional<GeneSetId> Document::referenceFor(GeneSetId set) const {
    for (const GeneSetInfo& other : m_geneSets)
        if (other.role == GeneSetRole::Reference && other.id != set)
            return other.id;
    return {};
}

void Document::select(Selection selection) {
    if (selection == m_selection)
        return;
    storeSelection(std::move(selection));
    Q_EMIT changed(Change::Selection);
}

std::optional<Locus> Document::selectLatest(GeneKey key) {
    const std::optional<StoredGene> gene = m_project->gene(key);
    if (!gene)
        return {};
    select(Selection::ofGene(gw::curatedVersion(*m_project, *gene).value_or(*gene)));
    return m_selection.locus();
}

bool Document::selectionIsCurated() const {
    const GeneSetInfo* set = m_selection.stored ? geneSet(m_selection.stored->set) : nullptr;
    return set && set->role == GeneSetRole::Curated;
}

void Document::setMark(std::optional<Locus> mark) {
    if (std::exchange(m_mark, mark) != mark)
        Q_EMIT changed(Change::Mark);
}

void Document::setPreview(std::optional<Gene> gene) {
    if (gene == m_preview)
        return;
    m_preview = std::move(gene);
    Q_EMIT changed(Change::Preview);
}

void Document::edit(const QString& description, const std::vector<StoredGene>& before, std::vector<Gene> after,
                    const Selection& focus) {
    const Edit done = curate(*m_project, description.toStdString(), before, std::move(after));
    if (!done.changes.empty())
        finishEdit(done, {}, focus);
}

std::optional<Locus> Document::undo() {
    return finishEdit(m_project->undo(), "Undone: ", m_selection);
}

std::optional<Locus> Document::redo() {
    return finishEdit(m_project->redo(), "Redone: ", m_selection);
}

void Document::modify(const QString& title, std::function<void(Project&, const Progress&)> write,
                      std::function<void()> afterwards) {
    const auto work = [project = m_project, write](const Progress& progress) {
        write(*project, progress);
        return true;
    };
    m_jobs.start(title, work, [self = QPointer(this), afterwards](bool) {
        if (self)
            self->reload();
        if (self && afterwards)
            afterwards();
    });
}

void Document::importFiles(const std::vector<std::filesystem::path>& files) {
    std::vector<std::filesystem::path> data;
    for (const std::filesystem::path& file : files) {
        if (const std::optional<ModelFile> kind = kindOfModelFile(file))
            addModelFile(*this, file, *kind);
        else
            data.push_back(file);
    }
    if (data.empty())
        return;
    const QString what = data.size() == 1 ? pathText(data[0].filename()) : countText(std::ssize(data), "file");
    modify(
        "Import " + what,
        [data](Project& project, const Progress& progress) { gw::importFiles(project, data, progress); },
        [this, what] { Q_EMIT announced("Imported " + what); });
}

QJsonObject Document::state(const std::string& key) const {
    return QJsonDocument::fromJson(QByteArray::fromStdString(m_project->setting("window/" + key).value_or("")))
        .object();
}

void Document::setState(const std::string& key, const QJsonObject& value) {
    attempt([&] {
        if (m_keepsState && writable() && value != state(key))
            m_project->setSetting("window/" + key, QJsonDocument(value).toJson(QJsonDocument::Compact).toStdString());
    });
}

void Document::attempt(const std::function<void()>& step) {
    try {
        step();
    } catch (const std::exception& error) {
        Q_EMIT warned(qs(error.what()));
    }
}

void Document::listen(QObject* context, Changes changes, std::function<void()> listener) {
    connect(this, &Document::changed, context, [this, changes, listener = std::move(listener)](Changes happened) {
        if (happened & changes)
            attempt(listener);
    });
}

void Document::readContents() {
    m_genome = m_project->genome();
    m_geneSets = m_project->geneSets();
    m_tracks = m_project->tracks();
    m_history = m_project->history();
    if (!m_workingSet || !geneSet(*m_workingSet))
        m_workingSet = defaultWorkingSet(m_geneSets);
}

void Document::reload() {
    m_thresholds->reread();
    readContents();
    if (m_selection.stored) {
        const std::optional<StoredGene> gene = m_project->gene(m_selection.key());
        storeSelection(gene == m_selection.stored ? m_selection : gene ? m_selection.following(*gene) : Selection{});
    }
    Q_EMIT changed(Change::Contents | Change::Edit | Change::WorkingSet | Change::Selection | Change::Threshold);
}

void Document::storeSelection(Selection selection) {
    m_selection = std::move(selection);
    m_preview.reset();
    m_curatedVersion = m_selection.stored ? gw::curatedVersion(*m_project, *m_selection.stored) : std::nullopt;
}

std::optional<Locus> Document::finishEdit(const std::optional<Edit>& edit, const QString& verb,
                                          const Selection& focus) {
    if (!edit)
        return {};
    const std::vector<GeneSetInfo> setsBefore = m_geneSets;
    readContents();
    const bool setsChanged = !std::ranges::equal(setsBefore, m_geneSets, {}, &GeneSetInfo::id, &GeneSetInfo::id);

    const GeneChange& first = edit->changes.front();
    const Gene& gene = first.after ? *first.after : *first.before;
    const bool sameGene = focus.locus() && focus.sequence == gene.sequence && focus.locus()->range.overlaps(gene.span);
    const Selection from = sameGene ? focus : Selection{};
    std::optional<StoredGene> now;
    if (first.after)
        now = {first.key, edit->set, gene};
    else if (m_workingSet) // The gene that it stood in for is back in force.
        for (StoredGene& original : m_project->genes(*m_workingSet, gene.locus()))
            if (!now && standsInFor(gene, original.gene))
                now = std::move(original);
    storeSelection(now ? from.following(std::move(*now)) : Selection{});

    Q_EMIT changed(Change::Edit | Change::Selection |
                   (setsChanged ? Change::Contents | Change::WorkingSet : Changes()));
    Q_EMIT announced(verb + qs(edit->description));
    return gene.locus();
}

} // namespace gw::ui
