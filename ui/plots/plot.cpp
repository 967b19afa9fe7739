#include "ui/plots/plot.h"

#include "core/io/output_file.h"
#include "ui/plots/picture.h"
#include "ui/theme/controls.h"
#include "ui/theme/save_dialog.h"
#include "ui/theme/text.h"

#include <fmt/core.h>
#include <qcustomplot.h>

namespace gw::ui {
namespace {

void dress(QCPAxis& axis, const Axis& wanted) {
    const Colors& scheme = colors();
    axis.setLabel(wanted.title);
    axis.setLabelFont(font(TextStyle::Small));
    axis.setTickLabelFont(font(TextStyle::Small));
    axis.setLabelColor(scheme.muted);
    axis.setTickLabelColor(scheme.muted);
    axis.setBasePen(scheme.border);
    axis.setTickPen(scheme.border);
    axis.setSubTicks(false);
    axis.grid()->setPen(scheme.grid);
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.rescale();
    axis.setRange(0, wanted.highest.value_or(axis.range().upper * 1.05));
}

void addGraph(QCustomPlot& chart, const Series& series) {
    const QColor color = colors().*series.color;
    QCPGraph* graph = chart.addGraph();
    graph->setName(series.name);
    graph->setPen(series.look == Series::Look::Guide ? QPen(color, 1, Qt::DashLine) : QPen(color, 1.8));
    if (series.look == Series::Look::Dots)
        graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, em(0.5)));
    else if (series.look == Series::Look::Rings)
        graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, color, colors().surface, em(0.55)));
    for (const QPointF point : series.points)
        graph->addData(point.x(), point.y());
}

} // namespace

Plot::Plot(const QString& title, const QString& purpose, std::function<void(const QString&)> onError)
    : m_chart(new QCustomPlot), m_purpose(makeParagraph(purpose, TextStyle::Body, Tone::Muted)) {
    setObjectName("card");
    setAccessibleName(title);
    QToolButton* exportButton = makeButton("Export…", ButtonStyle::Link);
    m_export = exportButton;
    m_purpose->setAlignment(Qt::AlignCenter);
    QVBoxLayout* column = makeColumn(this, 0.7, 0.2);
    column->addLayout(makeRow({makeLabel(title, TextStyle::Heading), nullptr, m_export}));
    column->addWidget(m_chart, 1);
    column->addWidget(m_purpose, 1);

    // The legend goes in a row above the axes, where it hides no data.
    m_chart->plotLayout()->insertRow(0);
    m_chart->plotLayout()->addElement(0, 0, m_chart->legend);
    m_chart->plotLayout()->setRowStretchFactor(0, 0.001);
    m_chart->plotLayout()->setRowSpacing(0);
    m_chart->legend->setFillOrder(QCPLegend::foColumnsFirst);
    m_chart->legend->setBorderPen(Qt::NoPen);
    m_chart->legend->setBrush(Qt::NoBrush);
    m_chart->legend->setFont(ui::font(TextStyle::Small));
    m_chart->legend->setIconSize(em(1.6), em(1));
    m_chart->legend->setMargins({em(3), 0, 0, 0});

    connect(m_chart, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        QToolTip::showText(event->globalPosition().toPoint(), plainTip(readOut(event->position())), m_chart);
    });
    connect(exportButton, &QToolButton::clicked, this, [=, this] {
        try {
            if (const auto path = askWhereToSave(this, "Export the plot", toPath(title),
                                                 {"SVG (*.svg)", "PDF (*.pdf)", "PNG (*.png)", "Data (*.tsv)"}))
                save(*path);
        } catch (const std::exception& error) {
            onError(qs(error.what()));
        }
    });
    draw();
}

void Plot::present(Axis x, Axis y, std::vector<Series> series) {
    m_x = std::move(x);
    m_y = std::move(y);
    m_series = std::move(series);
    draw();
}

void Plot::save(const std::filesystem::path& path) const {
    if (path.extension() != ".tsv") {
        return writePicture(path, m_chart->size(), 2, [this](QPaintDevice& device) {
            QCPPainter painter(&device);
            painter.setMode(QCPPainter::pmVectorized);
            painter.setMode(QCPPainter::pmNonCosmetic);
            m_chart->toPainter(&painter, m_chart->width(), m_chart->height());
        });
    }
    OutputFile file(path);
    file.stream() << fmt::format("Series\t{}\t{}\n", m_x.title.toStdString(), m_y.title.toStdString());
    for (const Series& series : m_series)
        if (series.look != Series::Look::Guide)
            for (const QPointF point : series.points)
                file.stream() << fmt::format("{}\t{:g}\t{:g}\n", series.name.toStdString(), point.x(), point.y());
    file.commit();
}

void Plot::changeEvent(QEvent* event) {
    QFrame::changeEvent(event);
    if (event->type() == QEvent::StyleChange && layout() && layout()->count() > 1)
        draw();
}

void Plot::draw() {
    const bool hasData = std::ranges::any_of(
        m_series, [](const Series& series) { return series.look != Series::Look::Guide && !series.points.isEmpty(); });
    m_purpose->setVisible(!hasData);
    m_chart->setVisible(hasData);
    m_export->setVisible(hasData);
    m_chart->clearGraphs();
    m_chart->setBackground(colors().surface);
    m_chart->legend->setTextColor(colors().muted);
    m_chart->legend->setVisible(true);
    for (const Series& series : m_series)
        addGraph(*m_chart, series);
    dress(*m_chart->xAxis, m_x);
    dress(*m_chart->yAxis, m_y);
    m_chart->replot(QCustomPlot::rpQueuedReplot);
}

QString Plot::readOut(QPointF pixel) const {
    QString text;
    double least = em(3);
    for (const Series& series : m_series) {
        for (const QPointF point : series.points) {
            const QPointF drawn(m_chart->xAxis->coordToPixel(point.x()), m_chart->yAxis->coordToPixel(point.y()));
            if (const double distance = QLineF(drawn, pixel).length(); distance < least) {
                least = distance;
                text = QString("%1\n%2: %3\n%4: %5")
                           .arg(series.name, m_x.title, QString::number(point.x(), 'g', 6), m_y.title,
                                QString::number(point.y(), 'g', 3));
            }
        }
    }
    return text;
}

} // namespace gw::ui
