#include "ui/plots/plot.h"

#include "core/io/output_file.h"
#include "core/io/text.h"
#include "ui/plots/picture.h"
#include "ui/theme/live_text.h"
#include "ui/theme/text.h"

#include <fmt/core.h>
#include <qcustomplot.h>

namespace gw::ui {
namespace {

using Look = Series::Look;

void setTicker(QCPAxis& axis, const Axis& wanted, bool compact) {
    if (!wanted.categories.isEmpty()) {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (int index = 0; index < wanted.categories.size(); ++index)
            ticker->addTick(index, wanted.categories[index]);
        return axis.setTicker(ticker);
    }
    axis.setTicker(wanted.logarithmic ? QSharedPointer<QCPAxisTickerLog>::create()
                                      : QSharedPointer<QCPAxisTicker>::create());
    axis.ticker()->setTickCount(compact ? 2 + wanted.logarithmic : 5);
}

/// Of what is drawn along one axis.
QCPRange rangeOf(const Axis& axis, const std::vector<Series>& all, qreal (QPointF::*coordinate)() const) {
    double low = axis.logarithmic ? INFINITY : 0, high = -INFINITY;
    for (const Series& series : all) {
        for (const QPointF point : series.points) {
            if (const double value = (point.*coordinate)(); std::isfinite(value) && (value > 0 || !axis.logarithmic)) {
                low = std::min(low, value);
                high = std::max(high, value);
            }
        }
    }
    if (!axis.categories.isEmpty())
        return {-0.6, static_cast<double>(axis.categories.size()) - 0.4};
    if (axis.logarithmic)
        return {axis.lowest.value_or(low <= high ? low / 1.2 : 1),
                axis.highest.value_or(low <= high ? high * 1.2 : 10)};
    low = axis.lowest.value_or(low < 0 ? low - (high - low) * 0.05 : 0);
    return {low, axis.highest.value_or(high > low ? high + (high - low) * 0.05 : low + 1)};
}

void dress(QCPAxis& axis, const Axis& wanted, QCPRange range, bool compact) {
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
    axis.grid()->setZeroLinePen(range.lower < 0 && wanted.categories.isEmpty() ? QPen(scheme.border) : Qt::NoPen);
    if (compact) {
        axis.setPadding(0);
        axis.setLabelPadding(0);
        axis.setTickLabelPadding(em(0.2));
    }
    axis.setScaleType(wanted.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    setTicker(axis, wanted, compact);
    const bool powers =
        wanted.logarithmic && (range.lower < 0.001 || range.upper > 1e5) && range.upper > 100 * range.lower;
    axis.setNumberFormat(powers ? "eb" : "gb");
    axis.setNumberPrecision(powers ? 0 : 6);
    axis.setTickLength(0, 0);
    axis.setRange(range);
}

QColor thinned(QColor color, float alpha) {
    color.setAlphaF(alpha);
    return color;
}

/// The `place`th of `count` series of bars.
QCPAbstractPlottable* addBars(QCustomPlot& chart, const Series& series, int place, int count) {
    double gap = INFINITY;
    for (qsizetype index = 1; index < series.points.size(); ++index)
        gap = std::min(gap, std::abs(series.points[index].x() - series.points[index - 1].x()));
    auto* bars = new QCPBars(chart.xAxis, chart.yAxis);
    bars->setWidth(0.8 * (std::isinf(gap) ? 1 : gap) / count);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colors().*series.color);
    for (const QPointF point : series.points)
        bars->addData(point.x() + (place - (count - 1) / 2.0) * bars->width(), point.y());
    return bars;
}

QCPAbstractPlottable* addCurve(QCustomPlot& chart, const Series& series) {
    const QColor color = colors().*series.color;
    const Look look = series.look;
    auto* curve = new QCPCurve(chart.xAxis, chart.yAxis);
    curve->setPen(look == Look::Band
                      ? Qt::NoPen
                      : QPen(color, look == Look::Guide || look == Look::Area ? 1 : 1.8,
                             look == Look::Guide || look == Look::Dashes ? Qt::DashLine : Qt::SolidLine));
    if (look == Look::Area || look == Look::Band)
        curve->setBrush(thinned(color, look == Look::Area ? 0.3F : 0.16F));
    if (look == Look::Dots || look == Look::Scatter)
        curve->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, em(series.points.size() > 100 ? 0.2 : 0.5)));
    else if (look == Look::Rings)
        curve->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, color, colors().surface, em(0.55)));
    if (look == Look::Scatter)
        curve->setLineStyle(QCPCurve::lsNone);
    QList<QPointF> points = series.points;
    if (look == Look::Area && !points.isEmpty())
        points = QList{QPointF(points.front().x(), 0)} + points + QList{QPointF(points.back().x(), 0)};
    // A logarithmic axis has no place for 0: such points lie on its edge.
    const auto placed = [](const QCPAxis* axis, double value) {
        return axis->scaleType() == QCPAxis::stLogarithmic && value <= 0 ? axis->range().lower : value;
    };
    for (const QPointF point : points)
        curve->addData(placed(chart.xAxis, point.x()), placed(chart.yAxis, point.y()));
    return curve;
}

bool isData(const Series& series) {
    return series.look != Look::Guide && !series.points.isEmpty();
}

QString valueText(const Axis& axis, double value, int digits) {
    return axis.categories.value(qRound(std::clamp(value, -1.0, 1e6)), QString::number(value, 'g', digits));
}

} // namespace

QColor Colors::* seriesColor(std::size_t index) {
    constexpr std::array<QColor Colors::*, seriesColorCount> all{&Colors::accent,   &Colors::doubtful, &Colors::good,
                                                                 &Colors::proposal, &Colors::bad,      &Colors::text,
                                                                 &Colors::neutral};
    return all[index % all.size()];
}

/// Draws the markers, on a layer with its own buffer.
class Plot::Overlay final : public QCPLayerable {
public:
    explicit Overlay(QCustomPlot* chart) : QCPLayerable(chart, "overlay") {}

    [[nodiscard]] QPointF pixelOf(QPointF point) const {
        const auto along = [](const QCPAxis* axis, double value) {
            return axis->coordToPixel(std::clamp(value, axis->range().lower, axis->range().upper));
        };
        return {along(mParentPlot->xAxis, point.x()), along(mParentPlot->yAxis, point.y())};
    }

    std::vector<Marker> markers;

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }
    void draw(QCPPainter* painter) override {
        const QRect area = mParentPlot->axisRect()->rect();
        for (const Marker& marker : markers) {
            const QPointF at = pixelOf({marker.x, marker.y.value_or(0)});
            painter->setPen(QPen(colors().*marker.color, 1.5, marker.y ? Qt::SolidLine : Qt::DashLine));
            painter->setBrush(colors().surface);
            if (marker.y)
                painter->drawEllipse(at, em(0.32), em(0.32));
            else
                painter->drawLine(QLineF(at.x(), area.top(), at.x(), area.bottom()));
        }
    }
};

Plot::Plot(const QString& title, const QString& purpose, std::function<void(const QString&)> onError, Size size)
    : m_size(size), m_chart(new QCustomPlot), m_overlay(new Overlay(m_chart)),
      m_title(new LiveText(size == Size::Full ? TextStyle::Heading : TextStyle::Label)),
      m_purpose(makeParagraph(purpose, TextStyle::Body, Tone::Muted)) {
    const bool compact = size == Size::Compact;
    setObjectName(compact ? "" : "card");
    setAccessibleName(title);
    m_title->setText(title);
    QToolButton* exportButton = makeButton(compact ? "↓" : "Export…", ButtonStyle::Link);
    exportButton->setAccessibleName("Export " + title);
    exportButton->setToolTip("Export as a picture or as data");
    m_export = exportButton;
    m_purpose->setAlignment(Qt::AlignCenter);
    QVBoxLayout* column = makeColumn(this, compact ? 0 : 0.7, compact ? 0 : 0.2);
    QHBoxLayout* heading = makeRow({m_title, m_export});
    heading->setStretchFactor(m_title, 1);
    heading->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(m_chart, 1);
    column->addWidget(m_purpose, 1);

    if (compact) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_chart->axisRect()->setMinimumMargins({0, em(0.5), em(0.6), 0});
        m_chart->axisRect()->setMinimumSize(em(1), em(1));
    } else { // The legend goes in a row above the axes, where it hides no data.
        m_chart->plotLayout()->insertRow(0);
        m_chart->plotLayout()->addElement(0, 0, m_chart->legend);
        m_chart->plotLayout()->setRowStretchFactor(0, 0.001);
        m_chart->plotLayout()->setRowSpacing(0);
        m_chart->legend->setFillOrder(QCPLegend::foColumnsFirst);
        m_chart->legend->setWrap(5);
        m_chart->legend->setMaximumSize(QWIDGETSIZE_MAX / 2, QWIDGETSIZE_MAX); // Or an empty one would pinch the axes.
        m_chart->legend->setBorderPen(Qt::NoPen);
        m_chart->legend->setBrush(Qt::NoBrush);
        m_chart->legend->setFont(ui::font(TextStyle::Small));
        m_chart->legend->setIconSize(em(1.6), em(1));
        m_chart->legend->setMargins({em(3), 0, 0, 0});
    }
    m_chart->setAutoAddPlottableToLegend(false);
    m_chart->setFocusPolicy(Qt::NoFocus);

    const auto follow = [this](const QMouseEvent* event) {
        const QPointF at = event->position();
        if (m_onDrag && event->buttons() & Qt::LeftButton) {
            const auto along = [](const QCPAxis* axis, double pixel) {
                return std::clamp(axis->pixelToCoord(pixel), axis->range().lower, axis->range().upper);
            };
            m_onDrag({along(m_chart->xAxis, at.x()), along(m_chart->yAxis, at.y())});
        } else {
            QToolTip::showText(event->globalPosition().toPoint(), plainTip(readOut(at)), m_chart);
        }
    };
    connect(m_chart, &QCustomPlot::mousePress, this, follow);
    connect(m_chart, &QCustomPlot::mouseMove, this, follow);
    const auto exportIt = [=, this] { exportFigure(this, title, std::bind_front(&Plot::save, this), onError); };
    connect(exportButton, &QToolButton::clicked, this, exportIt);
    m_chart->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_chart->addAction("Export…", this, exportIt);
    draw();
}

void Plot::setMarkers(std::vector<Marker> markers) {
    m_overlay->markers = std::move(markers);
    m_overlay->layer()->replot();
}

void Plot::setTitle(const QString& title) {
    m_title->setText(title);
}

const std::vector<Marker>& Plot::markers() const {
    return m_overlay->markers;
}

QPointF Plot::pixelOf(QPointF point) const {
    return m_overlay->pixelOf(point) + m_chart->pos();
}

void Plot::onDrag(std::function<void(QPointF)> listener) {
    m_onDrag = std::move(listener);
    m_chart->setCursor(Qt::PointingHandCursor);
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
    const auto cell = [](const QString& text) { return tableCell(text.toStdString()); };
    const auto value = [&](const Axis& axis, double number) {
        const QString text = valueText(axis, number, 6);
        return axis.categories.isEmpty() ? text.toStdString() : cell(text);
    };
    file.stream() << fmt::format("Series\t{}\t{}\n", cell(m_x.title), cell(m_y.title));
    for (const Series& series : m_series)
        if (isData(series) && !(series.look == Look::Band && series.name.isEmpty()))
            for (const QPointF point : series.points)
                file.stream() << fmt::format("{}\t{}\t{}\n", cell(series.name), value(m_x, point.x()),
                                             value(m_y, point.y()));
    file.commit();
}

void Plot::changeEvent(QEvent* event) {
    QFrame::changeEvent(event);
    if (event->type() == QEvent::StyleChange && layout() && layout()->count() > 1)
        draw();
}

void Plot::draw() {
    const bool hasData = std::ranges::any_of(m_series, isData), compact = m_size == Size::Compact;
    m_purpose->setVisible(!hasData);
    m_chart->setVisible(hasData);
    m_export->setVisible(hasData);
    m_chart->clearPlottables();
    m_chart->setBackground(colors().surface);
    m_chart->legend->setTextColor(colors().muted);
    dress(*m_chart->xAxis, m_x, rangeOf(m_x, m_series, &QPointF::x), compact);
    dress(*m_chart->yAxis, m_y, rangeOf(m_y, m_series, &QPointF::y), compact);
    const auto barCount = static_cast<int>(std::ranges::count(m_series, Look::Bars, &Series::look));
    int bars = 0;
    for (const Series& series : m_series) {
        QCPAbstractPlottable* drawn =
            series.look == Look::Bars ? addBars(*m_chart, series, bars++, barCount) : addCurve(*m_chart, series);
        drawn->setName(series.name);
        if (!series.name.isEmpty() && series.look != Look::Band && !compact)
            drawn->addToLegend();
    }
    m_chart->legend->setVisible(m_chart->legend->itemCount() > 0);
    m_chart->replot(QCustomPlot::rpQueuedReplot);
}

QString Plot::readOut(QPointF pixel) const {
    QString text;
    double least = em(3);
    for (const Series& series : m_series) {
        for (const QPointF point : series.points) {
            const double distance = QLineF(m_overlay->pixelOf(point), pixel).length();
            if (distance < least && series.look != Look::Band) {
                least = distance;
                text = QString("%1\n%2: %3\n%4: %5")
                           .arg(series.name, m_x.title, valueText(m_x, point.x(), 6), m_y.title,
                                valueText(m_y, point.y(), 4))
                           .trimmed();
            }
        }
    }
    return text;
}

} // namespace gw::ui
