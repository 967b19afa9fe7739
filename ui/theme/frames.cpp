#include "ui/theme/frames.h"

#include <QGridLayout>
#include <QScrollArea>

namespace gw::ui {

std::pair<QFrame*, QVBoxLayout*> makeCard(double margin, double spacing) {
    auto* card = new QFrame;
    card->setObjectName("card");
    return {card, makeColumn(card, margin, spacing)};
}

QFrame* makeCard(const QString& title, std::initializer_list<QWidget*> controls, QWidget* content) {
    const auto [card, column] = makeCard(0.7, 0.3);
    QHBoxLayout* top = makeRow({makeLabel(title, TextStyle::Heading), nullptr});
    for (QWidget* control : controls)
        top->addWidget(control);
    column->addLayout(top);
    column->addWidget(content, 1);
    return card;
}

QLayout* makeGrid(std::initializer_list<QWidget*> cells) {
    auto* grid = new QGridLayout;
    grid->setSpacing(em(0.8));
    for (QWidget* cell : cells) {
        cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->addWidget(cell, grid->count() / 2, grid->count() % 2);
    }
    return grid;
}

QFrame* makeToolbarOf(QLayout* row) {
    auto* toolbar = new QFrame;
    toolbar->setObjectName("toolbar");
    toolbar->setFrameShape(QFrame::StyledPanel);
    makeColumn(toolbar, 0.6, 0)->addLayout(row);
    return toolbar;
}

QScrollArea* makeScroller(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

} // namespace gw::ui
