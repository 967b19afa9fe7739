#include "ui/workspaces/motifs/scan_form.h"

#include "core/base/error.h"
#include "core/io/text.h"
#include "core/seq/sample.h"
#include "core/workflows/motif/backgrounds.h"
#include "ui/browser/navigator.h"
#include "ui/panels/panel.h"
#include "ui/theme/fields.h"
#include "ui/theme/text.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace gw::ui {
namespace {

using namespace motif;
using Kind = BackgroundChoice::Kind;

enum class Where { Genome, Promoters, View };

class ScanForm final : public QFrame {
public:
    ScanForm(MotifShelf& shelf, Navigator& navigator, std::function<void(const QString&)> onScanned)
        : m_shelf(shelf), m_navigator(navigator), m_onScanned(std::move(onScanned)),
          m_genes(new GeneSetBox(shelf.document(), "Genes for promoters and sites")) {
        setObjectName("card");
        m_kind->setCurrentIndex(static_cast<int>(Kind::Global));
        m_cutoff->setAccessibleName("Cutoff");

        m_genes->setToolTip("The genes that give the promoters, and the matrices of splice sites and start codons");
        auto* form = new QFormLayout;
        form->setSpacing(em(0.35));
        const auto addRow = [&](const QString& title, std::initializer_list<QWidget*> fields) {
            QHBoxLayout* row = makeRow(fields);
            row->setStretch(0, 1);
            form->addRow(makeLabel(title, TextStyle::Body, Tone::Muted), row);
        };
        addRow("Search", {m_where, m_upstream});
        addRow("Background", {m_kind, m_window, m_order});
        addRow("Keep hits of", {m_measure, m_cutoff});
        addRow("Pseudo-weight", {m_rule, m_pseudo});
        addRow("Genes", {m_genes, m_scan});
        for (QWidget* field : std::initializer_list<QWidget*>{m_cutoff, m_pseudo, m_upstream, m_order, m_scan})
            field->setFixedWidth(em(7.2));
        m_window->setFixedWidth(em(5.4));
        makeColumn(this, 0.7, 0)->addLayout(form);

        connect(m_kind, &QComboBox::activated, this, &ScanForm::chooseKind);
        connect(m_measure, &QComboBox::activated, this,
                [this](int index) { m_cutoff->setText(index == 0 ? "1e-4" : "7"); });
        connect(m_genes, &QComboBox::activated, this, [this] { m_shelf.setGeneSet(m_genes->chosen()); });
        connect(m_where, &QComboBox::activated, this, &ScanForm::present);
        connect(m_upstream, &QSpinBox::valueChanged, this, [this](int bases) { m_shelf.setPromoterSize({bases}); });
        const auto rescore = [this] { m_shelf.setScoring({m_pseudo->value(), m_rule->currentIndex() == 1}); };
        connect(m_pseudo, &QDoubleSpinBox::valueChanged, this, rescore);
        connect(m_rule, &QComboBox::activated, this, rescore);
        connect(m_scan, &QToolButton::clicked, this, [this] { m_shelf.document().attempt([this] { scan(); }); });
        connect(m_cutoff, &QLineEdit::returnPressed, m_scan, &QToolButton::click);
        connect(&shelf, &MotifShelf::changed, this, &ScanForm::present);
        present();
    }

private:
    Kind kind() const { return static_cast<Kind>(m_kind->currentIndex()); }
    Where where() const { return static_cast<Where>(m_where->currentIndex()); }

    void chooseKind() {
        if (kind() == Kind::File) {
            const QString file = QFileDialog::getOpenFileName(this, "Open a background, or sequences to train one on");
            m_file = file.isEmpty() ? m_file : toPath(file);
            if (m_file.empty())
                m_kind->setCurrentIndex(static_cast<int>(Kind::Global));
            else
                m_kind->setItemText(static_cast<int>(Kind::File), pathText(m_file.filename()).left(24) + "…");
        }
        present();
    }

    void present() {
        m_window->setVisible(kind() == Kind::Window);
        m_order->setEnabled(kind() != Kind::Uniform);
        m_upstream->setEnabled(where() == Where::Promoters || kind() == Kind::Promoters);
        m_genes->choose(m_shelf.geneSet());
        const std::size_t count = m_shelf.chosen().size();
        m_scan->setText(count > 1 ? "Scan " + countText(static_cast<std::int64_t>(count)) : "Scan");
        m_scan->setEnabled(count > 0 && m_shelf.document().writable());
    }

    void scan() {
        bool valid = false;
        const double cutoff = m_cutoff->text().replace("−", "-").toDouble(&valid);
        if (!valid)
            throw InputError(excerpt(m_cutoff->text().toStdString()) + " is not a number; write it like 0.001 or 1e-4");
        SavedScan scan{.settings = {.scoring = m_shelf.scoring()}};
        (m_measure->currentIndex() == 0 ? scan.settings.cutoff.pValue : scan.settings.cutoff.weight) = cutoff;
        scan.settings.validate();
        for (const Study* study : m_shelf.chosen())
            scan.matrices.push_back(study->matrix);
        scan.name = nameFor(scan.matrices);
        if (where() == Where::View)
            scan.regions = {{m_navigator.destination().locus()}};
        const BackgroundChoice choice{kind(), m_order->currentIndex(), m_window->value(), m_file};
        const auto make = [=, inPromoters = where() == Where::Promoters, genes = m_shelf.geneSet(),
                           size = m_shelf.promoterSize()](const Project& project, Report& report,
                                                          const Progress& progress) {
            const auto genome = project.genome();
            const Regions promoters =
                inPromoters || choice.kind == Kind::Promoters ? promotersOf(project, genes, size) : Regions();
            if (inPromoters && promoters.loci.empty())
                throw InputError("there are no promoters; import or predict genes first");
            SavedScan made = scan;
            made.regions = inPromoters ? promoters : scan.regions;
            made.settings.background =
                BackgroundMaker(*genome, promoters.loci, *choice.order, false, report)
                    .make(choice, made.regions.loci.empty() ? wholeSequences(*genome) : made.regions.loci, progress);
            return made;
        };
        m_shelf.addScan(make, m_onScanned);
    }

    MotifShelf& m_shelf;
    Navigator& m_navigator;
    std::function<void(const QString&)> m_onScanned;
    GeneSetBox* m_genes;
    QComboBox* m_where = makeChoice("Where to search", {"The whole genome", "Promoters", "The browser's view"});
    QSpinBox* m_upstream = makeNumberBox("Length of a promoter", {10, 99'999, 500, " bp"});
    QComboBox* m_kind = makeChoice("Background", {"Uniform", "Global", "Promoters", "Input", "Window", "File…"});
    QSpinBox* m_window = makeNumberBox("Length of the window", {shortestWindow, longestWindow, 200, " bp"});
    QComboBox* m_order = makeChoice("Order", {"Order 0", "Order 1", "Order 2", "Order 3", "Order 4", "Order 5"});
    QComboBox* m_measure = makeChoice("Measure", {"P-value at most", "Weight at least"});
    QLineEdit* m_cutoff = new QLineEdit("1e-4");
    QComboBox* m_rule = makeChoice("Pseudo-weight rule", {"Shared by priors", "Shared equally"});
    QDoubleSpinBox* m_pseudo = makeNumberBox<QDoubleSpinBox>("Pseudo-weight", {0.01, 1000, 1});
    QToolButton* m_scan = makeButton("Scan", ButtonStyle::Primary);
    std::filesystem::path m_file;
};

} // namespace

QWidget* makeScanForm(MotifShelf& shelf, Navigator& navigator, std::function<void(const QString&)> onScanned) {
    return new ScanForm(shelf, navigator, std::move(onScanned));
}

} // namespace gw::ui
