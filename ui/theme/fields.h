#pragma once

#include "ui/theme/controls.h"

#include <QComboBox>
#include <QSpinBox>

// The parts of forms. Each `name` is what a screen reader calls the field.

namespace gw::ui {

/// The muted words before a field.
inline QLabel* makeCaption(const QString& text) {
    return makeLabel(text, TextStyle::Body, Tone::Muted);
}

inline QComboBox* makeChoice(const QString& name, const QStringList& entries = {}) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->addItems(entries);
    return box;
}

/// For entries that users name: it keeps room for so many letters, however long they are.
inline QComboBox* makeChoice(const QString& name, int letters) {
    QComboBox* box = makeChoice(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(letters);
    return box;
}

template <class Number>
struct NumberField {
    Number lowest;
    Number highest;
    Number value;
    QString suffix;
    QString lowestText; ///< With this, the lowest value stands for no choice.
};

/// It takes a typed number when that is finished, not at each digit.
template <class Box = QSpinBox>
Box* makeNumberBox(const QString& name, const NumberField<decltype(Box().value())>& field) {
    auto* box = new Box;
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setRange(field.lowest, field.highest);
    box->setValue(field.value);
    box->setSuffix(field.suffix);
    box->setSpecialValueText(field.lowestText);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    return box;
}

} // namespace gw::ui
