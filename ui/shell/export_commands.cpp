#include "ui/shell/export_commands.h"

#include "core/workflows/curate.h"
#include "core/workflows/export.h"
#include "ui/browser/track_view.h"
#include "ui/document/actions.h"
#include "ui/document/output.h"
#include "ui/document/thresholds.h"
#include "ui/plots/picture.h"
#include "ui/theme/fields.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/browser_workspace.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPainter>
#include <QPointer>

namespace gw::ui {
namespace {

constexpr double pictureScale = 2;

QString afterProject(const Document& document, const QString& ending) {
    return pathText(document.project()->path().stem()) + '-' + ending;
}

std::optional<ExportOptions> askWhatToExport(QWidget* parent, Document& document) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Export genes");
    auto* set = new GeneSetBox(document, "Gene set");
    auto* base = new GeneSetBox(document, "Uncorrected genes", "None");
    QComboBox* format = makeChoice("Format");
    for (const ExportFormat& each : exportFormats())
        format->addItem(qs(each.title), qs(each.name));
    auto* threshold = new QCheckBox;
    threshold->setChecked(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Export…", QDialogButtonBox::AcceptRole);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    auto* form = new QFormLayout(&dialog);
    form->setSpacing(em(0.7));
    form->addRow("Gene set", set);
    form->addRow("With the other genes of", base);
    form->addRow("Format", format);
    form->addRow(threshold);
    form->addRow(makeLabel("Curated genes take the place of those that they correct. Rejected ones are left out.",
                           TextStyle::Small, Tone::Muted));
    form->addRow(buttons);

    set->choose(curatedSet(*document.project()).value_or(*document.workingSet()));
    offerBaseSet(document, set, base);
    const auto options = [=] {
        return ExportOptions{.format = format->currentData().toString().toStdString(),
                             .set = set->chosen().value_or(0),
                             .base = base->chosen() == set->chosen() ? std::nullopt : base->chosen(),
                             .applyThreshold = threshold->isChecked()};
    };
    const auto offerThreshold = [&] {
        const std::optional<double> least = exportThreshold(*document.project(), options());
        threshold->setText(QString("Leave out predicted genes with a posterior below %1").arg(least.value_or(0)));
        threshold->setVisible(least.has_value());
    };
    document.thresholds().save();
    offerThreshold();
    for (GeneSetBox* box : {set, base})
        QObject::connect(box, &QComboBox::activated, &dialog, [&] { document.attempt(offerThreshold); });
    return dialog.exec() && set->chosen() ? std::optional(options()) : std::nullopt;
}

void exportGeneSet(QWidget* parent, Document& document) {
    const std::optional<ExportOptions> options = askWhatToExport(parent, document);
    if (!options)
        return;
    const ExportFormat& format = *std::ranges::find(exportFormats(), options->format, &ExportFormat::name);
    const auto path = askBesideProject(document, parent,
                                       {"Export genes",
                                        afterProject(document, qs(document.geneSet(options->set)->name)),
                                        {qs(format.title) + " (*." + qs(format.extension) + ')'}});
    if (path)
        writeInBackground(document, *path, [options, project = document.project()](std::ostream& out, const Progress&) {
            return countText(static_cast<std::int64_t>(exportGenes(*project, *options, out)), "gene");
        });
}

void exportPicture(Document& document, BrowserWorkspace& browser) {
    const auto path = askBesideProject(
        document, &browser,
        {"Export the view", afterProject(document, "view"), {"SVG (*.svg)", "PDF (*.pdf)", "PNG (*.png)"}});
    if (!path)
        return;
    const Scene& scene = browser.view().scene();
    writePicture(*path, {scene.view().width(), scene.height()}, pictureScale, [&](QPaintDevice& device) {
        QPainter painter(&device);
        scene.paint(painter, scene.height(), 0);
    });
    Q_EMIT document.announced("Wrote " + pathText(*path));
}

void saveCopy(QWidget* parent, Document& document) {
    const auto path = askBesideProject(document, parent,
                                       {"Save a copy", afterProject(document, "copy"), {"Genewright project (*.gwp)"}});
    if (path)
        document.jobs().start(
            "Save a copy",
            [path, project = document.project()](const Progress&) {
                project->saveCopy(*path);
                return "Saved a copy as " + pathText(*path);
            },
            [alive = QPointer(&document)](const QString& news) {
                if (alive)
                    Q_EMIT alive->announced(news);
            });
}

} // namespace

void addExportCommands(Actions& actions, Document& document, BrowserWorkspace& browser) {
    actions.add(
        &browser, "File/Export",
        {{"export.genes", "Genes…", "Ctrl+E", [&] { exportGeneSet(&browser, document); },
          [&] { return !document.geneSets().empty(); }},
         {"export.picture", "The view, as a picture…", "Ctrl+Shift+E", [&] { exportPicture(document, browser); }},
         {"export.project", "A copy of the project…", "", [&] { saveCopy(&browser, document); }}});
}

} // namespace gw::ui
