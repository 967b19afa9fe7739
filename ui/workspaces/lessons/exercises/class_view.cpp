#include "ui/workspaces/lessons/exercises/class_view.h"

#include "core/workflows/site_base.h"
#include "core/workflows/teaching/class_marks.h"
#include "ui/document/document.h"
#include "ui/document/output.h"
#include "ui/panels/row_view.h"
#include "ui/theme/fields.h"
#include "ui/theme/frames.h"
#include "ui/theme/save_dialog.h"
#include "ui/theme/text.h"
#include "ui/workspaces/lessons/exercises/exercise_card.h"
#include "ui/workspaces/lessons/gene_rows.h"

#include <QComboBox>
#include <QFileDialog>
#include <QPointer>

namespace gw::ui {
namespace {

GeneRows::Row rowOf(const QString& student, const TaskMarks& marks, QColor Colors::* color) {
    GeneRows::Row row{student, color, {}, qs(marks.note)};
    for (const Gene& gene : marks.genes)
        std::ranges::copy(gene.transcripts, std::back_inserter(row.transcripts));
    for (const BoundaryMark& mark : marks.boundaries)
        if (mark.verdict != BoundaryMark::Verdict::Right && marks.note.empty())
            row.signs.push_back({(mark.drawn ? mark.drawn : mark.wanted)->cut, signOf(mark.verdict),
                                 mark.drawn ? &Colors::bad : &Colors::doubtful, qs(mark.name + ". " + mark.reason)});
    return row;
}

class ClassView final : public QWidget {
public:
    explicit ClassView(Document& document)
        : m_document(document), m_title(makeParagraph("Mark a class", TextStyle::Title)),
          m_export(makeButton("Export marks…")),
          m_table(
              new RowView("Marks",
                          {{"Student", 13},
                           {"Mark", 4.5, Qt::AlignRight, "The mean over the genes of the share of boundaries right"},
                           {"Right", 6.5, Qt::AlignRight, "Boundaries, over all the genes"},
                           {"Checks", 4.5, Qt::AlignRight, "How often they had their work marked"},
                           {"File"}},
                          std::bind_front(&ClassView::markCell, this), {})),
          m_rows(new GeneRows("The two students' genes")),
          m_differences(
              new RowView("Where they differ",
                          {{"Where they differ"}, {"Answer", 6, Qt::AlignRight}, {"First", 12}, {"Second", 12}},
                          std::bind_front(&ClassView::differenceCell, this), {})) {
        QToolButton* open = makeButton("Open a folder…", ButtonStyle::Primary);
        m_table->setPlaceholder("Put the files that your students hand in into one folder, and open it here. They are "
                                "marked against the answers in this project, so open the one that you set the exercise "
                                "from.");
        m_differences->setPlaceholder("They drew the same boundaries.");
        const auto [marksCard, marksColumn] = makeCard(0.4);
        marksColumn->addWidget(m_table);
        const auto [differenceCard, differenceColumn] = makeCard(0.4);
        differenceColumn->addWidget(m_differences);
        QVBoxLayout* comparison = makeColumn(m_comparison, 0, 0.6);
        comparison->addLayout(makeRow({makeLabel("Compare", TextStyle::Heading), m_students[0], makeCaption("with"),
                                       m_students[1], makeCaption("on"), m_task, nullptr}));
        comparison->addWidget(m_rows);
        comparison->addWidget(differenceCard, 1);

        QVBoxLayout* column = makeColumn(this, 1, 0.7);
        QHBoxLayout* top = makeRow({m_title, m_export, open});
        top->setStretch(0, 1);
        column->addLayout(top);
        column->addWidget(marksCard, 2);
        column->addWidget(m_comparison, 3);
        m_comparison->hide();
        m_export->hide();

        connect(open, &QToolButton::clicked, this, [this] { openFolder(); });
        connect(m_export, &QToolButton::clicked, this, [this] { m_document.attempt([this] { exportMarks(); }); });
        for (QComboBox* box : {m_students[0], m_students[1], m_task})
            connect(box, &QComboBox::activated, this, [this] { compare(); });
    }

private:
    void openFolder() {
        const QString folder =
            QFileDialog::getExistingDirectory(this, "The folder of returned exercises", usualFolder(m_document));
        if (folder.isEmpty())
            return;
        m_document.jobs().start(
            "Mark the class",
            [project = m_document.project(), path = toPath(folder)](const Progress& progress) {
                return markFolder(*project, path, progress);
            },
            [alive = QPointer(this), folder](ClassMarks marks) {
                if (alive)
                    alive->present(std::move(marks), toPath(folder));
            });
    }

    void present(ClassMarks marks, const std::filesystem::path& folder) {
        m_table->setRowCount(0);
        m_differences->setRowCount(0);
        m_marks = std::move(marks);
        m_folder = folder;
        m_title->setText(dotted({"Marks", qs(m_marks.exercise.title)}));
        m_table->setRowCount(m_marks.work.size());
        for (QComboBox* box : m_students) {
            box->clear();
            for (int index = 0; index < std::ssize(m_marks.work); ++index)
                if (m_marks.work[index].problem.empty())
                    box->addItem(qs(m_marks.work[index].student.name), index);
        }
        m_students[1]->setCurrentIndex(std::min(1, m_students[1]->count() - 1));
        m_task->clear();
        for (const ExerciseAnswer& answer : m_marks.exercise.answers)
            m_task->addItem(dotted({qs(answer.sequence), qs(answer.gene.label())}));
        m_export->show();
        m_comparison->setVisible(m_students[0]->count() > 1);
        if (m_students[0]->count() > 1)
            compare();
    }

    void compare() {
        const ExerciseAnswer& answer = m_marks.exercise.answers[m_task->currentIndex()];
        const auto marksOf = [this](int side) -> const TaskMarks& {
            return m_marks.work[m_students[side]->currentData().toInt()].tasks[m_task->currentIndex()];
        };
        // The isoform that the first student was marked against.
        const Transcript& isoform = answer.gene.transcripts[marksOf(0).isoform];
        Interval range = answer.gene.span;
        for (const int side : {0, 1})
            for (const Gene& gene : marksOf(side).genes)
                range = range.hull(gene.span);
        m_rows->present(range.padded(range.length() / 30 + 10).clippedTo({0, answer.length}), answer.gene.strand,
                        {{"Answer", &Colors::neutral, {isoform}},
                         rowOf(m_students[0]->currentText(), marksOf(0), &Colors::accent),
                         rowOf(m_students[1]->currentText(), marksOf(1), &Colors::proposal)});
        m_differences->setRowCount(0);
        m_disagreements = compareWork(marksOf(0), marksOf(1));
        m_differences->setRowCount(m_disagreements.size());
    }

    [[nodiscard]] Cell markCell(int row, int column) const {
        const ReturnedWork& work = m_marks.work[row];
        if (column == 0)
            return {qs(work.student.name)};
        if (!work.problem.empty())
            return {column == 4 ? capitalised(qs(work.problem)) : "–", Tone::Bad};
        return std::array<Cell, 4>{{{decimalText(work.percent(), 0) + '%'},
                                    {QString("%1 of %2").arg(work.right()).arg(work.possible())},
                                    {countText(work.student.checks)},
                                    {pathText(work.file), Tone::Muted}}}[column - 1];
    }

    [[nodiscard]] Cell differenceCell(int row, int column) const {
        const Disagreement& difference = m_disagreements[row];
        const auto place = [](const std::optional<SiteLocation>& site) {
            return site ? rangeText(siteBase(*site)) : "–";
        };
        if (column < 2)
            return {column == 0 ? qs(difference.boundary)
                                : place(difference.marks[difference.marks[0] ? 0 : 1]->wanted)};
        const BoundaryMark* mark = difference.marks[column - 2];
        if (!mark)
            return {"Not drawn", Tone::Muted};
        return {signOf(mark->verdict) + ' ' +
                    dotted({qs(verdictName(mark->verdict)), mark->drawn ? place(mark->drawn) : ""}),
                toneOf(mark->verdict), qs(mark->reason)};
    }

    void exportMarks() {
        const auto path = askWhereToSave(this, "Export the marks", m_folder / "marks", {"Table (*.tsv)"});
        if (path)
            writeInBackground(m_document, *path, [marks = m_marks](std::ostream& out, const Progress&) {
                writeMarks(out, marks);
                return "the marks of " + countText(std::ssize(marks.work), "student");
            });
    }

    Document& m_document;
    ClassMarks m_marks;
    std::filesystem::path m_folder;
    std::vector<Disagreement> m_disagreements;
    QLabel* m_title;
    QToolButton* m_export;
    RowView* m_table;
    QWidget* m_comparison = new QWidget;
    std::array<QComboBox*, 2> m_students{makeChoice("First student", 12), makeChoice("Second student", 12)};
    QComboBox* m_task = makeChoice("Task to compare", 12);
    GeneRows* m_rows;
    RowView* m_differences;
};

} // namespace

QWidget* makeClassView(Document& document) {
    return new ClassView(document);
}

} // namespace gw::ui
