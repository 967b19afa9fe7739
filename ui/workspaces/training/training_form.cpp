#include "ui/workspaces/training/training_form.h"

#include "core/workflows/project_models.h"
#include "ui/theme/text.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace gw::ui {

TrainingForm::TrainingForm(Document& document)
    : m_set(new GeneSetBox(document, "Genes to learn from", "No genes: self-train")),
      m_base(new GeneSetBox(document, "Uncorrected genes", "None")), m_start(new QComboBox), m_name(new QLineEdit),
      m_steps(new QSpinBox) {
    const auto listModels = [this, &document] {
        const QVariant chosen = m_start->count() > 0 ? m_start->currentData() : qs(generalModel);
        m_start->clear();
        for (const std::vector<ModelCard>& cards : {bundledModels(), projectModels(*document.project())}) {
            for (const ModelCard& card : cards) {
                m_start->addItem(qs(card.name), qs(card.name));
                m_start->setItemData(m_start->count() - 1, plainTip(qs(card.description)), Qt::ToolTipRole);
            }
        }
        m_start->addItem("Scratch", qs(TrainOptions::fromScratch));
        m_start->setCurrentIndex(m_start->findData(chosen));
    };
    listModels();
    document.listen(this, Change::Contents, listModels);
    m_start->setAccessibleName("Starting model");
    m_name->setAccessibleName("Model name");
    m_name->setPlaceholderText(pathText(document.project()->path().stem()));
    m_steps->setAccessibleName("Steps");
    m_steps->setRange(0, 1'000'000);
    m_steps->setSingleStep(100);
    m_steps->setSpecialValueText("As suits the genes");
    m_steps->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_base->setToolTip("The set that you were correcting: its other genes are learned too");

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setSpacing(em(0.55));
    for (const auto& [title, field] : std::initializer_list<std::pair<QString, QWidget*>>{{"Learn from", m_set},
                                                                                          {"With the rest of", m_base},
                                                                                          {"Start from", m_start},
                                                                                          {"Steps", m_steps},
                                                                                          {"Name", m_name}})
        form->addRow(makeLabel(title, TextStyle::Body, Tone::Muted), field);

    m_set->choose(document.referenceFor(0));
    offerBaseSet(document, m_set, m_base);
}

std::optional<ExportOptions> TrainingForm::genes() const {
    if (!m_set->chosen())
        return {};
    return ExportOptions{.set = *m_set->chosen(),
                         .base = m_base->chosen() == m_set->chosen() ? std::nullopt : m_base->chosen()};
}

TrainOptions TrainingForm::options() const {
    const QString name = m_name->text().trimmed();
    return {.from = m_start->currentData().toString().toStdString(),
            .steps = m_steps->value(),
            .name = (name.isEmpty() ? m_name->placeholderText() : name).toStdString(),
            .description =
                "Trained on " + (m_set->chosen() ? m_set->currentText().toStdString() : "its own predictions")};
}

} // namespace gw::ui
