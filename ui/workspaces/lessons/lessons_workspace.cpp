#include "ui/document/actions.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/lessons/lesson_card.h"
#include "ui/workspaces/lessons/site_table_view.h"
#include "ui/workspaces/lessons/stage.h"
#include "ui/workspaces/lessons/teaching.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QScrollArea>
#include <QStackedWidget>

namespace gw::ui {
namespace {

QWidget* makeGlossaryView(const Glossary& glossary) {
    auto* filter = new QLineEdit;
    filter->setAccessibleName("Find a term");
    filter->setPlaceholderText("Find a term");
    auto* content = new QWidget;
    QVBoxLayout* list = makeColumn(content, 0, 0.7);
    list->setContentsMargins(0, 0, em(0.5), 0);
    for (const auto& [key, entry] : glossary) {
        auto* item = new QWidget;
        QVBoxLayout* lines = makeColumn(item, 0, 0.1);
        lines->addWidget(makeLabel(qs(entry.first), TextStyle::Heading));
        lines->addWidget(makeParagraph(qs(entry.second), TextStyle::Body, Tone::Muted));
        list->addWidget(item);
        QObject::connect(filter, &QLineEdit::textChanged, item, [item, term = qs(key)](const QString& text) {
            item->setVisible(term.contains(text.trimmed(), Qt::CaseInsensitive));
        });
    }
    list->addStretch();
    auto* view = new QWidget;
    view->setFixedWidth(em(24));
    QVBoxLayout* column = makeColumn(view, 1, 0.7);
    column->addWidget(makeLabel("Glossary", TextStyle::Title));
    column->addWidget(filter);
    column->addWidget(makeScroller(content), 1);
    return view;
}

/// The list of lessons with the glossary; or the site table, while a step is about that.
class LessonsWorkspace final : public QStackedWidget {
public:
    explicit LessonsWorkspace(const WorkspaceContext& context)
        : m_context(context), m_syllabus(context.document),
          m_stage(new Stage(
              context, [this]() -> SiteTableView& { return showTable(); }, this)),
          m_list(new QVBoxLayout) {
        QToolButton* add = makeButton("Add a lesson file…");
        connect(add, &QToolButton::clicked, this, [this] {
            const QString file = QFileDialog::getOpenFileName(this, "Add a lesson to this project", {},
                                                              "Lessons (*.lesson *.txt);;All files (*)");
            if (!file.isEmpty())
                m_context.document.attempt([&] { m_syllabus.add(toPath(file)); });
        });
        auto* content = new QWidget;
        QVBoxLayout* column = makeColumn(content, 1, 0.7);
        column->addLayout(makeRow({makeLabel("Learn how splice sites work", TextStyle::Title), nullptr, add}));
        column->addLayout(m_list);
        column->addStretch();
        m_list->setSpacing(em(0.5));
        auto* catalogue = new QWidget;
        catalogue->setLayout(makeRow({makeScroller(content), makeGlossaryView(m_syllabus.glossary())}));
        addWidget(catalogue);
        context.document.listen(this, Change::Contents, [this] {
            m_syllabus.refresh();
            list();
        });
        list();
    }

protected:
    void showEvent(QShowEvent*) override { list(); }

private:
    void list() {
        clearLayout(m_list);
        const auto& entries = m_syllabus.entries();
        if (std::ranges::any_of(entries,
                                [](const auto& entry) { return !entry.added && !entry.missingGenes.empty(); })) {
            QToolButton* demo = makeButton("Open the demo", ButtonStyle::Primary);
            connect(demo, &QToolButton::clicked, m_context.actions["file.demo"], &QAction::trigger);
            QHBoxLayout* row = makeRow({makeParagraph("These lessons are about the human genes of the demo. This "
                                                      "project closes when it opens; your work here is saved."),
                                        demo});
            row->setStretch(0, 1);
            m_list->addLayout(row);
        }
        for (std::size_t index = 0; index < entries.size(); ++index)
            m_list->addWidget(makeEntry(entries[index], index + 1));
    }

    QWidget* makeEntry(const Syllabus::Entry& entry, std::size_t number) {
        const std::shared_ptr<const Lesson> lesson = entry.lesson;
        const auto done = std::ranges::count(m_syllabus.progress(*lesson), true), steps = std::ssize(lesson->steps);
        QLabel* mark = makeLabel(done == steps ? "✓" : QString::number(number), TextStyle::Title,
                                 done == steps ? Tone::Good : Tone::Muted);
        mark->setFixedWidth(em(1.8));
        mark->setAlignment(Qt::AlignCenter);
        auto* words = new QWidget;
        QVBoxLayout* lines = makeColumn(words, 0, 0.1);
        lines->addWidget(makeParagraph(qs(lesson->title), TextStyle::Heading));
        lines->addWidget(makeParagraph(qs(lesson->summary), TextStyle::Body, Tone::Muted));
        const QString state =
            !entry.missingGenes.empty() ? "Needs " + entry.missingGenes.join(", ")
            : done > 0
                ? QString("%1 of %2 steps done").arg(done).arg(steps)
                : dotted({countText(steps, "step"), lesson->minutes > 0 ? QString("%1 min").arg(lesson->minutes) : ""});
        QToolButton* start = makeButton(done == 0 ? "Start" : done < steps ? "Continue" : "Again");
        start->setAccessibleName("Take " + qs(lesson->title));
        start->setMinimumWidth(em(6));
        start->setEnabled(entry.missingGenes.empty());
        connect(start, &QToolButton::clicked, this, [=, this] { begin(lesson); });
        QHBoxLayout* row = makeRow({mark, words, makeLabel(state, TextStyle::Small, Tone::Muted), start});
        row->setSpacing(em(0.8));
        row->setStretch(1, 1);
        if (entry.added) {
            QToolButton* remove = makeButton("Remove", ButtonStyle::Link);
            connect(remove, &QToolButton::clicked, this,
                    [=, this] { m_context.document.attempt([&] { m_syllabus.remove(*lesson); }); });
            row->insertWidget(3, remove);
        }
        const auto [card, column] = makeCard();
        column->addLayout(row);
        return card;
    }

    void begin(std::shared_ptr<const Lesson> lesson) {
        m_context.setSidePanel(new LessonCard(m_context.document, m_syllabus, *m_stage, std::move(lesson), [this] {
            m_context.setSidePanel(nullptr);
            m_stage->strike();
            setCurrentIndex(0);
            m_context.showWorkspace("lessons");
            list();
        }));
    }

    SiteTableView& showTable() {
        if (!m_table)
            addWidget(m_table = new SiteTableView(m_context.document));
        setCurrentWidget(m_table);
        m_context.showWorkspace("lessons");
        return *m_table;
    }

    const WorkspaceContext& m_context;
    Syllabus m_syllabus;
    Stage* m_stage;
    QVBoxLayout* m_list;
    SiteTableView* m_table = nullptr;
};

} // namespace

QWidget* makeLessonsWorkspace(const WorkspaceContext& context) {
    return new LessonsWorkspace(context);
}

} // namespace gw::ui
