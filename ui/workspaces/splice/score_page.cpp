#include "core/splice/model_file.h"
#include "core/workflows/site_base.h"
#include "ui/document/adding.h"
#include "ui/document/output.h"
#include "ui/document/thresholds.h"
#include "ui/panels/row_view.h"
#include "ui/plots/plot.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/splice/lab_page.h"

#include <QComboBox>
#include <QFileDialog>
#include <QPlainTextEdit>

namespace gw::ui {
namespace {

using namespace splice;

struct Scored {
    SpliceModel model;
    std::shared_ptr<const MemoryGenome> genome;
    std::vector<ScoredPlace> sites; ///< Best first.
};

Scored scoreText(SpliceModel model, const std::string& text, const Progress& progress) {
    Scored scored{std::move(model), std::make_shared<const MemoryGenome>(pastedGenome(text))};
    scored.sites = allSites(scored.model, *scored.genome, {}, progress);
    std::ranges::stable_sort(scored.sites, std::greater(), &ScoredPlace::score);
    return scored;
}

class ScorePage final : public LabPage {
public:
    explicit ScorePage(Lab& lab)
        : LabPage(lab), m_model(new QComboBox), m_text(new QPlainTextEdit),
          m_why(new Plot("What each base adds, against an average one", "Choose a site, to see its score base by base.",
                         warner(lab.document()))) {
        m_model->setAccessibleName("Classifier");
        m_model->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_text->setAccessibleName("Sequence to score");
        m_text->setPlaceholderText("Paste bases, or FASTA.");
        m_text->setFont(ui::font(TextStyle::Mono));
        m_text->setFrameShape(QFrame::NoFrame);
        m_text->setTabChangesFocus(true);
        m_table = new RowView(
            "Scored sites",
            {{"Sequence"},
             {"Position", 6, Qt::AlignRight, "Of the exon's base beside the site"},
             {"Strand", 5, Qt::AlignHCenter},
             {"Bases", 20, Qt::AlignLeft, "With a bar at the exon's edge"},
             {"Score", 9, Qt::AlignRight},
             {"Called", 9, Qt::AlignLeft, "Whether it reaches the classifier's threshold"}},
            [this](int row, int column) { return cell(m_scored.sites[row], column); },
            [this](int row) { explain(m_scored.sites[row]); });
        m_table->setPlaceholder("Each GT or AG on either strand is listed here, best first.");
        QToolButton* score = makeButton("Score it", ButtonStyle::Primary);
        QToolButton* add = makeButton("Add a model file…");
        add->setToolTip("Keep a saved classifier in the project, where it is a track too");
        add->setEnabled(lab.document().writable());
        connect(score, &QToolButton::clicked, this, &ScorePage::score);
        connect(m_model, &QComboBox::activated, this, &ScorePage::score);
        connect(add, &QToolButton::clicked, this, &ScorePage::addModel);

        QVBoxLayout* column = makeColumn(this, 0.8, 0.8);
        for (const auto& [part, share] : {std::pair(makeCard("Sequence", {add, m_model, score}, m_text), 2),
                                          {makeCard("Sites", {}, m_table), 3},
                                          {m_why, 3}}) {
            part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
            column->addWidget(part, share);
        }
        lab.document().listen(this, Change::Contents, [this] { listModels(); });
        listModels();
    }

private:
    /// The project's own, whose data is their name; then the methods, which are trained on the lab's sites.
    void listModels() {
        const QString before = m_model->count() > 0 ? m_model->currentText() : "maxent";
        m_model->clear();
        for (const std::string& name : spliceModelNames(*lab().document().project()))
            m_model->addItem(qs(name) + " (kept)", qs(name));
        for (const Method& method : methods())
            m_model->addItem(qs(method.name));
        m_model->setCurrentIndex(std::max(m_model->findText(before), 0));
    }

    void forget() override { present({}); }

    /// Until the user has put in a sequence, one of the true sites stands in.
    void study() override {
        const SiteWindows& sites = lab().sites()->windows;
        if (m_text->document()->isModified() || sites.trueCount() < fewestSites || sites.falseCount() < fewestSites)
            return;
        const std::vector<std::size_t> first{sites.indices(true).front()};
        m_text->setPlainText(">example\n" +
                             qs(sites.subset(first, SiteChoice().flanks.within(sites.flanks)).letters(0)));
        score();
    }

    void score() {
        const std::string text = m_text->toPlainText().toStdString(),
                          name = m_model->currentData().toString().toStdString();
        const auto done = [self = QPointer(this)](Scored scored) {
            if (self)
                self->present(std::move(scored));
        };
        Document& document = lab().document();
        if (!name.empty()) {
            const auto work =
                [=, project = document.project(),
                 threshold = document.thresholds().chosen(qs(spliceThresholdKey(name)))](const Progress& progress) {
                    SpliceModel model = storedSpliceModel(*project, name);
                    model.cutoff = static_cast<float>(threshold.value_or(model.cutoff));
                    return scoreText(model, text, progress);
                };
            return document.jobs().start("Score with " + qs(name), work, done);
        }
        if (!lab().sites())
            return warner(lab().document())("Choose sites to train on first, or add a model file.");
        const Method* method = &methodNamed(m_model->currentText().toStdString());
        const auto work = [=](const Lab::Sites& sites, const MethodSettings& settings, const Progress& progress) {
            return scoreText(trainOn(*sites, *method, settings, progress), text, progress);
        };
        lab().run(this, "Score with " + qs(method->name), work, done);
    }

    void addModel() {
        const QString file =
            QFileDialog::getOpenFileName(this, "Open a splice model", {}, "Splice models (*.gws);;All files (*)");
        if (!file.isEmpty())
            addModelFile(lab().document(), toPath(file), ModelFile::SpliceModel,
                         [box = QPointer(m_model)](const QString& name) {
                             if (box)
                                 box->setCurrentIndex(box->findData(name));
                         });
    }

    void present(Scored scored) {
        m_table->setRowCount(0);
        m_scored = std::move(scored);
        m_table->setRowCount(m_scored.sites.size());
        m_explaining = {};
        m_why->present({}, {}, {});
        if (m_scored.sites.empty())
            return;
        m_table->showChosen(0);
        explain(m_scored.sites.front());
    }

    std::vector<Base> basesOf(const ScoredPlace& site, Flanks flanks) const {
        return basesAt(*m_scored.genome, site.place.window(flanks), site.place.strand);
    }

    Cell cell(const ScoredPlace& site, int column) const {
        const SpliceModel& model = m_scored.model;
        const Flanks shown = shownFlanks(model.kind);
        QString letters;
        for (const Base base : basesOf(site, shown))
            letters += QChar("ACGTN"[base]);
        const bool called = site.score >= model.cutoff;
        return {std::array{qs(m_scored.genome->info(site.place.sequence).name),
                           rangeText(siteBase(locationOf(model.kind, site.place))),
                           QString(site.place.strand == Strand::Plus ? "+" : "−"), letters.insert(shown.before, " | "),
                           decimalText(site.score, 2) + ' ' + qs(model.method->unit),
                           called ? "✓ " + qs(nameOf(model.kind)) : QString()}[column],
                called ? Tone::Normal : Tone::Muted};
    }

    void explain(const ScoredPlace& site) {
        const std::vector<Base> window = basesOf(site, m_scored.model.flanks);
        m_explaining = lab().document().jobs().request(
            [window, model = m_scored.model](const Progress&) { return model.contributions(window); },
            [this, window](const std::vector<float>& parts) {
                const Flanks flanks = m_scored.model.flanks;
                Axis positions{"Position from the exon's edge"};
                Series bars{qs(m_scored.model.method->name), &Colors::accent, Series::Look::Bars};
                const bool named = flanks.width() <= 25;
                for (int column = 0; column < flanks.width(); ++column) {
                    bars.points << QPointF(named ? column : flanks.label(column), parts[column]);
                    if (named)
                        positions.categories << QString("%1 %2").arg(decimalText(flanks.label(column), 0),
                                                                     QChar("ACGTN"[window[column]]));
                }
                m_why->present(positions, {capitalised(qs(m_scored.model.method->unit))}, {bars});
            });
    }

    QComboBox* m_model;
    QPlainTextEdit* m_text;
    Plot* m_why;
    RowView* m_table = nullptr;
    Scored m_scored;
    Request m_explaining;
};

} // namespace

QWidget* makeScorePage(Lab& lab) {
    return new ScorePage(lab);
}

} // namespace gw::ui
