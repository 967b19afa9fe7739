#include "ui/workspaces/motifs/backgrounds_panel.h"

#include "ui/document/output.h"
#include "ui/plots/heat_map.h"
#include "ui/plots/plot.h"
#include "ui/theme/controls.h"
#include "ui/theme/fields.h"
#include "ui/theme/live_text.h"
#include "ui/theme/text.h"

#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>

namespace gw::ui {
namespace {

using namespace motif;

constexpr int orderCount = highestOrder + 1;

class BackgroundsPanel final : public QWidget {
public:
    BackgroundsPanel(const PageContext& context, bool offersMatrices, std::function<void(const QString&)> onAdopted)
        : m_context(context), m_comparer(context.comparer), m_onAdopted(std::move(onAdopted)) {
        setAccessibleName("Backgrounds");
        QVBoxLayout* column = makeColumn(this, offersMatrices ? 0.6 : 0, 0.5);
        column->addLayout(makeTopRow(offersMatrices));
        column->addWidget(makeBody(), 1);
        m_placeholder->setAlignment(Qt::AlignCenter);
        column->addWidget(m_placeholder, 1);
        m_ticker.setInterval(150);
        m_ticker.callOnTimeout(this, &BackgroundsPanel::presentStatus);
        connect(&m_comparer, &BackgroundComparer::changed, this, [this] {
            if (isVisible())
                present();
        });
    }

protected:
    void showEvent(QShowEvent*) override { present(); }

    /// Where there is no room for both, the heat map becomes the first of the pages.
    void resizeEvent(QResizeEvent*) override {
        const bool narrow = width() < em(68);
        if (narrow == m_tabs->isTabVisible(0))
            return;
        m_tabs->setTabVisible(0, narrow);
        m_map->setMinimumWidth(narrow ? 0 : em(29));
        narrow ? void(m_stack->addWidget(m_map)) : m_beside->insertWidget(0, m_map);
        m_map->show();
        m_tabs->setCurrentIndex(narrow ? 0 : std::max(1, m_tabs->currentIndex()));
        presentPage();
    }

private:
    MotifShelf& shelf() const { return m_comparer.shelf(); }

    QLayout* makeTopRow(bool offersMatrices) {
        if (offersMatrices) {
            m_matrices = makeChoice("Matrices to compare on", 14);
            connect(m_matrices, &QComboBox::activated, this, [this] {
                std::vector<std::string> ids;
                for (const QString& id : m_matrices->currentData().toStringList())
                    ids.push_back(id.toStdString());
                shelf().choose(std::move(ids));
            });
        }
        m_status->setObjectName("backgrounds-status");
        m_adopt->setObjectName("Adopt");
        connect(m_stop, &QToolButton::clicked, this,
                [this] { m_comparer.progress() ? m_comparer.cancel() : m_comparer.restart(); });
        connect(m_adopt, &QToolButton::clicked, this,
                [this] { m_comparer.adopt(m_comparer.comparison()->winner, m_onAdopted); });
        QHBoxLayout* row =
            makeRow({offersMatrices ? static_cast<QWidget*>(m_matrices) : makeLabel("Backgrounds", TextStyle::Title),
                     makeMenuButton("Options", [this](QMenu& menu) { fillOptions(menu); }), m_status, m_stop, m_adopt});
        row->setStretchFactor(m_status, 1);
        return row;
    }

    QWidget* makeBody() {
        m_map = new HeatMap("Accuracy by kind and order", warner(shelf().document()));
        m_stack->addWidget(m_map);
        m_map->onPicked([this](std::size_t cell) { m_comparer.toggle(m_trialOfCell[cell]); });
        m_tabs->setAccessibleName("Background pages");
        m_tabs->setDrawBase(false);
        m_tabs->setExpanding(false);
        m_tabs->addTab("Heat map");
        for (const BackgroundPageKind& kind : backgroundPages())
            m_tabs->addTab(kind.title);
        m_pages.resize(m_tabs->count());
        m_pages[0] = {m_map, [] {}};
        connect(m_tabs, &QTabBar::currentChanged, this, &BackgroundsPanel::presentPage);
        m_stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

        auto* pages = new QVBoxLayout;
        pages->setSpacing(em(0.2));
        pages->addWidget(m_tabs);
        pages->addWidget(m_stack, 1);
        m_beside->addLayout(pages, 1);
        m_body->setLayout(m_beside);
        return m_body;
    }

    void fillOptions(QMenu& menu) {
        using Options = BackgroundComparer::Options;
        const Options& now = m_comparer.options();
        const auto add = [&](const QString& text, std::optional<bool> checked, std::function<bool(Options&)> change) {
            QAction* action = menu.addAction(text, this, [=, this] {
                if (Options options = m_comparer.options(); change(options))
                    m_comparer.setOptions(std::move(options));
            });
            action->setCheckable(checked.has_value());
            action->setChecked(checked.value_or(false));
            return action;
        };
        const auto flip = [](bool& value) {
            value = !value;
            return true;
        };
        add("Permuted matrices as a control", now.permute, [=](Options& options) { return flip(options.permute); });
        add("Add a background from a file…", {}, [this](Options& options) {
            const QString file = QFileDialog::getOpenFileName(this, "Open a background, or sequences to train one on");
            options.files.push_back(toPath(file));
            return !file.isEmpty() && std::ranges::count(options.files, toPath(file)) == 1;
        });
        if (!now.files.empty())
            add("Drop the files' backgrounds", {},
                [](Options& options) { return !std::exchange(options.files, {}).empty(); });
        menu.addSeparator();
        // The genes' own matrices always leave one out, and must find the very sites.
        const bool applies =
            std::ranges::any_of(shelf().chosen(), [](const Study* study) { return !isGeneMatrix(study->matrix); });
        for (QAction* action :
             {add("Leave each site out of its matrix", now.leaveOneOut || !applies,
                  [=](Options& options) { return flip(options.leaveOneOut); }),
              add("A hit must be on its site's strand", now.rule.sameStrand || !applies,
                  [=](Options& options) { return flip(options.rule.sameStrand); }),
              add("Least overlap: " + countText(now.rule.bases, "base") + "…", {},
                  [this](Options& options) {
                      bool given = false;
                      options.rule.bases =
                          QInputDialog::getInt(this, "Overlap", "Bases that a hit must share with its site:",
                                               static_cast<int>(options.rule.bases), 1, widestMatrix, 1, &given);
                      return given;
                  }),
              add("Least coverage: " + percentText(applies ? now.rule.coverage : 1, 0) + "…", {},
                  [this](Options& options) {
                      bool given = false;
                      options.rule.coverage =
                          QInputDialog::getInt(this, "Coverage", "Per cent of their joint span that they must share:",
                                               qRound(100 * options.rule.coverage), 0, 100, 10, &given) /
                          100.0;
                      return given;
                  })})
            action->setEnabled(applies);
        offerAdoptions(menu);
    }

    /// Of the others that are side by side.
    void offerAdoptions(QMenu& menu) {
        const auto comparison = m_comparer.comparison();
        if (!comparison || !shelf().document().writable())
            return;
        menu.addSeparator();
        for (const std::size_t index : m_comparer.shown()) {
            const Trial& trial = comparison->trials[index];
            const auto adopt = [=, this] {
                if (comparison == m_comparer.comparison())
                    m_comparer.adopt(index, m_onAdopted);
            };
            if (index != comparison->winner)
                menu.addAction(plainEntry("Adopt " + trialName(trial) + ": " + outcomeText(trial.median.best)), this,
                               adopt);
        }
    }

    void present() {
        m_comparer.update();
        const bool ready = m_comparer.comparison() != nullptr;
        m_body->setVisible(ready);
        m_placeholder->setVisible(!ready);
        m_adopt->setVisible(ready);
        m_adopt->setEnabled(shelf().document().writable());
        if (m_matrices)
            listMatrices();
        presentStatus();
        if (ready) {
            presentMap();
            presentPage();
        }
    }

    void listMatrices() {
        const auto idsOf = [](const std::vector<const Study*>& studies) {
            QStringList ids;
            for (const Study* study : studies)
                ids << qs(study->matrix.id);
            return ids;
        };
        m_matrices->clear();
        std::vector<const Study*> imported;
        const auto catalogue = shelf().catalogue();
        for (const Study& study : catalogue ? std::span(catalogue->studies) : std::span<const Study>()) {
            if (study.sites.empty())
                continue;
            m_matrices->addItem(qs(study.matrix.label()), idsOf({&study}));
            if (!isGeneMatrix(study.matrix))
                imported.push_back(&study);
        }
        if (imported.size() > 1)
            m_matrices->insertItem(0, "All " + countText(std::ssize(imported)) + " with sites", idsOf(imported));
        const std::vector<const Study*> chosen = shelf().chosen();
        if (!chosen.empty() && m_matrices->findData(idsOf(chosen)) < 0)
            m_matrices->insertItem(0,
                                   chosen.size() == 1 ? qs(chosen[0]->matrix.label())
                                                      : "The " + countText(std::ssize(chosen)) + " chosen",
                                   idsOf(chosen));
        m_matrices->setCurrentIndex(m_matrices->findData(idsOf(chosen)));
        m_matrices->setVisible(m_matrices->count() > 0);
    }

    void presentStatus() {
        const std::optional<double> progress = m_comparer.progress();
        progress ? m_ticker.start() : m_ticker.stop();
        m_stop->setVisible(progress || !m_comparer.failure().isEmpty());
        m_stop->setText(progress ? "Cancel" : "Compare again");
        m_status->setText({});
        if (const auto& comparison = m_comparer.comparison()) {
            std::int64_t sites = 0;
            for (const Study& study : comparison->studies)
                sites += std::ssize(study.sites);
            const Trial& winner = comparison->trials[comparison->winner];
            const bool several = comparison->studies.size() > 1;
            const QString outcome = (several ? "★ median " : "★ ") + outcomeText(winner.median.best);
            const QString basis =
                dotted({(comparison->sampled ? "A sample of " : "") + countText(sites, "site") +
                            (several ? " of " + countText(std::ssize(comparison->studies)) + " matrices" : ""),
                        std::ranges::all_of(comparison->studies, &Study::leaveOneOut) ? "each left out in turn" : ""});
            m_status->setText(LiveText::alternatives({dotted({basis, outcome}), outcome}));
            m_adopt->setText(plainEntry("Adopt " + trialName(winner)));
            m_adopt->setToolTip(
                plainTip("Adds a track of the hits with this background and its best threshold. The threshold was "
                         "chosen on these very sites, so its accuracy here is optimistic."));
        } else if (progress) {
            m_placeholder->setText("Comparing the backgrounds… " + percentText(*progress, 0));
        } else if (!m_comparer.failure().isEmpty() || !shelf().failure().isEmpty()) {
            m_placeholder->setText(m_comparer.failure().isEmpty() ? shelf().failure() : m_comparer.failure());
        } else {
            m_placeholder->setText(
                !shelf().catalogue()
                    ? "Reading the matrices…"
                    : "Backgrounds are compared by how well a matrix finds known sites with each.\nImport sites as "
                      "BED, "
                      "with the matrix's name in the fourth column; or import genes, for their splice sites.");
        }
    }

    void presentMap() {
        const Comparison& comparison = *m_comparer.comparison();
        const std::vector<std::size_t>& shown = m_comparer.shown();
        HeatTable table{.corner = "Order"};
        for (int order = 0; order < orderCount; ++order)
            table.columns << QString::number(order);
        for (std::size_t index = 0; index < comparison.trials.size(); ++index) {
            const Trial& trial = comparison.trials[index];
            if (trial.order() == 0) {
                table.rows << qs(trial.choice.name());
                table.cells.resize(table.cells.size() + orderCount);
            }
            const std::size_t cell = table.cells.size() - orderCount + trial.order();
            const std::size_t place = std::ranges::find(shown, index) - shown.begin();
            const QString shortage = capitalised(qs(trial.shortage()));
            const QStringList tip{qs(describe(*trial.backgrounds.front())), capitalised(outcomeText(trial.median.best)),
                                  shortage.isEmpty() ? "Click to set it beside the others, or to take it away"
                                                     : shortage};
            table.cells[cell] = {trial.median.best.accuracy, tip.join('\n'), index == comparison.winner ? "★" : "",
                                 !shortage.isEmpty(), place < shown.size() ? seriesColor(place) : nullptr};
            m_trialOfCell[cell] = index;
        }
        m_map->setTitle("Accuracy · hatched: too little sequence");
        m_map->present(std::move(table));
    }

    void presentPage() {
        BackgroundPage& page = m_pages[m_tabs->currentIndex()];
        if (!page.widget) {
            page = backgroundPages()[m_tabs->currentIndex() - 1].make(m_context);
            m_stack->addWidget(page.widget);
        }
        m_stack->setCurrentWidget(page.widget);
        if (m_comparer.comparison())
            page.present();
    }

    PageContext m_context;
    BackgroundComparer& m_comparer;
    std::function<void(const QString&)> m_onAdopted;
    QComboBox* m_matrices = nullptr;
    LiveText* m_status = new LiveText(TextStyle::Body, Tone::Muted);
    QToolButton* m_stop = makeButton("Cancel");
    QToolButton* m_adopt = makeButton("Adopt", ButtonStyle::Primary);
    QLabel* m_placeholder = makeParagraph({}, TextStyle::Body, Tone::Muted);
    QWidget* m_body = new QWidget;
    QHBoxLayout* m_beside = makeRow({});
    HeatMap* m_map = nullptr;
    std::map<std::size_t, std::size_t> m_trialOfCell;
    QTabBar* m_tabs = new QTabBar;
    QStackedWidget* m_stack = new QStackedWidget;
    std::vector<BackgroundPage> m_pages; ///< Each is made when it is first shown.
    QTimer m_ticker;
};

} // namespace

QWidget* makeBackgroundsPanel(const PageContext& context, bool offersMatrices,
                              std::function<void(const QString&)> onAdopted) {
    return new BackgroundsPanel(context, offersMatrices, std::move(onAdopted));
}

} // namespace gw::ui
