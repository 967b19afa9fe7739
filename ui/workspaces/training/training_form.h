#pragma once

#include "ui/document/trainer.h"
#include "ui/panels/panel.h"

class QLineEdit;
class QSpinBox;

namespace gw::ui {

/// What to learn from, and how.
class TrainingForm : public QWidget {
public:
    explicit TrainingForm(Document& document);

    /// Empty to self-train.
    [[nodiscard]] std::optional<ExportOptions> genes() const;
    [[nodiscard]] TrainOptions options() const;

private:
    GeneSetBox* m_set;
    GeneSetBox* m_base;
    QComboBox* m_start;
    QLineEdit* m_name;
    QSpinBox* m_steps;
};

} // namespace gw::ui
