#include "ui/workspaces/lessons/exercises/exercise_card.h"

#include "core/base/error.h"
#include "core/workflows/project_home.h"
#include "core/workflows/site_base.h"
#include "ui/document/actions.h"
#include "ui/document/document.h"
#include "ui/document/output.h"
#include "ui/panels/row_view.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/lessons/side_panel.h"

#include <QLineEdit>
#include <QPointer>
#include <QScrollArea>
#include <QShowEvent>

namespace gw::ui {
namespace {

constexpr Position closeUp = 40;

class ExerciseCard final : public SidePanel {
public:
    ExerciseCard(const WorkspaceContext& context, Exercise exercise, const StudentRecord& student)
        : m_context(context), m_exercise(std::move(exercise)), m_name(new QLineEdit(qs(student.name))),
          m_tasks(new RowView("Tasks", {{"Task"}, {"Length", 5.5, Qt::AlignRight}, {"Right", 6, Qt::AlignRight}},
                              std::bind_front(&ExerciseCard::taskCell, this),
                              std::bind_front(&ExerciseCard::turnTo, this))),
          m_marksColumn(new QVBoxLayout) {
        m_name->setAccessibleName("Your name");
        m_name->setPlaceholderText("Your name, for the teacher");
        m_tasks->fitRows(5);
        m_tasks->setRowCount(m_exercise.tasks.size());
        m_tasks->showChosen(0);
        m_marksColumn->setSpacing(em(0.15));

        auto* content = new QWidget;
        QVBoxLayout* body = makeColumn(content, 1, 0.7);
        body->addWidget(makeLabel("Exercise", TextStyle::Small, Tone::Muted));
        body->addWidget(makeParagraph(qs(m_exercise.title), TextStyle::Title));
        if (!m_exercise.instructions.empty())
            body->addWidget(makeParagraph(qs(m_exercise.instructions)));
        body->addWidget(m_name);
        body->addWidget(m_tasks);
        body->addLayout(m_marksColumn);
        body->addStretch();

        QToolButton* check = makeButton("Check my work", ButtonStyle::Primary);
        QToolButton* handIn = makeButton("Hand in…");
        QHBoxLayout* buttons = makeRow({handIn, nullptr, check});
        buttons->setContentsMargins(em(1), em(0.5), em(1), em(0.8));
        QVBoxLayout* column = makeColumn(this, 0, 0);
        column->setContentsMargins(0, 0, 1, 0);
        column->addWidget(makeScroller(content), 1);
        column->addLayout(buttons);
        check->setVisible(!m_exercise.answers.empty());
        presentMarks();

        connect(check, &QToolButton::clicked, this, [this] { mark(); });
        connect(handIn, &QToolButton::clicked, this, [this] { saveCopy(); });
        connect(m_name, &QLineEdit::editingFinished, this, [this] {
            if (std::exchange(m_storedName, m_name->text()) != m_name->text())
                record("Store your name", 0);
        });
        context.document.listen(this, Change::Edit, [this] {
            m_stale = m_context.document.history().descriptions != m_marked.descriptions ||
                      m_context.document.history().done != m_marked.done;
            presentMarks();
        });
    }

protected:
    /// Beside this card, the browser's lists would leave a small screen no room for the genes.
    void showEvent(QShowEvent* event) override {
        if (event->spontaneous())
            return;
        QTimer::singleShot(0, this, [this] {
            m_context.actions.refresh();
            if (QAction* lists = m_context.actions["panel.left"]; lists->isChecked() && window()->width() < em(120))
                lists->trigger();
        });
    }

private:
    [[nodiscard]] Locus taskLocus(std::size_t task) const {
        const Genome& genome = m_context.document.genome();
        return genome.whole(*genome.find(m_exercise.tasks[task]));
    }

    [[nodiscard]] Cell taskCell(int row, int column) const {
        if (column < 2)
            return {column == 0 ? qs(m_exercise.tasks[row]) : lengthText(taskLocus(row).range.length())};
        if (m_marks.empty())
            return {"–", Tone::Muted};
        const TaskMarks& marks = m_marks[row];
        return {QString("%1 of %2").arg(marks.right()).arg(marks.boundaries.size()),
                m_stale                                         ? Tone::Muted
                : marks.right() == std::ssize(marks.boundaries) ? Tone::Good
                                                                : Tone::Normal};
    }

    void turnTo(int task) {
        m_task = task;
        m_context.showInBrowser(taskLocus(task));
        presentMarks();
    }

    void record(const QString& title, int checks) {
        if (m_context.document.writable())
            m_context.document.modify(
                title, [checks, name = m_name->text().trimmed().toStdString()](Project& project, const Progress&) {
                    writeStudent(project, {name, readStudent(project).checks + checks});
                });
    }

    void mark() {
        record("Check my work", 1);
        m_marked = m_context.document.history();
        m_marking =
            m_context.document.jobs().request([project = m_context.document.project(), answers = m_exercise.answers](
                                                  const Progress&) { return markExercise(*project, answers); },
                                              [this](std::vector<TaskMarks> marks) {
                                                  m_marks = std::move(marks);
                                                  m_stale = false;
                                                  presentMarks();
                                              });
    }

    void presentMarks() {
        m_tasks->setRowCount(m_exercise.tasks.size());
        clearLayout(m_marksColumn);
        if (m_marks.empty() || !m_marks[m_task].note.empty()) {
            if (!m_marks.empty())
                m_marksColumn->addWidget(makeParagraph(qs(m_marks[m_task].note), TextStyle::Heading, Tone::Bad));
            m_marksColumn->addWidget(makeParagraph(
                "Draw the gene in the middle of each sequence. Its start, stop and coding splice sites are marked.\n\n"
                "Shift+drag marks bases. Then G draws a gene on them (Shift+G on the minus strand), I cuts an intron "
                "out of the selected gene, X adds an exon, and S sets the start codon. Drag an edge to move it. "
                "L finds the longest reading frame.",
                TextStyle::Body, Tone::Muted));
            return;
        }
        if (m_stale)
            m_marksColumn->addWidget(
                makeParagraph("You have edited since. Check again.", TextStyle::Body, Tone::Doubtful));
        for (const BoundaryMark& mark : m_marks[m_task].boundaries) {
            QHBoxLayout* row = makeRow(
                {makeLabel(signOf(mark.verdict) + "  " + qs(mark.name), TextStyle::Heading, toneOf(mark.verdict)),
                 nullptr});
            if (mark.drawn) {
                QToolButton* show = makeButton(rangeText(siteBase(*mark.drawn)), ButtonStyle::Link);
                show->setToolTip("Show it in the browser");
                connect(show, &QToolButton::clicked, this, [this, bases = siteBase(*mark.drawn).padded(closeUp)] {
                    const Locus whole = taskLocus(m_task);
                    m_context.showInBrowser(Locus{whole.sequence, bases.clippedTo(whole.range)});
                });
                row->addWidget(show);
            }
            m_marksColumn->addLayout(row);
            m_marksColumn->addWidget(makeParagraph(qs(mark.reason), TextStyle::Small, Tone::Muted));
            m_marksColumn->addSpacing(em(0.3));
        }
    }

    void saveCopy() {
        Document& document = m_context.document;
        const QString student = m_name->text().simplified().remove('.');
        const QString name =
            pathText(document.project()->path().stem()) + '-' + (student.isEmpty() ? "returned" : student);
        const auto chosen = askBesideProject(document, this, {"Save a copy to hand in", name, {"Exercise (*.gwp)"}});
        if (!chosen)
            return;
        record("Store your name", 0);
        document.jobs().start(
            "Hand in",
            [path = *chosen, project = document.project()](const Progress&) {
                const std::filesystem::path free = unusedPath(path);
                project->saveCopy(free);
                return free;
            },
            [alive = QPointer(&document)](const std::filesystem::path& path) {
                if (alive)
                    Q_EMIT alive->announced("Send this file to your teacher: " + pathText(path));
            });
    }

    const WorkspaceContext& m_context;
    Exercise m_exercise;
    std::vector<TaskMarks> m_marks;
    std::size_t m_task = 0;
    History m_marked;
    bool m_stale = false;
    Request m_marking;
    QLineEdit* m_name;
    QString m_storedName = m_name->text();
    RowView* m_tasks;
    QVBoxLayout* m_marksColumn;
};

} // namespace

QWidget* makeExerciseCard(const WorkspaceContext& context) {
    const Project& project = *context.document.project();
    try {
        return new ExerciseCard(context, readExercise(project), readStudent(project));
    } catch (const InputError& error) {
        auto* panel = new SidePanel;
        QVBoxLayout* column = makeColumn(panel, 1, 0);
        column->addWidget(makeParagraph(qs(error.what()), TextStyle::Body, Tone::Bad));
        column->addStretch();
        return panel;
    }
}

QString signOf(BoundaryMark::Verdict verdict) {
    return std::array{"✓", "×", "○", "+"}[static_cast<int>(verdict)];
}

Tone toneOf(BoundaryMark::Verdict verdict) {
    return std::array{Tone::Good, Tone::Bad, Tone::Doubtful, Tone::Bad}[static_cast<int>(verdict)];
}

} // namespace gw::ui
