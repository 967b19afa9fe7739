#include "core/workflows/teaching/exercise.h"
#include "ui/document/output.h"
#include "ui/document/predictor.h"
#include "ui/panels/panel.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/lessons/exercises/class_view.h"
#include "ui/workspaces/lessons/exercises/exercise_card.h"
#include "ui/workspaces/lessons/teaching.h"

#include <QCheckBox>
#include <QJsonDocument>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>

namespace gw::ui {
namespace {

/// A longer list is narrowed by typing.
constexpr int mostListed = 500;

QLineEdit* makeField(const QString& name, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    return field;
}

class ExerciseForm final : public QWidget {
public:
    explicit ExerciseForm(Document& document)
        : m_document(document), m_set(new GeneSetBox(document, "Genes to set from")) {
        m_genes->setObjectName("list");
        m_genes->setAccessibleName("Genes to set");
        m_selfMarking->setToolTip("The file then holds the answers, scrambled: a determined student can read them.\n"
                                  "Otherwise only this project holds them.");
        m_selfMarking->setChecked(true);
        m_evidence->setChecked(true);
        m_create->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        const auto [card, inside] = makeCard(0.3);
        inside->addWidget(m_genes);
        QVBoxLayout* column = makeColumn(this, 1, 0.6);
        column->addWidget(makeLabel("Set an exercise", TextStyle::Title));
        column->addWidget(makeParagraph("Each gene that you tick becomes a bare piece of sequence for students to "
                                        "annotate.",
                                        TextStyle::Body, Tone::Muted));
        column->addWidget(m_title);
        column->addWidget(m_instructions);
        column->addLayout(makeRow({m_set, m_filter}));
        column->addWidget(card, 1);
        for (QWidget* widget : std::initializer_list<QWidget*>{m_selfMarking, m_evidence, m_create})
            column->addWidget(widget);
        setFixedWidth(em(26));

        connect(m_set, &QComboBox::currentIndexChanged, this, [this] { load(); });
        connect(m_filter, &QLineEdit::textChanged, this, [this] { list(); });
        connect(m_create, &QToolButton::clicked, this, [this] { m_document.attempt([this] { create(); }); });
        connect(m_genes, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            const GeneKey key = item->data(Qt::UserRole).toLongLong();
            std::erase(m_ticked, key);
            if (item->checkState() == Qt::Checked)
                m_ticked.push_back(key);
            count();
        });
    }

protected:
    void showEvent(QShowEvent*) override { load(); }

private:
    void load() {
        if (!isVisible())
            return;
        m_loading = m_document.jobs().request(
            [project = m_document.project(), set = m_set->chosen()](const Progress&) {
                return set ? project->summaries(*set) : std::vector<GeneSummary>();
            },
            [this](std::vector<GeneSummary> genes) {
                m_summaries = std::move(genes);
                std::erase_if(m_ticked, [this](GeneKey key) {
                    return std::ranges::count(m_summaries, key, &GeneSummary::key) == 0;
                });
                list();
            });
    }

    void list() {
        m_genes->clear();
        for (const GeneSummary& gene : m_summaries) {
            if (m_genes->count() == mostListed)
                break;
            if (!qs(gene.label).contains(m_filter->text().trimmed(), Qt::CaseInsensitive))
                continue;
            auto* item = new QListWidgetItem(dotted({qs(gene.label), lengthText(gene.locus.range.length())}));
            item->setData(Qt::UserRole, qint64{gene.key});
            item->setCheckState(std::ranges::count(m_ticked, gene.key) > 0 ? Qt::Checked : Qt::Unchecked);
            item->setSizeHint({0, em(1.8)});
            m_genes->addItem(item);
        }
        count();
    }

    void count() {
        m_create->setEnabled(!m_ticked.empty());
        m_create->setText(!m_ticked.empty() ? "Write an exercise of " + countText(std::ssize(m_ticked), "gene") + "…"
                          : m_summaries.empty() ? "Import some genes first"
                                                : "Tick some genes");
    }

    void create() {
        std::vector<Gene> genes;
        for (const GeneKey key : m_ticked)
            if (std::optional<StoredGene> stored = m_document.project()->gene(key))
                genes.push_back(std::move(stored->gene));
        const QString title = m_title->text().trimmed().isEmpty() ? "Exercise" : m_title->text().trimmed();
        const auto path = askBesideProject(m_document, this,
                                           {"Write the exercise", QString(title).remove('.'), {"Exercise (*.gwp)"}});
        if (!path)
            return;
        ExerciseOptions options{title.toStdString(),
                                m_instructions->text().trimmed().toStdString(),
                                m_selfMarking->isChecked(),
                                m_evidence->isChecked(),
                                {}};
        // The model's tracks would show the answer at a glance.
        options.settings["window/tracks"] =
            R"({"list":[{"key":"coding","visible":false},{"key":"sites","visible":false}]})";
        // A few genes are too little to choose a model by. One trained here may know the answers, so it stays here.
        const Predictor& predictor = m_document.predictor();
        if (std::ranges::count(bundledModels(), predictor.modelName().toStdString(), &ModelCard::name) > 0)
            options.settings["window/model"] =
                QJsonDocument(QJsonObject{{"name", predictor.modelName()}, {"geneticCode", predictor.geneticCode()}})
                    .toJson(QJsonDocument::Compact)
                    .toStdString();
        m_document.modify(
            "Write the exercise",
            [=](Project& project, const Progress& progress) {
                createExercise(project, genes, options, *path, progress);
            },
            [path, alive = QPointer(&m_document)] {
                if (alive)
                    Q_EMIT alive->announced("Give each student a copy of " + pathText(*path));
            });
    }

    Document& m_document;
    std::vector<GeneSummary> m_summaries;
    std::vector<GeneKey> m_ticked; ///< In the order of the tasks.
    Request m_loading;
    QLineEdit* m_title = makeField("Title", "Title");
    QLineEdit* m_instructions = makeField("Instructions", "Instructions for the students, if any");
    GeneSetBox* m_set;
    QLineEdit* m_filter = makeField("Find a gene", "Find a gene");
    QListWidget* m_genes = new QListWidget;
    QCheckBox* m_selfMarking = new QCheckBox("Students can check their own work");
    QCheckBox* m_evidence = new QCheckBox("Include RNA-seq and alignments");
    QToolButton* m_create = makeButton("Tick some genes", ButtonStyle::Primary);
};

} // namespace

QWidget* makeExercisesWorkspace(const WorkspaceContext& context) {
    auto* workspace = new QWidget;
    QWidget* left = nullptr;
    if (isExercise(*context.document.project())) {
        QToolButton* resume = makeButton("Go to the exercise", ButtonStyle::Primary);
        QObject::connect(resume, &QToolButton::clicked, workspace, [&context] {
            context.setSidePanel(makeExerciseCard(context));
            context.showInBrowser({});
        });
        QVBoxLayout* column = makeColumn(left = new QWidget, 1, 0.7);
        column->addWidget(makeLabel("This project is an exercise", TextStyle::Heading));
        column->addWidget(resume);
        column->addStretch();
    } else {
        left = new ExerciseForm(context.document);
    }
    QHBoxLayout* row = makeRow({left, makeClassView(context.document)});
    row->setStretch(1, 1);
    workspace->setLayout(row);
    return workspace;
}

} // namespace gw::ui
