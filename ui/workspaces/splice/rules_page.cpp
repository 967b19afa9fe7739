#include "core/base/error.h"
#include "core/splice/rules/rule_study.h"
#include "core/splice/rules/rule_text.h"
#include "ui/document/output.h"
#include "ui/panels/row_view.h"
#include "ui/plots/picture.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/splice/lab_page.h"
#include "ui/workspaces/splice/network_view.h"

#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QMenu>
#include <QPlainTextEdit>

namespace gw::ui {
namespace {

using namespace splice;

QPlainTextEdit* makeRuleText(const QString& name) {
    auto* text = new QPlainTextEdit;
    text->setAccessibleName(name);
    text->setFont(font(TextStyle::Mono));
    text->setFrameShape(QFrame::NoFrame);
    text->setTabChangesFocus(true);
    return text;
}

class RulesPage final : public LabPage {
public:
    explicit RulesPage(Lab& lab)
        : LabPage(lab), m_given(makeRuleText("Starting rules")), m_learned(makeRuleText("Learned rules")),
          m_problem(makeParagraph({}, TextStyle::Small, Tone::Bad)), m_network(new NetworkView), m_stage(new QComboBox),
          m_form(new QComboBox) {
        auto* grid = new QGridLayout;
        grid->setSpacing(em(0.8));
        int cell = 0;
        for (QWidget* card : {makeGivenCard(), makeNetworkCard(), makeVerdictCard(), makeLearnedCard()}) {
            card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
            grid->addWidget(card, cell / 2, cell % 2);
            ++cell;
        }
        grid->setColumnStretch(0, 4);
        grid->setColumnStretch(1, 5);
        grid->setRowStretch(0, 4);
        grid->setRowStretch(1, 3);
        makeColumn(this, 0.8, 0)->addLayout(grid);

        m_given->setPlainText(qs(lab.settings.rules.empty() ? textbookRules() : lab.settings.rules));
        m_pause.setSingleShot(true);
        m_pause.setInterval(400);
        connect(&m_pause, &QTimer::timeout, this, &RulesPage::takeRules);
        connect(m_given, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
        present({});
    }

    ~RulesPage() override {
        if (m_pause.isActive())
            lab().setRules(m_given->toPlainText());
    }

private:
    QWidget* makeGivenCard() {
        QToolButton* refine = makeButton("Refine", ButtonStyle::Primary);
        refine->setToolTip("KBANN: make a network of these rules, train it, and extract rules again");
        connect(refine, &QToolButton::clicked, this, [this] { study(); });
        QToolButton* learn = makeButton("Learn from nothing");
        learn->setToolTip("MLP2LN: find rules in the sites alone");
        connect(learn, &QToolButton::clicked, this, [this] { start("mlp2ln", studyMlp2ln); });
        QToolButton* more = makeMenuButton("Rules", [this](QMenu& menu) {
            menu.addAction("Open…", this, [this] { lab().document().attempt([this] { open(); }); });
            menu.addAction("Save as…", this, [this] { save(*m_given); });
            menu.addAction("Use the textbook's", this, [this] { replaceGiven(qs(textbookRules())); });
            menu.addAction("Use the learned ones", this, [this] { replaceGiven(m_learned->toPlainText()); })
                ->setEnabled(m_study.has_value());
        });
        m_problem->setObjectName("rule-problem");
        m_problem->hide();
        auto* body = new QWidget;
        QVBoxLayout* column = makeColumn(body, 0, 0.4);
        column->addWidget(m_given, 1);
        column->addWidget(m_problem);
        column->addLayout(makeRow({refine, learn, nullptr}));
        return makeCard("Starting rules", {more}, body);
    }

    QWidget* makeNetworkCard() {
        m_stage->setAccessibleName("Stage");
        m_stage->addItems({"After training", "Before training"});
        connect(m_stage, &QComboBox::currentIndexChanged, this, &RulesPage::showChoices);
        m_exportNetwork = makeButton("Export…", ButtonStyle::Link);
        connect(m_exportNetwork, &QToolButton::clicked, this, [this] {
            exportFigure(
                this, "network", [this](const std::filesystem::path& path) { m_network->save(path); },
                warner(lab().document()));
        });
        return makeCard("Network", {m_stage, m_exportNetwork}, m_network);
    }

    QWidget* makeVerdictCard() {
        const auto right = Qt::AlignRight;
        m_verdicts = new RowView("Errors of the rules",
                                 {{"Stage"},
                                  {"True", 4.5, right, "The share of true sites that are missed"},
                                  {"False", 4.5, right, "The share of false sites that are called true"},
                                  {"All", 4.5, right, "The share of all sites that are called wrongly"},
                                  {"Agree", 4.5, right, "The share that the rules call as the network does"}},
                                 [this](int row, int column) { return cell(m_study->verdicts[row], column); }, {});
        m_verdicts->setPlaceholder("How often each stage is wrong, on sites that it did not learn from.");
        return makeCard("Cross-validated errors", {}, m_verdicts);
    }

    QWidget* makeLearnedCard() {
        m_learned->setReadOnly(true);
        m_learned->setPlaceholderText("The trained network is read back as rules here.");
        m_form->setAccessibleName("Form of the rules");
        m_form->addItems({"M of N", "Weighted"});
        connect(m_form, &QComboBox::currentIndexChanged, this, &RulesPage::showChoices);
        m_saveLearned = makeButton("Save as…", ButtonStyle::Link);
        connect(m_saveLearned, &QToolButton::clicked, this, [this] { save(*m_learned); });
        return makeCard("Learned rules", {m_form, m_saveLearned}, m_learned);
    }

    void forget() override { present({}); }
    void study() override {
        if (takeRules())
            start("kbann", studyKbann);
    }

    void start(const char* name, decltype(&studyKbann) learn) {
        const auto work = [=, folds = lab().folds](const Lab::Sites& sites, const MethodSettings& settings,
                                                   const Progress& progress) {
            return learn(ruleExamples(methodNamed(name), sites->windows, settings), folds, settings, progress);
        };
        lab().run(this, QString("Learn rules by ") + name, work,
                  [this](RuleStudy result) { present(std::move(result)); });
    }

    /// Returns whether they can be read.
    bool takeRules() {
        m_pause.stop();
        lab().setRules(m_given->toPlainText());
        Report report;
        bool sound = true;
        QString problem;
        try {
            parseRules(m_given->toPlainText().toStdString(), "line", report);
            problem = report.empty() ? "" : qs(reportLines(report).back());
        } catch (const InputError& error) {
            sound = false;
            problem = qs(error.what());
        }
        m_problem->setText(capitalised(problem.replace("line: ", "").replace("line:", "line ")));
        m_problem->setVisible(!problem.isEmpty());
        setTone(m_problem, sound ? Tone::Doubtful : Tone::Bad);
        return sound;
    }

    /// As one step that can be undone.
    void replaceGiven(const QString& text) {
        m_given->selectAll();
        m_given->insertPlainText(text);
        m_given->moveCursor(QTextCursor::Start);
    }

    void open() {
        if (const QString file = QFileDialog::getOpenFileName(this, "Open rules"); !file.isEmpty())
            replaceGiven(qs(readRuleText(toPath(file))));
    }

    void save(const QPlainTextEdit& rules) {
        saveText(lab().document(), this, {"Save the rules", "rules", {"Rules (*.txt)"}},
                 rules.toPlainText().toStdString());
    }

    void present(std::optional<RuleStudy> result) {
        m_verdicts->setRowCount(0);
        m_study = std::move(result);
        m_verdicts->setRowCount(m_study ? m_study->verdicts.size() : 0);
        m_stage->setVisible(m_study && m_study->untrained);
        m_form->setVisible(m_study && m_study->briefRules);
        m_exportNetwork->setEnabled(m_study.has_value());
        m_saveLearned->setEnabled(m_study.has_value());
        showChoices();
    }

    void showChoices() {
        if (!m_study) {
            m_network->present(nullptr);
            return m_learned->clear();
        }
        m_network->present(m_study->untrained && m_stage->currentIndex() == 1 ? &*m_study->untrained
                                                                              : &m_study->network);
        m_learned->setPlainText(
            qs(ruleText(m_study->briefRules && m_form->currentIndex() == 0 ? *m_study->briefRules : m_study->rules)));
    }

    Cell cell(const RuleVerdict& verdict, int column) const {
        const auto share = [&](int index) {
            return percentText(static_cast<double>(verdict.wrong[index]) /
                               static_cast<double>(m_study->classSizes[index]));
        };
        return {std::array{capitalised(qs(verdict.stage)), share(1), share(0), percentText(m_study->error(verdict)),
                           verdict.agreement ? percentText(*verdict.agreement) : QString()}[column]};
    }

    QPlainTextEdit* m_given;
    QPlainTextEdit* m_learned;
    QLabel* m_problem;
    NetworkView* m_network;
    QComboBox* m_stage;
    QComboBox* m_form;
    RowView* m_verdicts = nullptr;
    QToolButton* m_exportNetwork = nullptr;
    QToolButton* m_saveLearned = nullptr;
    std::optional<RuleStudy> m_study;
    QTimer m_pause; ///< In the typing, after which the rules are checked and stored.
};

} // namespace

QWidget* makeRulesPage(Lab& lab) {
    return new RulesPage(lab);
}

} // namespace gw::ui
