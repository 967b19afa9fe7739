#pragma once

#include "core/profile/build/builder.h"
#include "ui/document/document.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;

// The controls that the workspace's two pages share.

namespace gw::ui {

/// Rows of a label and a field.
class ProfileForm : public QWidget {
public:
    ProfileForm();

    /// The title becomes the field's accessible name too.
    void addField(const QString& title, QWidget* field, const QString& tip);
    /// A field for a path, with a button that browses for it.
    QLineEdit* addPath(const QString& title, const QString& placeholder, const QString& tip);
    /// How a profile is made, apart from its prior.
    void addBuildFields();
    [[nodiscard]] profile::BuildOptions buildOptions() const;

private:
    QFormLayout* m_rows;
    QComboBox* m_weights = nullptr;
    QComboBox* m_effective = nullptr;
    QComboBox* m_columns = nullptr;
};

/// A page with `controls` in a column on the left, which scrolls if it must, and `views` in the rest.
void layOutPage(QWidget* page, QWidget* controls, QLayout* views);

} // namespace gw::ui
