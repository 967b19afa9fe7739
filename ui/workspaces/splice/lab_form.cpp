#include "ui/workspaces/splice/lab_form.h"

#include "core/splice/nets/brunak.h"
#include "ui/theme/fields.h"
#include "ui/theme/text.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QListWidget>
#include <QSpinBox>

namespace gw::ui {
namespace {

using namespace splice;

QFormLayout* makeForm(QWidget* parent = nullptr) {
    auto* form = new QFormLayout(parent);
    form->setContentsMargins({});
    form->setSpacing(em(0.45));
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

void addRow(QFormLayout* form, QWidget* field, const QString& tip = {}) {
    field->setToolTip(tip);
    form->addRow(makeLabel(field->accessibleName(), TextStyle::Body, Tone::Muted), field);
}

QString filesText(const Files& files) {
    if (files.size() == 1)
        return plainEntry(pathText(files.front().filename()));
    return files.empty() ? "Choose…" : countText(std::ssize(files), "file");
}

} // namespace

LabForm::LabForm(Lab& lab)
    : m_lab(lab), m_set(new GeneSetBox(lab.document(), "Sites from", "Files of windows")), m_kind(new QComboBox),
      m_unique(new QCheckBox("No duplicates")), m_balanced(new QCheckBox("Balanced")), m_methods(new QListWidget) {
    QLabel* status = makeParagraph({}, TextStyle::Small, Tone::Muted);
    status->setObjectName("splice-status");
    QWidget* settings = makeSettings();
    settings->hide();
    QToolButton* more = makeButton("Settings", ButtonStyle::Link);
    more->setCheckable(true);
    connect(more, &QToolButton::toggled, settings, &QWidget::setVisible);
    fillMethods();

    QVBoxLayout* column = makeColumn(this, 0, 0.5);
    column->addLayout(makeSiteRows());
    column->addLayout(makeRow({m_unique, m_balanced, nullptr}));
    column->addWidget(status);
    column->addLayout(makeRow({makeLabel("Methods", TextStyle::Heading), nullptr, more}));
    column->addWidget(settings);
    column->addWidget(m_methods, 1);

    lab.listen(this, Lab::Event::Sites, [this, status] {
        status->setText(m_lab.status());
        setTone(status, m_lab.failed() ? Tone::Bad : Tone::Muted);
    });
    // A set box is refilled at every change of the contents, and passes through other choices meanwhile.
    connect(m_set, &QComboBox::activated, this, &LabForm::follow);
    lab.document().listen(this, Change::Contents, [this] { follow(); });
    connect(m_kind, &QComboBox::activated, this, &LabForm::follow);
    for (const QSpinBox* box : {m_position, m_falsePerTrue})
        connect(box, &QSpinBox::valueChanged, this, &LabForm::follow);
    for (const QCheckBox* box : {m_unique, m_balanced})
        connect(box, &QCheckBox::toggled, this, &LabForm::follow);
    lab.document().listen(this, Change::Edit, [this] {
        const GeneSetInfo* set = m_set->chosen() ? m_lab.document().geneSet(*m_set->chosen()) : nullptr;
        m_genesChanged |= set && set->role == GeneSetRole::Curated;
    });
    m_set->choose(lab.document().referenceFor(0));
    follow();
}

void LabForm::showEvent(QShowEvent*) {
    follow();
}

QFormLayout* LabForm::makeSiteRows() {
    m_kind->setAccessibleName("Kind of site");
    m_kind->addItems({"Donors", "Acceptors"});
    m_true = makeFileButton("True sites", m_trueFiles);
    m_false = makeFileButton("False sites", m_falseFiles);
    m_position = makeNumberBox("GT or AG at", {0, 2 * widestFlank, 0, {}, "As the windows show"});
    m_falsePerTrue = makeNumberBox("False per true", {1, 300, static_cast<int>(SiteChoice().falsePerTrue)});
    m_unique->setAccessibleName("Remove duplicates");
    m_unique->setToolTip("Keep one copy of each window");
    m_balanced->setAccessibleName("Balanced");
    m_balanced->setToolTip("Thin the larger class at random to the size of the smaller");
    QSpinBox* folds = makeNumberBox("Folds", {2, 100, m_lab.folds});
    connect(folds, &QSpinBox::valueChanged, this, [this](int count) { m_lab.folds = count; });

    m_rows = makeForm();
    for (QWidget* field : std::initializer_list<QWidget*>{m_set, m_true, m_false, m_kind})
        addRow(m_rows, field);
    addRow(m_rows, m_position, "The position of its first base in each window, from 1");
    addRow(m_rows, m_falsePerTrue, "How many of the genes' other GT or AG to draw for each true site");
    addRow(m_rows, folds, "Each is scored by a model that was trained on the others");
    return m_rows;
}

QToolButton* LabForm::makeFileButton(const QString& name, Files& files) {
    QToolButton* button = makeButton(filesText(files));
    button->setAccessibleName(name);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, this, [this, name, &files] {
        const QStringList chosen = QFileDialog::getOpenFileNames(this, "Open windows of " + name.toLower());
        if (chosen.isEmpty())
            return;
        files.clear();
        std::ranges::transform(chosen, std::back_inserter(files), toPath);
        m_loaded.reset(); // The same file may have been mended.
        follow();
    });
    return button;
}

QWidget* LabForm::makeSettings() {
    auto* settings = new QWidget;
    QFormLayout* form = makeForm(settings);
    const auto add = [&](const char* name, std::optional<int> MethodSettings::* setting, int least, int most,
                         const char* tip) {
        QSpinBox* box = makeNumberBox(name, {least - 1, most, least - 1, {}, "The method's own"});
        connect(box, &QSpinBox::valueChanged, this, [=, this](int value) {
            m_lab.settings.*setting = value < least ? std::nullopt : std::optional(value);
            follow();
        });
        addRow(form, box, tip);
    };
    add("Bases before", &MethodSettings::before, 2, widestFlank, "Of the window, before the exon's edge");
    add("Bases after", &MethodSettings::after, 2, widestFlank, "Of the window, after the exon's edge");
    add("Trees", &MethodSettings::trees, 1, 10'000, "For forest, bagging and boosting: 200");
    add("Features tried", &MethodSettings::mtry, 1, 500, "The forest's mtry: half of them");
    add("Hidden units", &MethodSettings::hidden, 0, 500,
        "For ann: 8. For brunak: 20. For kbann, beside its rules: none");
    add("Neighbours", &MethodSettings::neighbours, 1, 1000, "For knn: 15");
    add("Degree", &MethodSettings::degree, 1, 6, "The longest word of wd-svm: 4");
    add("Shift", &MethodSettings::shift, 0, 5, "For wd-svm: 0. For wds-svm: 2");
    auto* cost = makeNumberBox<QDoubleSpinBox>("Cost", {0, 1e4, 0, {}, "The method's own"});
    connect(cost, &QDoubleSpinBox::valueChanged, this,
            [this](double value) { m_lab.settings.cost = value > 0 ? std::optional(value) : std::nullopt; });
    addRow(form, cost, "For svm and logistic: 1. For wd-svm: 0.5");
    QSpinBox* seed = makeNumberBox("Seed", {0, 1'000'000'000, 1});
    connect(seed, &QSpinBox::valueChanged, this, [this](int value) {
        m_lab.settings.seed = value;
        follow();
    });
    addRow(form, seed, "For samples, folds and training");
    return settings;
}

void LabForm::fillMethods() {
    m_methods->setObjectName("list");
    m_methods->setAccessibleName("Methods");
    m_methods->setMinimumHeight(em(10));
    m_methods->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    std::string_view family;
    for (const Method& method : methods()) {
        if (std::exchange(family, method.family) != method.family) {
            auto* heading = new QListWidgetItem(qs(family), m_methods);
            heading->setFlags(Qt::NoItemFlags);
            heading->setFont(ui::font(TextStyle::Small));
            heading->setSizeHint({0, em(1.9)});
        }
        auto* item = new QListWidgetItem(qs(method.name), m_methods);
        item->setToolTip(qs(method.summary));
        item->setCheckState(Qt::Unchecked);
        item->setSizeHint({0, em(1.6)});
    }
}

void LabForm::chooseGenes(GeneSetId set, SpliceKind kind) {
    m_set->choose(set);
    m_kind->setCurrentIndex(static_cast<int>(kind));
    follow();
}

void LabForm::chooseFiles(Files trueFiles, Files falseFiles) {
    m_trueFiles = std::move(trueFiles);
    m_falseFiles = std::move(falseFiles);
    m_set->choose({});
    follow();
}

void LabForm::tickMethods(const QStringList& names) {
    for (int row = 0; row < m_methods->count(); ++row)
        if (QListWidgetItem* item = m_methods->item(row); item->flags() != Qt::NoItemFlags)
            item->setCheckState(names.contains(item->text()) ? Qt::Checked : Qt::Unchecked);
}

std::vector<const Method*> LabForm::tickedMethods() const {
    std::vector<const Method*> ticked;
    for (int row = 0; row < m_methods->count(); ++row)
        if (m_methods->item(row)->checkState() == Qt::Checked)
            ticked.push_back(&methodNamed(m_methods->item(row)->text().toStdString()));
    return ticked;
}

SiteSource LabForm::source() const {
    SiteSource result{
        m_set->chosen(),
        m_trueFiles,
        m_falseFiles,
        {.unique = m_unique->isChecked(), .balanced = m_balanced->isChecked(), .seed = m_lab.settings.seed}};
    if (m_kind->currentIndex() < std::ssize(spliceKinds))
        result.choice.hint.kind = spliceKinds[m_kind->currentIndex()];
    if (result.set) {
        result.choice.falsePerTrue = m_falsePerTrue->value();
        result.choice.flanks = jointFlanks.hull({m_lab.settings.before.value_or(0), m_lab.settings.after.value_or(0)});
    } else if (m_position->value() > 0) {
        result.choice.hint.position = m_position->value();
    }
    return result;
}

void LabForm::follow() {
    // Only windows can show their kind, and by default they do.
    const bool genes = m_set->chosen().has_value();
    if (genes && m_kind->count() > std::ssize(spliceKinds)) {
        m_kind->setCurrentIndex(m_kind->currentIndex() % 2);
        m_kind->removeItem(2);
    } else if (!genes && m_kind->count() == std::ssize(spliceKinds)) {
        m_kind->addItem("As the windows show");
        m_kind->setCurrentIndex(2);
    }
    for (QWidget* field : std::initializer_list<QWidget*>{m_true, m_false, m_position})
        m_rows->setRowVisible(field, !genes);
    m_rows->setRowVisible(m_falsePerTrue, genes);
    m_falsePerTrue->setEnabled(!m_balanced->isChecked());
    m_true->setText(filesText(m_trueFiles));
    m_false->setText(filesText(m_falseFiles));
    if (const SiteSource wanted = source(); std::exchange(m_genesChanged, false) || wanted != m_loaded) {
        m_loaded = wanted;
        m_lab.load(wanted);
    }
}

} // namespace gw::ui
