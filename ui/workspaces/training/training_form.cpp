#include "ui/workspaces/training/training_form.h"

#include "core/workflows/project_models.h"
#include "ui/document/evidence_choice.h"
#include "ui/theme/text.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace gw::ui {
namespace {

constexpr std::array methodMeanings{"A convolutional network: the most accurate", "A generative hidden Markov model",
                                    "Support vector sensors with piecewise-linear scores",
                                    "A random field over generative and phylogenetic features",
                                    "Boundary classifiers and word features over an alignment"};
constexpr std::array objectiveMeanings{
    "Conditional maximum likelihood", "Structured large margin", "Maximum expected accuracy of bases, after cml",
    "Maximum expected accuracy of exon boundaries, after cml", "Frequencies as they are counted"};

void addChoice(QComboBox* box, const QString& name, const QString& meaning, const QVariant& data = {}) {
    box->addItem(name, data);
    box->setItemData(box->count() - 1, plainTip(meaning), Qt::ToolTipRole);
}

} // namespace

TrainingForm::TrainingForm(Document& document)
    : m_document(document), m_set(new GeneSetBox(document, "Genes to learn from", "No genes: self-train")),
      m_base(new GeneSetBox(document, "Uncorrected genes", "None")), m_method(new QComboBox),
      m_objective(new QComboBox), m_start(new QComboBox),
      m_evidence(makeMenuButton("Training evidence", [this](QMenu& menu) { fillEvidence(menu); })),
      m_tree(makeButton("")), m_name(new QLineEdit), m_steps(new QSpinBox), m_form(new QFormLayout(this)) {
    for (std::size_t index = 0; index < geneMethodNames.size(); ++index)
        addChoice(m_method, qs(geneMethodNames[index]), methodMeanings[index]);
    m_method->setAccessibleName("Method");
    m_objective->setAccessibleName("Objective");
    m_start->setAccessibleName("Starting model");
    m_tree->setAccessibleName("Tree");
    m_tree->setToolTip("A Newick tree of the alignment's species, with branch lengths");
    for (QToolButton* button : {m_evidence, m_tree})
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_name->setAccessibleName("Model name");
    m_steps->setAccessibleName("Steps");
    m_steps->setRange(0, 1'000'000);
    m_steps->setSingleStep(100);
    m_steps->setSpecialValueText("As suits the genes");
    m_steps->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_base->setToolTip("The set that you were correcting: its other genes are learned too");

    m_form->setContentsMargins({});
    m_form->setSpacing(em(0.55));
    for (const auto& [title, field] : std::initializer_list<std::pair<QString, QWidget*>>{{"Learn from", m_set},
                                                                                          {"With the rest of", m_base},
                                                                                          {"Method", m_method},
                                                                                          {"Objective", m_objective},
                                                                                          {"Evidence", m_evidence},
                                                                                          {"Tree", m_tree},
                                                                                          {"Start from", m_start},
                                                                                          {"Steps", m_steps},
                                                                                          {"Name", m_name}})
        m_form->addRow(makeLabel(title, TextStyle::Body, Tone::Muted), field);

    m_set->choose(document.referenceFor(0));
    // A model that learned its own predictions would also be judged by them, so known genes come first.
    offerBaseSet(document, m_set, m_base, [&document] { return document.referenceFor(0); });
    followMethod();
    document.listen(this, Change::Contents, [this] { listModels(); });
    connect(m_method, &QComboBox::currentIndexChanged, this,
            [this] { m_document.attempt([this] { followMethod(); }); });
    connect(m_objective, &QComboBox::currentIndexChanged, this, &TrainingForm::follow);
    connect(m_tree, &QToolButton::clicked, this, [this] {
        m_treeFile = QFileDialog::getOpenFileName(this, "Open a Newick tree");
        follow();
    });
}

std::optional<ExportOptions> TrainingForm::genes() const {
    if (!m_set->chosen())
        return {};
    return ExportOptions{.set = *m_set->chosen(),
                         .base = m_base->chosen() == m_set->chosen() ? std::nullopt : m_base->chosen()};
}

TrainOptions TrainingForm::options() const {
    const QString name = m_name->text().trimmed();
    const GenomeEvidence evidence = chosenEvidence().sources;
    std::vector<std::string> informants;
    if (evidence.alignment && !m_leftOut.isEmpty())
        std::ranges::copy_if(evidence.alignment->species, std::back_inserter(informants),
                             [this](const std::string& species) { return !m_leftOut.contains(qs(species)); });
    return {.from = m_start->currentData().toString().toStdString(),
            .steps = m_steps->value(),
            .name = (name.isEmpty() ? m_name->placeholderText() : name).toStdString(),
            .description =
                "Trained on " + (m_set->chosen() ? m_set->currentText().toStdString() : "its own predictions"),
            .method = method(),
            .objective = objective(),
            .evidence = evidence,
            .informants = informants,
            .tree = needsTree() && !m_treeFile.isEmpty() ? toPath(m_treeFile) : std::filesystem::path()};
}

GeneMethod TrainingForm::method() const {
    return static_cast<GeneMethod>(m_method->currentIndex());
}

Objective TrainingForm::objective() const {
    return static_cast<Objective>(m_objective->currentIndex());
}

TrackEvidence TrainingForm::chosenEvidence() const {
    std::vector<TrackId> tracks = m_tracks;
    for (const TrackInfo& info : m_document.tracks())
        if (info.kind == TrackKind::Alignment && method() == GeneMethod::Msplicer)
            std::erase(tracks, info.id);
    return evidenceOf(m_document, tracks);
}

bool TrainingForm::needsTree() const {
    return (method() == GeneMethod::Ghmm || method() == GeneMethod::Conrad) && chosenEvidence().sources.alignment;
}

void TrainingForm::followMethod() {
    const QSignalBlocker quiet(m_objective);
    m_objective->clear();
    for (std::size_t index = 0; index < objectiveNames.size(); ++index)
        if (static_cast<Objective>(index) != Objective::Counting || method() == GeneMethod::Ghmm)
            addChoice(m_objective, qs(objectiveNames[index]), objectiveMeanings[index]);
    m_objective->setCurrentIndex(static_cast<int>(usualObjective(method())));
    m_start->clear();
    listModels();
}

void TrainingForm::listModels() {
    const QVariant usual = qs(method() == GeneMethod::Neural ? generalModel : TrainOptions::fromScratch);
    const QVariant chosen = m_start->count() > 0 ? m_start->currentData() : usual;
    m_start->clear();
    for (const std::vector<ModelCard>& cards : {bundledModels(), projectModels(*m_document.project())})
        for (const ModelCard& card : cards)
            if (card.method == method())
                addChoice(m_start, qs(card.name), qs(card.description), qs(card.name));
    m_start->addItem("Scratch", qs(TrainOptions::fromScratch));
    m_start->setCurrentIndex(m_start->findData(chosen));
    follow();
}

void TrainingForm::follow() {
    const EvidenceNames names = chosenEvidence().names;
    QStringList chosen;
    for (const std::string& name : names.transcripts)
        chosen << qs(name);
    chosen << qs(names.alignment);
    const auto write = [](QToolButton* button, const QString& text, const QString& end) {
        button->setText(plainEntry(button->fontMetrics().elidedText(text, Qt::ElideRight, em(12))) + end);
    };
    write(m_evidence, dotted(chosen).isEmpty() ? "None" : dotted(chosen), " ▾");
    write(m_tree, m_treeFile.isEmpty() ? "Choose a file…" : QFileInfo(m_treeFile).fileName(), "");
    m_form->setRowVisible(m_tree, needsTree());
    for (QWidget* field : std::initializer_list<QWidget*>{m_start, m_steps})
        field->setEnabled(objective() != Objective::Counting);
    m_name->setPlaceholderText(method() == GeneMethod::Neural ? pathText(m_document.project()->path().stem())
                                                              : qs(nameOf(method())));
}

void TrainingForm::fillEvidence(QMenu& menu) {
    fillEvidenceMenu(menu, m_document, m_tracks, method() == GeneMethod::Msplicer ? "msplicer reads no alignment" : "",
                     [this](std::vector<TrackId> tracks) {
                         m_tracks = std::move(tracks);
                         m_leftOut.clear();
                         follow();
                     });
    const std::optional<AlignmentSource> alignment = chosenEvidence().sources.alignment;
    if (!alignment)
        return;
    menu.addSeparator();
    for (const std::string& name : alignment->species) {
        const QString species = qs(name);
        QAction* action = menu.addAction("Informant: " + plainEntry(species), this, [this, species] {
            if (m_leftOut.removeAll(species) == 0)
                m_leftOut << species;
        });
        action->setCheckable(true);
        action->setChecked(!m_leftOut.contains(species));
        action->setEnabled(!action->isChecked() || m_leftOut.size() + 1 < std::ssize(alignment->species));
    }
}

} // namespace gw::ui
