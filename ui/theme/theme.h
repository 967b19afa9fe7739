#pragma once

#include <QColor>
#include <QFont>

#include <array>

namespace gw::ui {

/// Every colour of the window, by meaning.
struct Colors {
    QColor window;  ///< Behind panels.
    QColor surface; ///< Behind tracks, fields and cards.
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor selection;
    QColor good;
    QColor doubtful;
    QColor bad;
    QColor neutral; ///< Data that is neither ours nor judged.
    QColor proposal;
    std::array<QColor, 4> bases;
    std::array<QColor, 3> frames;

    /// For an IUPAC letter of either case.
    [[nodiscard]] QColor base(char letter) const;
    /// Good, doubtful or bad.
    [[nodiscard]] QColor confidence(double posterior) const;
    /// `color` thinned with the surface, so that it is drawn opaque. `strength` runs from 0 to 1.
    [[nodiscard]] QColor tint(const QColor& color, double strength) const;
};

enum class Appearance { System, Light, Dark };

/// Restyles the whole application.
void applyAppearance(Appearance appearance);
Appearance presentAppearance();

/// Those of the application's present appearance.
const Colors& colors();

enum class TextStyle { Body, Small, Label, Heading, Title, Mono };
QFont font(TextStyle style);

/// A length in pixels, from one in multiples of the body text's size. All sizes in the window are given so.
int em(double multiple);

} // namespace gw::ui
