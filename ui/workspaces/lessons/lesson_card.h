#pragma once

#include "core/workflows/teaching/tutor.h"
#include "ui/theme/controls.h"
#include "ui/workspaces/lessons/side_panel.h"
#include "ui/workspaces/lessons/syllabus.h"

class QButtonGroup;
class QLineEdit;
class QScrollArea;

namespace gw::ui {

class Stage;

/// One lesson, a step at a time, beside the view that the step is about.
class LessonCard : public SidePanel {
public:
    /// It begins at the first step that is not done. `syllabus` and `stage` outlive it.
    LessonCard(Document& document, Syllabus& syllabus, Stage& stage, std::shared_ptr<const Lesson> lesson,
               std::function<void()> onLeave);

    [[nodiscard]] const Lesson& lesson() const { return *m_lesson; }
    [[nodiscard]] std::size_t step() const { return m_step; }
    /// What the student has done so far.
    [[nodiscard]] ViewFacts views() const;

private:
    QWidget* makeHeading();
    QLayout* makeButtons();
    void turnTo(std::size_t step);
    void present();
    void presentProgress();
    void addAnswerControls(QVBoxLayout& column);
    void perform(const std::vector<std::string>& commands);

    void check();
    void hint();
    void solve();
    /// In place of the last note. A title in the tone's colour stands over the paragraphs.
    void note(const QString& title, Tone tone, const std::vector<std::string>& paragraphs);
    [[nodiscard]] QLabel* makeProse(const std::string& text);
    /// Runs `work` on the facts in the background; a failure is shown as a fault of the lesson.
    template <class Work, class Done>
    void consult(Work work, Done done);

    Document& m_document;
    Syllabus& m_syllabus;
    Stage& m_stage;
    std::shared_ptr<const Lesson> m_lesson;
    std::function<void()> m_onLeave;
    std::shared_ptr<Facts> m_facts;
    std::shared_ptr<const GeneModel> m_model;
    std::size_t m_step = 0;
    StepPage m_page;
    std::size_t m_hints = 0;
    bool m_passed = false;
    Request m_request;

    std::vector<QToolButton*> m_dots;
    QScrollArea* m_scroller = nullptr;
    QVBoxLayout* m_body = nullptr;
    QVBoxLayout* m_note = nullptr;
    QLabel* m_definition = nullptr;
    QLineEdit* m_answer = nullptr;
    QButtonGroup* m_choices;
    QToolButton* m_hint = nullptr;
    QToolButton* m_solve = nullptr;
    QToolButton* m_check = nullptr;
};

} // namespace gw::ui
