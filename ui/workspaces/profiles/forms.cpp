#include "ui/workspaces/profiles/forms.h"

#include "ui/theme/controls.h"
#include "ui/theme/fields.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace gw::ui {

ProfileForm::ProfileForm() : m_rows(new QFormLayout(this)) {
    m_rows->setContentsMargins({});
    m_rows->setSpacing(em(0.45));
}

void ProfileForm::addField(const QString& title, QWidget* field, const QString& tip) {
    field->setAccessibleName(title);
    field->setToolTip(plainTip(tip));
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_rows->addRow(makeLabel(title, TextStyle::Body, Tone::Muted), field);
}

QLineEdit* ProfileForm::addPath(const QString& title, const QString& placeholder, const QString& tip) {
    auto* field = new QLineEdit;
    field->setAccessibleName(title);
    field->setPlaceholderText(placeholder);
    field->setToolTip(plainTip(tip));
    QToolButton* browse = makeButton("…");
    browse->setAccessibleName("Browse for " + title.toLower());
    connect(browse, &QToolButton::clicked, this, [=, this] {
        if (const QString file = QFileDialog::getOpenFileName(this, title, field->text()); !file.isEmpty())
            field->setText(file);
    });
    m_rows->addRow(makeLabel(title, TextStyle::Body, Tone::Muted), makeRow({field, browse}));
    return field;
}

void ProfileForm::addBuildFields() {
    const auto add = [this](const QString& title, const QStringList& choices, const QString& tip) {
        QComboBox* box = makeChoice(title, choices);
        addField(title, box, tip);
        return box;
    };
    // In the order of their enumerations.
    m_weights =
        add("Weights", {"By position", "By cluster", "Equal"}, "How near-duplicates are kept from outvoting the rest");
    m_effective = add("Total weight", {"By entropy", "Clusters at 62%", "All sequences"},
                      "The less it is, the more the priors count");
    m_columns = add("Match columns", {"Half residues or more", "As the RF line marks"}, "Which columns become nodes");
}

profile::BuildOptions ProfileForm::buildOptions() const {
    return {.weighting = static_cast<profile::Weighting>(m_weights->currentIndex()),
            .effective = static_cast<profile::EffectiveCount>(m_effective->currentIndex()),
            .markedColumns = m_columns->currentIndex() == 1};
}

void layOutPage(QWidget* page, QWidget* controls, QLayout* views) {
    QScrollArea* area = makeScroller(controls);
    area->setFixedWidth(em(27));
    views->setContentsMargins(0, em(1), em(1), em(1));
    views->setSpacing(em(1));
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(area);
    row->addLayout(views, 1);
}

} // namespace gw::ui
