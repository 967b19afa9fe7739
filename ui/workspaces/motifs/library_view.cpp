#include "ui/workspaces/motifs/library_view.h"

#include "core/io/text.h"
#include "core/motif/matrix_file.h"
#include "core/seq/alphabet.h"
#include "ui/document/output.h"
#include "ui/plots/logo.h"
#include "ui/theme/confirm.h"
#include "ui/theme/controls.h"
#include "ui/theme/text.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QPointer>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace gw::ui {
namespace {

using namespace motif;

/// Has `add` run as a listed job, then chooses the matrices whose IDs it returns.
void addMatrices(MotifShelf& shelf, std::function<std::vector<std::string>(Project&, Report&)> add) {
    const auto added = std::make_shared<std::pair<std::vector<std::string>, Report>>();
    shelf.document().modify(
        "Adding matrices", [=](Project& project, const Progress&) { added->first = add(project, added->second); },
        [added, self = QPointer(&shelf)] {
            if (!self)
                return;
            const std::vector<std::string>& ids = added->first;
            self->choose(ids);
            Q_EMIT self->document().announced(ids.size() == 1 ? "Stored the matrix " + qs(ids[0])
                                                              : "Stored " + countText(std::ssize(ids)) + " matrices");
            warnOf(self->document(), added->second);
        });
}

std::string askForName(QWidget* window, const QString& question, const QString& suggestion) {
    return oneWord(
        QInputDialog::getText(window, "Matrix", question, QLineEdit::Normal, suggestion).trimmed().toStdString());
}

/// A name and a line about the matrix, with its logo beside them.
class MatrixDelegate final : public QStyledItemDelegate {
public:
    MatrixDelegate(QObject* parent, const std::shared_ptr<const Catalogue>& catalogue)
        : QStyledItemDelegate(parent), m_catalogue(catalogue) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {em(10), em(3.2)}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Study& study = m_catalogue->studies[index.row()];
        const Matrix& matrix = study.matrix;
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, colors().selection);
        QRect text = option.rect.adjusted(em(0.5), em(0.3), -em(0.4), -em(0.3));
        const int logoWidth = std::min(text.width() / 2, em(0.75) * matrix.width());
        painter->save();
        paintLogo(*painter, text.adjusted(text.width() - logoWidth, 0, 0, 0), letterCounts(matrix),
                  {.correctSmallSample = false});
        text.setWidth(text.width() - logoWidth - em(0.3));
        const auto write = [&](const QString& line, TextStyle style, const QColor& color, Qt::Alignment where) {
            painter->setFont(font(style));
            painter->setPen(color);
            painter->drawText(text, where, painter->fontMetrics().elidedText(line, Qt::ElideRight, text.width()));
        };
        write(qs(matrix.label()), TextStyle::Body, colors().text, Qt::AlignTop);
        write(dotted({isGeneMatrix(matrix)          ? "Genes"
                      : matrix.label() == matrix.id ? ""
                                                    : qs(matrix.id),
                      study.sites.empty() ? "" : countText(std::ssize(study.sites), "site")}),
              TextStyle::Small, colors().muted, Qt::AlignBottom);
        painter->restore();
    }

private:
    const std::shared_ptr<const Catalogue>& m_catalogue;
};

class LibraryView final : public QWidget {
public:
    explicit LibraryView(MotifShelf& shelf) : m_shelf(shelf) {
        m_search->setAccessibleName("Search the matrices");
        m_search->setPlaceholderText("Search by name, ID or consensus");
        m_search->setClearButtonEnabled(true);
        m_list->setObjectName("list");
        m_list->setAccessibleName("Matrices");
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_list->setUniformItemSizes(true);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setItemDelegate(new MatrixDelegate(m_list, m_listed));
        QToolButton* add = makeMenuButton("Add", [this](QMenu& menu) {
            menu.addAction("From files…", this, &LibraryView::importFiles);
            menu.addAction("From aligned sites…", this, &LibraryView::pasteSites);
        });
        add->setEnabled(shelf.document().writable());

        QVBoxLayout* column = makeColumn(this, 0, 0.6);
        column->addLayout(makeRow({makeLabel("Matrices", TextStyle::Title), nullptr, add,
                                   makeMenuButton("More", [this](QMenu& menu) { fillMenu(menu); })}));
        column->addWidget(m_search);
        column->addWidget(m_list, 1);
        column->addWidget(m_hint);
        connect(m_search, &QLineEdit::textChanged, this, &LibraryView::filter);
        connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
            std::vector<std::string> ids;
            for (const QModelIndex& index : m_list->selectionModel()->selectedIndexes())
                if (!m_quiet && !m_list->isRowHidden(index.row()))
                    ids.push_back(m_listed->studies[index.row()].matrix.id);
            if (!ids.empty())
                m_shelf.choose(std::move(ids));
        });
        connect(&shelf, &MotifShelf::changed, this, [this] {
            if (isVisible())
                present();
        });
    }

protected:
    void showEvent(QShowEvent*) override { present(); }

private:
    std::span<const Study> studies() const {
        return m_listed ? std::span(m_listed->studies) : std::span<const Study>();
    }

    void present() {
        const QScopedValueRollback quiet(m_quiet, true);
        if (m_listed != m_shelf.catalogue()) {
            m_list->clear();
            m_listed = m_shelf.catalogue();
            for (const Study& study : studies())
                (new QListWidgetItem(qs(study.matrix.label()), m_list))
                    ->setToolTip(
                        plainTip(dotted({qs(study.matrix.id), qs(study.matrix.name), qs(consensus(study.matrix))})));
        }
        QItemSelection chosen;
        for (const Study* study : m_shelf.chosen()) {
            const QModelIndex index = m_list->model()->index(static_cast<int>(study - studies().data()), 0);
            chosen.select(index, index);
        }
        QModelIndexList selected = m_list->selectionModel()->selectedIndexes();
        std::sort(selected.begin(), selected.end());
        if (selected != chosen.indexes()) {
            m_list->selectionModel()->select(chosen, QItemSelectionModel::ClearAndSelect);
            if (!chosen.isEmpty())
                m_list->selectionModel()->setCurrentIndex(chosen.front().topLeft(), QItemSelectionModel::NoUpdate);
        }
        filter();
    }

    void filter() {
        const std::string query = m_search->text().toStdString();
        int row = 0, shown = 0;
        for (const Study& study : studies()) {
            const bool matches = query.empty() || matchesQuery(study.matrix, query);
            m_list->setRowHidden(row++, !matches);
            shown += matches;
        }
        const bool imported = !studies().empty() && !isGeneMatrix(studies().back().matrix);
        m_hint->setText(!m_shelf.failure().isEmpty() ? m_shelf.failure()
                        : !query.empty()
                            ? countText(shown) + " of " + countText(row) + " match. Ctrl+A chooses them all."
                        : imported ? "Choose several with Ctrl or Shift."
                                   : "Add JASPAR, TRANSFAC or MEME files, or aligned sites; or mark bases in the "
                                     "browser, and add them to a matrix from its context menu.");
    }

    void fillMenu(QMenu& menu) {
        std::vector<Matrix> matrices;
        std::vector<std::string> stored;
        for (const Study* study : m_shelf.chosen()) {
            matrices.push_back(study->matrix);
            if (!isGeneMatrix(study->matrix))
                stored.push_back(study->matrix.id);
        }
        std::vector<std::string> judged;
        for (const Study& study : studies())
            if (std::ssize(study.sites) >= usualFewestSites && !isGeneMatrix(study.matrix))
                judged.push_back(study.matrix.id);
        menu.addAction("Choose those with " + countText(usualFewestSites) + " or more known sites", this,
                       [=, this] { m_shelf.choose(judged); })
            ->setEnabled(!judged.empty());
        menu.addAction("Export the chosen…", this, [=, this] { save(matrices); })->setEnabled(!matrices.empty());
        menu.addAction("Remove the chosen…", this, [=, this] { remove(stored); })
            ->setEnabled(!stored.empty() && m_shelf.document().writable());
    }

    void importFiles() {
        const QStringList files =
            QFileDialog::getOpenFileNames(this, "Open JASPAR, TRANSFAC or MEME matrices, or aligned sites");
        if (files.isEmpty())
            return;
        addMatrices(m_shelf, [files](Project& project, Report& report) {
            std::vector<Matrix> matrices;
            for (const QString& file : files)
                std::ranges::move(readMatrices(toPath(file), report), std::back_inserter(matrices));
            return addToLibrary(project, matrices);
        });
    }

    void pasteSites() {
        bool given = false;
        const QString text =
            QInputDialog::getMultiLineText(this, "Matrix", "Aligned sites, one to a line:", m_pasted, &given);
        if (!given)
            return;
        m_pasted = text;
        m_shelf.document().attempt([&] {
            std::vector<std::string> sites;
            for (const QString& line : text.split('\n'))
                if (const QString site = line.trimmed(); !site.isEmpty() && !site.startsWith('>'))
                    sites.push_back(site.toStdString());
            Matrix matrix = matrixFromSites({}, sites);
            matrix.id = askForName(this, "Its name:", qs(consensus(matrix)));
            if (!matrix.id.empty())
                addMatrices(m_shelf,
                            [matrix](Project& project, Report&) { return addToLibrary(project, {&matrix, 1}); });
        });
    }

    void save(const std::vector<Matrix>& matrices) {
        saveInBackground(m_shelf.document(), this, {"Export the matrices", "matrices", {"JASPAR (*.jaspar)"}},
                         [matrices](std::ostream& out, const Progress&) { writeJaspar(out, matrices); });
    }

    void remove(const std::vector<std::string>& ids) {
        const QString what = ids.size() == 1 ? "this matrix" : "these " + countText(std::ssize(ids)) + " matrices";
        if (confirmRemoval(this, "Remove matrices",
                           "Remove " + what + " from the project? This cannot be undone. Scans keep their own copies."))
            m_shelf.document().modify("Removing matrices",
                                      [ids](Project& project, const Progress&) { removeFromLibrary(project, ids); });
    }

    MotifShelf& m_shelf;
    std::shared_ptr<const Catalogue> m_listed;
    QLineEdit* m_search = new QLineEdit;
    QListWidget* m_list = new QListWidget;
    QLabel* m_hint = makeParagraph({}, TextStyle::Small, Tone::Muted);
    QString m_pasted; ///< Offered again, in case it was refused.
    bool m_quiet = false;
};

} // namespace

QWidget* makeLibraryView(MotifShelf& shelf) {
    return new LibraryView(shelf);
}

void addMarkedSite(MotifShelf& shelf, Strand strand, QWidget* window) {
    const std::string forward = shelf.document().genome().letters(*shelf.document().mark());
    const std::string letters = unmasked(strand == Strand::Plus ? forward : gw::reverseComplement(forward));
    const std::vector<const Study*> chosen = shelf.chosen();
    const bool continues =
        chosen.size() == 1 && chosen[0]->matrix.name.empty() && chosen[0]->matrix.counts.size() == letters.size();
    const std::string id = askForName(window, "Count " + qs(letters) + " in the matrix, new or not, that is called:",
                                      qs(continues ? chosen[0]->matrix.id : letters));
    if (!id.empty())
        addMatrices(shelf,
                    [=](Project& project, Report&) { return std::vector{addSiteToLibrary(project, id, letters).id}; });
}

} // namespace gw::ui
