#include "ui/theme/theme.h"

#include "core/seq/alphabet.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QFontInfo>
#include <QPalette>
#include <QStyle>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gw::ui {
namespace {

constexpr int leastTextPixels = 13;

constexpr QColor rgb(unsigned code) {
    return QColor(static_cast<int>(code >> 16), static_cast<int>(code >> 8 & 0xff), static_cast<int>(code & 0xff));
}

constexpr Colors light{
    .window = rgb(0xf5f6f8),
    .surface = rgb(0xffffff),
    .border = rgb(0xdde1e7),
    .grid = rgb(0xf0f2f5),
    .text = rgb(0x1d2433),
    .muted = rgb(0x667085),
    .accent = rgb(0x2563c9),
    .onAccent = rgb(0xffffff),
    .selection = rgb(0xe3ecfb),
    .good = rgb(0x0e8a6a),
    .doubtful = rgb(0xd08700),
    .bad = rgb(0xd1435b),
    .neutral = rgb(0x7a8599),
    .proposal = rgb(0x8a56c9),
    .bases = {rgb(0x169c52), rgb(0x2370d3), rgb(0xe08514), rgb(0xd6302b)},
    .frames = {rgb(0x5b8bd9), rgb(0xa77fd3), rgb(0x4fa892)},
};

constexpr Colors dark{
    .window = rgb(0x1b1f27),
    .surface = rgb(0x12151b),
    .border = rgb(0x323946),
    .grid = rgb(0x1c2029),
    .text = rgb(0xe4e8ef),
    .muted = rgb(0x97a1b3),
    .accent = rgb(0x5c97f5),
    .onAccent = rgb(0x0b1220),
    .selection = rgb(0x223451),
    .good = rgb(0x35bd97),
    .doubtful = rgb(0xeaa92c),
    .bad = rgb(0xf0697e),
    .neutral = rgb(0x8893a7),
    .proposal = rgb(0xb08aeb),
    .bases = {rgb(0x3fc47a), rgb(0x5ca2f7), rgb(0xf2a53c), rgb(0xf2655f)},
    .frames = {rgb(0x6b9be8), rgb(0xb58fe0), rgb(0x58b8a0)},
};

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128;
}

QPalette paletteOf(const Colors& scheme) {
    QPalette palette(scheme.surface, scheme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, scheme.text);
        palette.setColor(QPalette::Disabled, role, scheme.tint(scheme.muted, 0.6));
    }
    palette.setColor(QPalette::Base, scheme.surface);
    palette.setColor(QPalette::AlternateBase, scheme.window);
    palette.setColor(QPalette::ToolTipBase, scheme.surface);
    palette.setColor(QPalette::PlaceholderText, scheme.muted);
    palette.setColor(QPalette::Highlight, scheme.accent);
    palette.setColor(QPalette::HighlightedText, scheme.onAccent);
    palette.setColor(QPalette::Link, scheme.accent);
    return palette;
}

QString styleSheetOf(const Colors& scheme) {
    QFile file(":/style.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    const std::pair<const char*, QColor> names[] = {
        {"@window", scheme.window},
        {"@surface", scheme.surface},
        {"@border", scheme.border},
        {"@text", scheme.text},
        {"@muted", scheme.muted},
        {"@accent", scheme.accent},
        {"@onAccent", scheme.onAccent},
        {"@selection", scheme.selection},
        {"@good", scheme.good},
        {"@doubtful", scheme.doubtful},
        {"@bad", scheme.bad},
        {"@faint", scheme.tint(scheme.muted, 0.5)},
        {"@hover", scheme.tint(scheme.muted, 0.14)},
    };
    for (const auto& [name, color] : names)
        sheet.replace(name, color.name());
    return sheet;
}

/// The desktop's text size, in Inter where that is installed.
QFont bodyFont() {
    QFont body = QFontDatabase::systemFont(QFontDatabase::GeneralFont);
    body.setPixelSize(std::max(leastTextPixels, QFontInfo(body).pixelSize()));
    body.setFamilies({"Inter", body.family()});
    return body;
}

} // namespace

QColor Colors::base(char letter) const {
    const Base number = baseOf(letter);
    return number == unknownBase ? muted : bases[number];
}

QColor Colors::confidence(double posterior) const {
    return posterior >= 0.8 ? good : posterior >= 0.5 ? doubtful : bad;
}

QColor Colors::tint(const QColor& color, double strength) const {
    const auto mix = [strength](int from, int to) { return from + qRound((to - from) * strength); };
    return {mix(surface.red(), color.red()), mix(surface.green(), color.green()), mix(surface.blue(), color.blue())};
}

void applyAppearance(Appearance appearance) {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(bodyFont());
    }
    qApp->setProperty("appearance", static_cast<int>(appearance));
    if (appearance == Appearance::System) {
        QApplication::setPalette(QPalette()); // Uncovers the desktop's own.
        appearance = isDark(QApplication::palette()) ? Appearance::Dark : Appearance::Light;
    }
    const Colors& scheme = appearance == Appearance::Dark ? dark : light;
    QApplication::setPalette(paletteOf(scheme));
    qApp->setStyleSheet(styleSheetOf(scheme));
}

Appearance presentAppearance() {
    return static_cast<Appearance>(qApp->property("appearance").toInt());
}

const Colors& colors() {
    return isDark(QGuiApplication::palette()) ? dark : light;
}

QFont font(TextStyle style) {
    QFont result = QGuiApplication::font();
    const auto set = [&](double size, QFont::Weight weight) {
        result.setPixelSize(em(size));
        result.setWeight(weight);
    };
    switch (style) {
    case TextStyle::Body:
        break;
    case TextStyle::Small:
        set(0.88, QFont::Normal);
        break;
    case TextStyle::Label:
        set(0.92, QFont::DemiBold);
        break;
    case TextStyle::Heading:
        set(1, QFont::DemiBold);
        break;
    case TextStyle::Title:
        set(1.12, QFont::DemiBold);
        break;
    case TextStyle::Mono:
        set(0.92, QFont::Normal);
        result.setFamilies({"JetBrains Mono", "DejaVu Sans Mono"});
        result.setStyleHint(QFont::Monospace);
        break;
    }
    return result;
}

int em(double multiple) {
    return qRound(multiple * std::max(leastTextPixels, QGuiApplication::font().pixelSize()));
}

} // namespace gw::ui
