#include "core/io/input_file.h"
#include "core/profile/tuning/result_file.h"
#include "core/workflows/profile/bundled.h"
#include "core/workflows/profile/libraries.h"
#include "core/workflows/profile/tune.h"
#include "ui/document/output.h"
#include "ui/panels/row_view.h"
#include "ui/plots/plot.h"
#include "ui/theme/fields.h"
#include "ui/theme/text.h"
#include "ui/workspaces/profiles/forms.h"
#include "ui/workspaces/profiles/landscape_view.h"
#include "ui/workspaces/profiles/pages.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <fmt/format.h>

namespace gw::ui {
namespace {

using profile::FamilyOutcome;
using profile::TuningResult;

/// How many deletions are at least so long.
Series deletionCurve(const TuningResult& result, std::size_t prior) {
    const std::vector<std::int64_t>& counts = result.priors[prior].deletions;
    Series series{priorTitle(prior), priorColor(prior), prior % 2 == 0 ? Series::Look::Dashes : Series::Look::Line};
    double atLeast = 0;
    for (std::size_t length = counts.size(); length-- > 1;)
        series.points.prepend({static_cast<double>(length), atLeast += static_cast<double>(counts[length])});
    return series;
}

class PriorPage final : public QWidget {
public:
    explicit PriorPage(Document& document) : m_document(document), m_landscape(new LandscapeView(document)) {
        const auto warn = warner(document);
        m_errors = new Plot("Errors by family", "No prior makes an error in any held-out family.", warn);
        m_deletions = new Plot("Deletions that noise uses", "The best noise deletes nothing.", warn);
        m_families = new RowView(
            "Families",
            {{"Family"},
             {"Tests", 3.6, Qt::AlignRight},
             {"Def.", 3.2, Qt::AlignRight, "Errors under the default prior"},
             {"Pub.", 3.2, Qt::AlignRight, "Under the published prior"},
             {"ML", 3.2, Qt::AlignRight, "Under the maximum-likelihood prior"},
             {"Tuned", 4, Qt::AlignRight}},
            [this](int row, int column) { return familyCell(m_result.families[row], column); },
            [this](int row) {
                m_errors->setMarkers(m_result.families[row].heldOut ? std::vector<Marker>{{row + 1.0}}
                                                                    : std::vector<Marker>());
            });
        auto* grid = new QGridLayout;
        for (QWidget* view : std::initializer_list<QWidget*>{m_landscape, m_errors, m_deletions})
            view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->addWidget(m_landscape, 0, 0, 1, 2);
        grid->addWidget(m_errors, 1, 0);
        grid->addWidget(m_deletions, 1, 1);
        layOutPage(this, makeControls(), grid);
        load();
        document.listen(this, Change::Contents, [this] { load(); });
    }

private:
    QWidget* makeControls() {
        m_priors = new RowView("Priors",
                               {{"Prior"},
                                {"Held out", 5.5, Qt::AlignRight, "MERS on families that no choice of prior saw"},
                                {"Tuning", 4.6, Qt::AlignRight, "MERS on the families that were scanned"},
                                {"Deletion", 5.5, Qt::AlignRight, "The mean length of a deletion in the best noise"}},
                               [this](int row, int column) { return priorCell(row, column); }, {});
        m_priors->fitRows(4);
        m_summary = makeParagraph({}, TextStyle::Small, Tone::Muted);
        m_summary->setObjectName("tuning-summary");
        m_families->setMinimumHeight(em(9));
        m_families->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        QToolButton* more = makeMenuButton("More", [this](QMenu& menu) { fillMenu(menu); });
        more->setAccessibleName("More for priors");

        auto* controls = new QWidget;
        QVBoxLayout* column = makeColumn(controls, 1, 0.6);
        column->addLayout(makeRow({makeLabel("Fewest errors", TextStyle::Title), nullptr, more}));
        column->addWidget(m_summary);
        column->addWidget(m_priors);
        column->addWidget(makeLabel("Tune on your families", TextStyle::Heading));
        addForm(column);
        column->addWidget(m_families, 1);
        return controls;
    }

    void addForm(QVBoxLayout* column) {
        m_form = new ProfileForm;
        m_familyFile =
            m_form->addPath("Alignments", "Stockholm, or a folder", "The more families the better: a hundred or more");
        m_noiseFile = m_form->addPath("Noise", "Any proteins, as FASTA", "Reversed stretches of them are the noise");
        const auto addNumber = [this](const QString& title, const QString& suffix, int most, double value,
                                      const QString& tip) {
            QSpinBox* box = makeNumberBox(title, {1, most, qRound(value), suffix});
            m_more->addField(title, box, tip);
            return box;
        };
        const profile::TuningOptions usual;
        m_more = new ProfileForm;
        m_identity = addNumber("Most identity", "%", 100, 100 * usual.split.identity,
                               "Between a test sequence and any training sequence");
        m_noiseCount = addNumber("Noise sequences", " a family", 100'000, static_cast<double>(usual.noise),
                                 "Time grows in proportion");
        m_more->addBuildFields();
        m_more->hide();

        QToolButton* run = makeButton("Tune", ButtonStyle::Primary);
        QToolButton* options = makeButton("Options", ButtonStyle::Link);
        run->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        const auto enable = [=, this] {
            run->setEnabled(m_document.writable() && !m_familyFile->text().isEmpty() && !m_noiseFile->text().isEmpty());
        };
        enable();
        connect(m_familyFile, &QLineEdit::textChanged, this, enable);
        connect(m_noiseFile, &QLineEdit::textChanged, this, enable);
        connect(options, &QToolButton::clicked, this, [this] { m_more->setVisible(m_more->isHidden()); });
        connect(run, &QToolButton::clicked, this, [this] { tune(); });
        column->addWidget(m_form);
        column->addWidget(m_more);
        column->addLayout(makeRow({run, options}));
    }

    void tune() {
        const profile::TuningOptions options{.build = m_more->buildOptions(),
                                             .split = {.identity = m_identity->value() / 100.0},
                                             .noise = static_cast<std::size_t>(m_noiseCount->value())};
        const auto report = std::make_shared<Report>();
        m_document.modify(
            "Tune the transition prior",
            [=, families = toPath(m_familyFile->text()),
             noise = toPath(m_noiseFile->text())](Project& project, const Progress& progress) {
                saveTuning(project, tuneOnFiles(families, noise, options, *report, progress));
            },
            [&document = m_document, report] { warnOf(document, *report); });
    }

    void fillMenu(QMenu& menu) {
        const auto addSave = [&](const QString& what, const QString& name, const QString& filter,
                                 const std::string& text) {
            menu.addAction("Save " + what + "…", this,
                           [=, this] { saveText(m_document, this, {"Save " + what, name, {filter}}, text); });
        };
        addSave("the tuned prior", "tuned", "Prior (*.prior)", priorText(m_result.tuned().prior));
        addSave("the maximum-likelihood prior", "ml", "Prior (*.prior)", priorText(m_result.maximumLikelihood().prior));
        addSave("the whole result", "tuning", "JSON (*.json)", tuningJson(m_result));
        menu.addSeparator();
        menu.addAction(
                "Open a result…", this,
                [this] {
                    const QString name =
                        QFileDialog::getOpenFileName(this, "Open a result of genewright profile tune --json");
                    if (!name.isEmpty())
                        m_document.modify(
                            "Open a tuning result", [file = toPath(name)](Project& project, const Progress& progress) {
                                saveTuning(project,
                                           profile::parseTuning(InputFile(file, progress).allBytes(), file.string()));
                            });
                })
            ->setEnabled(m_document.writable());
    }

    void load() {
        std::optional<TuningResult> own;
        m_document.attempt([&] { own = profile::savedTuning(*m_document.project()); });
        m_families->setRowCount(0);
        m_result = own ? *own : profile::bundledTuning();
        m_summary->setText((own ? "This project's run. " : "The bundled run, on Pfam families. ") +
                           qs(describeFamilies(m_result)) + " MERS sums each family's fewest errors.");
        std::ranges::stable_sort(m_result.families, std::greater(), [](const FamilyOutcome& family) {
            int errors = 0;
            for (const profile::Errors& under : family.errors)
                errors += under.total();
            return std::pair(family.heldOut, errors);
        });
        m_priors->setRowCount(m_result.priors.size());
        m_families->setRowCount(m_result.families.size());
        m_landscape->present(m_result);
        presentPlots();
    }

    void presentPlots() {
        std::vector<Series> errors;
        std::vector<Series> deletions;
        for (std::size_t prior = 0; prior < m_result.priors.size(); ++prior) {
            errors.push_back({priorTitle(prior), priorColor(prior), Series::Look::Bars});
            deletions.push_back(deletionCurve(m_result, prior));
        }
        for (const FamilyOutcome& family : m_result.families)
            if (family.heldOut && std::ranges::max(family.errors, {}, &profile::Errors::total).total() > 0)
                for (std::size_t prior = 0; prior < errors.size(); ++prior)
                    errors[prior].points << QPointF(static_cast<double>(errors[prior].points.size() + 1),
                                                    family.errors[prior].total());
        m_errors->present(
            {"Held-out families with errors, as in the list", static_cast<double>(errors[0].points.size()) + 1},
            {"Fewest errors"}, errors);
        m_deletions->present({.title = "Nodes deleted in a row", .logarithmic = true},
                             {.title = "Deletions at least so long", .logarithmic = true}, deletions);
    }

    Cell priorCell(int row, int column) const {
        const profile::PriorOutcome& outcome = m_result.priors[row];
        const bool fewest = outcome.heldOutMers ==
                            std::ranges::min(m_result.priors, {}, &profile::PriorOutcome::heldOutMers).heldOutMers;
        return std::array<Cell, 4>{
            {{priorTitle(row), Tone::Normal,
              qs(fmt::format("MM, MI, MD, IM, II, DM, DD: {:.3g}", fmt::join(outcome.prior.alphas, ", ")))},
             {countText(outcome.heldOutMers), fewest ? Tone::Good : Tone::Normal},
             {countText(outcome.tuningMers), Tone::Muted},
             {decimalText(outcome.meanDeletion(), 1), Tone::Muted}}}[column];
    }

    static Cell familyCell(const FamilyOutcome& family, int column) {
        const Tone tone = family.heldOut ? Tone::Normal : Tone::Muted;
        if (column < 2)
            return {column == 0 ? qs(family.name) : QString::number(family.tests), tone,
                    dotted({qs(family.name), family.heldOut ? "held out" : "used for tuning",
                            QString("%1 nodes from %2 sequences").arg(family.nodes).arg(family.training)})};
        const profile::Errors errors = family.errors[column - 2];
        return {countText(errors.total()), tone,
                QString("%1 missed, %2 false").arg(errors.missed).arg(errors.falseHits)};
    }

    Document& m_document;
    TuningResult m_result; ///< With the held-out families first, and the worst of each kind.
    LandscapeView* m_landscape;
    Plot* m_errors = nullptr;
    Plot* m_deletions = nullptr;
    RowView* m_priors = nullptr;
    RowView* m_families = nullptr;
    QLabel* m_summary = nullptr;
    ProfileForm* m_form = nullptr;
    ProfileForm* m_more = nullptr;
    QLineEdit* m_familyFile = nullptr;
    QLineEdit* m_noiseFile = nullptr;
    QSpinBox* m_identity = nullptr;
    QSpinBox* m_noiseCount = nullptr;
};

} // namespace

QWidget* makePriorPage(Document& document) {
    return new PriorPage(document);
}

} // namespace gw::ui
