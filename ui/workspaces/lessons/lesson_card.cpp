#include "ui/workspaces/lessons/lesson_card.h"

#include "core/base/error.h"
#include "ui/document/predictor.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/lessons/stage.h"

#include <QButtonGroup>
#include <QLineEdit>
#include <QRadioButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>

namespace gw::ui {
namespace {

constexpr int dotsInARow = 10;

/// Every word of the lesson is escaped, so only its three styles have any effect.
QString htmlOf(const std::string& text) {
    // Word joiners keep a position such as c.93-21 on one line.
    static const QRegularExpression breakable(R"((\bc\.|\d[-+_])(?=[-*\d]))");
    QString html;
    for (const TextRun& run : styledRuns(text)) {
        const QString words = qs(run.text).toHtmlEscaped().replace(breakable, "\\1\u2060");
        switch (run.style) {
        case TextRun::Style::Plain:
            html += words;
            break;
        case TextRun::Style::Bold:
            html += "<b>" + words + "</b>";
            break;
        case TextRun::Style::Code:
            html += "<span style=\"font-family:'" + font(TextStyle::Mono).family() + "'\">" + words + "</span>";
            break;
        case TextRun::Style::Term:
            html += "<a style='text-decoration:none' href='" + QString::fromLatin1(qs(run.term).toUtf8().toHex()) +
                    "'>" + words + "</a>";
        }
    }
    return "<p style='line-height:118%'>" + html + "</p>";
}

QString plainOf(const std::string& text) {
    QString plain;
    for (const TextRun& run : styledRuns(text))
        plain += qs(run.text);
    return plain;
}

/// A radio button cannot wrap its own text.
class Choice final : public QRadioButton {
public:
    explicit Choice(const QString& text) : m_label(makeParagraph(text)) {
        setAccessibleName(text);
        m_label->setAttribute(Qt::WA_TransparentForMouseEvents);
        QVBoxLayout* column = makeColumn(this, 0, 0);
        column->setContentsMargins(em(1.8), em(0.2), 0, em(0.2));
        column->addWidget(m_label);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

private:
    [[nodiscard]] bool hitButton(const QPoint& point) const override { return rect().contains(point); }

    QLabel* m_label;
};

} // namespace

LessonCard::LessonCard(Document& document, Syllabus& syllabus, Stage& stage, std::shared_ptr<const Lesson> lesson,
                       std::function<void()> onLeave)
    : m_document(document), m_syllabus(syllabus), m_stage(stage), m_lesson(std::move(lesson)),
      m_onLeave(std::move(onLeave)), m_choices(new QButtonGroup(this)) {
    setObjectName("lesson");
    auto* content = new QWidget;
    QVBoxLayout* page = makeColumn(content, 0, 0.7);
    page->setContentsMargins(em(1), em(0.3), em(1), em(0.3));
    page->addLayout(m_body = new QVBoxLayout);
    page->addLayout(m_note = new QVBoxLayout);
    page->addStretch();
    m_scroller = makeScroller(content);
    m_definition = makeParagraph({}, TextStyle::Small);
    m_definition->setObjectName("card");
    m_definition->setAccessibleName("Definition");
    m_definition->setMargin(em(0.5));
    auto* foot = new QWidget;
    QVBoxLayout* footColumn = makeColumn(foot, 1, 0.6);
    footColumn->setContentsMargins(em(1), em(0.4), em(1), em(0.8));
    footColumn->addWidget(m_definition);
    footColumn->addLayout(makeButtons());

    QVBoxLayout* column = makeColumn(this, 0, 0);
    column->setContentsMargins(0, 0, 1, 0);
    column->addWidget(makeHeading());
    column->addWidget(m_scroller, 1);
    column->addWidget(foot);

    // A new note lengthens the page, and must not lie out of sight.
    connect(m_scroller->verticalScrollBar(), &QScrollBar::rangeChanged, this, [this](int, int last) {
        if (!m_note->isEmpty())
            m_scroller->verticalScrollBar()->setValue(last);
    });
    document.listen(this, Change::Model, [this] {
        if (m_model != m_document.predictor().model() || !m_facts)
            turnTo(m_step);
    });
    const std::vector<bool> done = syllabus.progress(*m_lesson);
    turnTo((std::find(done.begin(), done.end(), false) - done.begin()) % done.size());
}

QWidget* LessonCard::makeHeading() {
    QToolButton* leave = makeButton("All lessons", ButtonStyle::Link);
    connect(leave, &QToolButton::clicked, this, [this] { m_onLeave(); });
    auto* heading = new QWidget;
    QVBoxLayout* column = makeColumn(heading, 1, 0.4);
    column->setContentsMargins(em(1), em(0.7), em(1), em(0.4));
    QHBoxLayout* row = makeRow({makeParagraph(qs(m_lesson->title), TextStyle::Body, Tone::Muted), leave});
    row->setStretch(0, 1);
    column->addLayout(row);
    auto* dots = new QGridLayout;
    dots->setSpacing(em(0.2));
    for (int step = 0; step < std::ssize(m_lesson->steps); ++step) {
        QToolButton* dot = m_dots.emplace_back(makeButton({}, ButtonStyle::Link));
        dot->setProperty("flat", false);
        dot->setCheckable(true);
        dot->setFixedHeight(em(1.9));
        dot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        dot->setAccessibleName(QString("Step %1").arg(step + 1));
        dot->setToolTip(plainTip(qs(m_lesson->steps[step].title)));
        connect(dot, &QToolButton::clicked, this, [=, this] { turnTo(step); });
        dots->addWidget(dot, step / dotsInARow, step % dotsInARow);
    }
    column->addLayout(dots);
    return heading;
}

QLayout* LessonCard::makeButtons() {
    m_hint = makeButton("Hint");
    m_solve = makeButton("Show me");
    m_check = makeButton("Check", ButtonStyle::Primary);
    m_check->setMinimumWidth(em(6));
    QToolButton* reset = makeButton("Reset view", ButtonStyle::Link);
    reset->setToolTip("Puts the view back as this step began");
    connect(m_hint, &QToolButton::clicked, this, [this] { hint(); });
    connect(m_solve, &QToolButton::clicked, this, [this] { solve(); });
    connect(m_check, &QToolButton::clicked, this, [this] { check(); });
    connect(reset, &QToolButton::clicked, this, [this] { perform(m_page.view); });
    return makeRow({m_hint, m_solve, nullptr, reset, m_check});
}

template <class Work, class Done>
void LessonCard::consult(Work work, Done done) {
    m_request = m_document.jobs().request(
        [work, lesson = m_lesson, step = m_step, facts = m_facts](const Progress&) {
            return work(*lesson, step, *facts);
        },
        std::move(done),
        [this](const QString& cause) { note("This step has a fault", Tone::Bad, {cause.toStdString()}); });
}

void LessonCard::turnTo(std::size_t step) {
    m_step = step;
    m_page = {};
    m_hints = 0;
    m_passed = false;
    m_request = {};
    present();
    if (m_document.predictor().loading())
        return m_facts.reset();
    if (std::exchange(m_model, m_document.predictor().model()) != m_model || !m_facts)
        m_facts = std::make_shared<Facts>(m_document.project(), m_model);
    consult(presentStep, [this](StepPage page) {
        m_page = std::move(page);
        present();
        perform(m_page.view);
        if (m_answer)
            m_answer->setFocus();
    });
}

void LessonCard::present() {
    clearLayout(m_body);
    clearLayout(m_note);
    m_definition->hide();
    m_answer = nullptr;
    for (QAbstractButton* choice : m_choices->buttons())
        m_choices->removeButton(choice);
    m_body->addWidget(makeParagraph(qs(m_lesson->steps[m_step].title), TextStyle::Title));
    for (const std::string& paragraph : m_page.paragraphs)
        m_body->addWidget(makeProse(paragraph));
    if (!m_page.task.empty()) {
        const auto [card, column] = makeCard(0.7, 0.4);
        column->addWidget(makeLabel("Your turn", TextStyle::Label, Tone::Muted));
        column->addWidget(makeProse(m_page.task));
        addAnswerControls(*column);
        m_body->addWidget(card);
    }
    m_scroller->verticalScrollBar()->setValue(0);
    presentProgress();
}

void LessonCard::addAnswerControls(QVBoxLayout& column) {
    for (const std::string& text : m_page.choices) {
        auto* choice = new Choice(plainOf(text));
        m_choices->addButton(choice, static_cast<int>(m_choices->buttons().size()) + 1);
        column.addWidget(choice);
    }
    if (m_page.asks && m_page.choices.empty()) {
        column.addWidget(m_answer = new QLineEdit);
        m_answer->setAccessibleName("Your answer");
        m_answer->setPlaceholderText("Your answer");
        connect(m_answer, &QLineEdit::returnPressed, this, [this] { check(); });
    }
}

void LessonCard::presentProgress() {
    const std::vector<bool> done = m_syllabus.progress(*m_lesson);
    for (std::size_t step = 0; step < done.size(); ++step) {
        m_dots[step]->setText(done[step] ? "✓" : QString::number(step + 1));
        m_dots[step]->setChecked(step == m_step);
    }
    m_check->setEnabled(!m_page.task.empty());
    m_check->setText(!m_passed ? "Check" : m_step + 1 < done.size() ? "Next" : "Finish");
    m_hint->setVisible(!m_passed && !m_page.hints.empty());
    m_solve->setVisible(!m_passed && m_page.solvable && (m_hints > 0 || m_page.hints.empty()));
}

QLabel* LessonCard::makeProse(const std::string& text) {
    QLabel* label = makeParagraph();
    label->setTextFormat(Qt::RichText);
    label->setText(htmlOf(text));
    label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    connect(label, &QLabel::linkActivated, this, [this](const QString& link) {
        const std::string term = QByteArray::fromHex(link.toLatin1()).toStdString();
        for (const Glossary* terms : {&m_syllabus.glossary(), &m_lesson->terms}) {
            if (const auto found = terms->find(term); found != terms->end()) {
                m_definition->setText(capitalised(qs(found->second.first)) + ": " + qs(found->second.second));
                m_definition->show();
            }
        }
    });
    return label;
}

void LessonCard::note(const QString& title, Tone tone, const std::vector<std::string>& paragraphs) {
    clearLayout(m_note);
    m_definition->hide();
    QLabel* heading = makeLabel(title, TextStyle::Heading, tone);
    heading->setObjectName("lesson-verdict");
    m_note->addWidget(heading);
    for (const std::string& paragraph : paragraphs) {
        QLabel* label = makeProse(paragraph);
        label->setObjectName("lesson-feedback");
        m_note->addWidget(label);
    }
    m_scroller->verticalScrollBar()->setValue(m_scroller->verticalScrollBar()->maximum());
}

void LessonCard::perform(const std::vector<std::string>& commands) {
    for (const std::string& command : commands) {
        try {
            m_stage.perform(command);
        } catch (const InputError& error) {
            return note("This step has a fault", Tone::Bad, {m_lesson->file + ", `" + command + "`: " + error.what()});
        }
    }
}

ViewFacts LessonCard::views() const {
    ViewFacts facts = m_stage.facts();
    if (m_answer)
        facts["answer"] = m_answer->text().toStdString();
    else if (m_choices->checkedId() > 0)
        facts["answer"] = std::to_string(m_choices->checkedId());
    return facts;
}

void LessonCard::check() {
    if (m_passed)
        return m_step + 1 < m_lesson->steps.size() ? turnTo(m_step + 1) : m_onLeave();
    consult([seen = views()](const Lesson& lesson, std::size_t step,
                             Facts& facts) { return judgeStep(lesson, step, facts, seen); },
            [this](const Judgement& judgement) {
                m_passed = judgement.right;
                if (m_passed)
                    m_syllabus.complete(*m_lesson, m_step);
                note(m_passed ? "✓ Right" : "× Not yet", m_passed ? Tone::Good : Tone::Bad, judgement.feedback);
                presentProgress();
            });
}

void LessonCard::hint() {
    m_hints = std::min(m_hints + 1, m_page.hints.size());
    note("Hint", Tone::Doubtful, {m_page.hints.begin(), m_page.hints.begin() + static_cast<std::ptrdiff_t>(m_hints)});
    presentProgress();
}

void LessonCard::solve() {
    consult([seen = views()](const Lesson& lesson, std::size_t step,
                             Facts& facts) { return solveStep(lesson, step, facts, seen); },
            [this](const Solution& solution) {
                note("Like this", Tone::Doubtful, {"See what has changed, then press **Check**."});
                perform(solution.commands);
                if (m_answer)
                    m_answer->setText(qs(solution.answer));
                else if (QAbstractButton* choice = m_choices->button(qs(solution.answer).toInt()))
                    choice->setChecked(true);
            });
}

} // namespace gw::ui
