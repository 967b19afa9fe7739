#pragma once

#include "ui/document/motifs/comparer.h"

#include <QWidget>

namespace gw::ui {

class Navigator;

struct PageContext {
    BackgroundComparer& comparer;
    Navigator& navigator;
    std::function<void(Locus)> visit; ///< Shows it in the browser.

    [[nodiscard]] Document& document() const { return comparer.shelf().document(); }
};

/// One way of setting the comparer's shown trials side by side.
struct BackgroundPage {
    QWidget* widget;
    std::function<void()> present; ///< Needs a comparison.
};

struct BackgroundPageKind {
    const char* title;
    BackgroundPage (*make)(const PageContext&);
};

std::span<const BackgroundPageKind> backgroundPages();

/// The two that are lists, not plots: the hits that appear and vanish, and the figures at each best threshold.
BackgroundPage makeChangePage(const PageContext& context);
BackgroundPage makeTablePage(const PageContext& context);

/// A request that ends with the widget.
Request& requestOf(QWidget* widget);

/// Such as "accuracy 0.689 at weight ≥ 4.7".
QString outcomeText(const motif::AccuracyPoint& best);

} // namespace gw::ui
