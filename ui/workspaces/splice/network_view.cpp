#include "ui/workspaces/splice/network_view.h"

#include "core/io/output_file.h"
#include "core/io/text.h"
#include "core/splice/rules/whole_weights.h"
#include "ui/plots/picture.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

#include <map>

namespace gw::ui {
namespace {

using namespace splice;

constexpr float lightestLink = 0.6f;

QString signedText(double number, int decimals) {
    return (number > 0 ? "+" : "") + decimalText(number, decimals);
}

} // namespace

NetworkView::NetworkView() {
    setAccessibleName("Network");
    setMinimumHeight(em(12));
}

void NetworkView::present(const RuleNetwork* network) {
    m_nodes.clear();
    m_links.clear();
    std::map<int, std::size_t> nodeOfInput;
    const auto nodeOf = [&](int input) {
        const auto [entry, isNew] = nodeOfInput.try_emplace(input, m_nodes.size());
        if (!isNew)
            return entry->second;
        const int symbol = input - network->baseInputs(),
                  unit = symbol - static_cast<int>(network->fixed.symbols.size());
        if (symbol < 0) {
            const char letter = "ACGT"[input % 4];
            const QString name =
                QString("%1 at %2").arg(QChar(letter), signedText(network->flanks.label(input / 4), 0));
            m_nodes.push_back({.name = name, .offset = input / 4 - network->flanks.before, .base = input % 4});
        } else if (unit < 0) {
            m_nodes.push_back({.name = qs(network->fixed.symbols[symbol].name), .level = 1, .fixed = true});
        } else {
            m_nodes.push_back({qs(network->units[unit].name), network->units[unit].level});
            m_nodes.back().output = std::ranges::count(network->outputs, unit) > 0;
        }
        return entry->second;
    };
    for (std::size_t index = 0; network && index < network->units.size(); ++index) {
        std::vector<float> weights = network->units[index].weights;
        centreColumns(std::span(weights).first(network->baseInputs()));
        const std::size_t to = nodeOf(static_cast<int>(weights.size()));
        for (int input = 0; input < std::ssize(weights); ++input) {
            if (std::abs(weights[input]) < lightestLink)
                continue;
            m_links.push_back({nodeOf(input), to, weights[input]});
            m_nodes[to].level = std::max(m_nodes[to].level, m_nodes[m_links.back().from].level + 1);
        }
    }
    arrange();
    update();
}

/// Each row's symbols are spread evenly, in the order of the mean place of what they read.
void NetworkView::arrange() {
    int lastOffset = 2;
    m_firstOffset = -3;
    m_levels = 1;
    for (const Node& node : m_nodes) {
        m_firstOffset = std::min(m_firstOffset, node.offset - 1);
        lastOffset = std::max(lastOffset, node.offset + 1);
        m_levels = std::max(m_levels, node.level);
    }
    m_columns = lastOffset - m_firstOffset + 1;
    for (Node& node : m_nodes)
        node.across = (node.offset - m_firstOffset + 0.5) / m_columns;
    for (int level = 1; level <= m_levels; ++level) {
        std::vector<std::pair<double, std::size_t>> row;
        for (std::size_t index = 0; index < m_nodes.size(); ++index) {
            double sum = 0, weight = 0;
            for (const Link& link : m_links) {
                sum += link.to == index ? std::abs(link.weight) * m_nodes[link.from].across : 0;
                weight += link.to == index ? std::abs(link.weight) : 0;
            }
            if (m_nodes[index].level == level)
                row.emplace_back(weight > 0 ? sum / weight : 2, index);
        }
        std::ranges::sort(row);
        // Below the top, the middle is left to the links from the bases.
        const std::size_t places = row.size() + (level < m_levels ? row.size() % 2 : 0);
        for (std::size_t place = 0; place < row.size(); ++place) {
            Node& node = m_nodes[row[place].second];
            node.room = 1 / static_cast<double>(places);
            node.across = (static_cast<double>(place) + 0.5) * node.room;
        }
    }
}

QRectF NetworkView::boxOf(const Node& node) const {
    const double line = em(1.05), basesTop = height() - em(1.5) - 4 * line, x = node.across * width();
    if (node.level == 0) {
        const double columnWidth = static_cast<double>(width()) / m_columns;
        return {x - columnWidth / 2, basesTop + node.base * line, columnWidth, line};
    }
    const double wide = std::min(QFontMetricsF(ui::font(TextStyle::Small)).horizontalAdvance(node.name) + em(1.4),
                                 node.room * width() - 2);
    const double y = em(1.1) + (basesTop - em(1.1)) * (m_levels - node.level) / m_levels;
    return {x - wide / 2, y - em(0.9), wide, static_cast<double>(em(1.8))};
}

void NetworkView::paintRuler(QPainter& painter) const {
    const double top = boxOf({}).top(), bottom = boxOf({.base = 3}).bottom(),
                 step = static_cast<double>(width()) / m_columns;
    painter.fillRect(QRectF(0, top, width(), bottom - top), colors().tint(colors().neutral, 0.08));
    painter.fillRect(QRectF(-m_firstOffset * step, top, 1, bottom - top), colors().muted);
    painter.setPen(colors().muted);
    for (int column = 0; column < m_columns; ++column)
        if (const int label = Flanks().label(m_firstOffset + column); step > em(2) || label == 1 || label % 5 == 0)
            if (const QRectF box((column + 0.5) * step - em(1), bottom, em(2), em(1.5));
                box.left() > -em(0.3) && box.right() < width() + em(0.3))
                painter.drawText(box, Qt::AlignCenter, signedText(label, 0));
}

void NetworkView::paint(QPainter& painter) const {
    const Colors& scheme = colors();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(ui::font(TextStyle::Small));
    paintRuler(painter);
    painter.setBrush(Qt::NoBrush);
    for (const Link& link : m_links) {
        const double strength = std::min(std::abs(link.weight) / 5.0, 1.0);
        QColor color = link.weight > 0 ? scheme.accent : scheme.bad;
        color.setAlphaF(static_cast<float>(0.25 + 0.5 * strength));
        painter.setPen(QPen(color, 0.6 + 1.8 * strength, link.weight > 0 ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap));
        const QRectF from = boxOf(m_nodes[link.from]), to = boxOf(m_nodes[link.to]);
        const QPointF start(from.center().x(), m_nodes[link.from].level == 0 ? boxOf({}).top() : from.top());
        const QPointF end(to.center().x(), to.bottom());
        QPainterPath path(start);
        path.quadTo({start.x(), (start.y() + end.y()) / 2}, end);
        painter.drawPath(path);
    }
    for (const Node& node : m_nodes) {
        const QRectF box = boxOf(node);
        if (node.level == 0) {
            const char letter = "ACGT"[node.base];
            painter.setPen(scheme.base(letter));
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, QChar(letter));
            continue;
        }
        painter.setPen(QPen(node.fixed ? scheme.muted : scheme.accent, 1));
        painter.setBrush(node.output ? scheme.accent : scheme.surface);
        const double radius = node.fixed ? 1 : box.height() / 2;
        painter.drawRoundedRect(box, radius, radius);
        painter.setPen(node.output ? scheme.onAccent : scheme.text);
        painter.drawText(box, Qt::AlignCenter,
                         painter.fontMetrics().elidedText(node.name, Qt::ElideLeft, qRound(box.width()) - 2));
    }
}

void NetworkView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (!m_nodes.empty())
        return paint(painter);
    painter.setPen(colors().muted);
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     "Each rule becomes a unit, and each condition a link.");
}

QString NetworkView::readOut(QPointF point) const {
    const auto node = std::ranges::find_if(m_nodes, [&](const Node& one) { return boxOf(one).contains(point); });
    if (node == m_nodes.end())
        return "Solid links count in favour and dashed ones against; the thicker, the heavier.";
    const auto index = static_cast<std::size_t>(node - m_nodes.begin());
    std::vector<Link> links = m_links;
    std::ranges::stable_sort(links, std::greater(), [](const Link& link) { return std::abs(link.weight); });
    QStringList lines{node->name + (node->fixed ? " (fixed)" : "")};
    for (const Link& link : links)
        if (link.from == index || link.to == index)
            lines << signedText(link.weight, 1) +
                         (link.to == index ? " from " + m_nodes[link.from].name : " to " + m_nodes[link.to].name);
    return lines.mid(0, 16).join('\n');
}

bool NetworkView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || m_nodes.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(readOut(help->pos())), this);
    return true;
}

void NetworkView::save(const std::filesystem::path& path) const {
    if (path.extension() != ".tsv") {
        return writePicture(path, size(), 2, [this](QPaintDevice& device) {
            QPainter painter(&device);
            painter.fillRect(rect(), colors().surface);
            paint(painter);
        });
    }
    OutputFile file(path);
    file.stream() << "From\tTo\tWeight\n";
    for (const Link& link : m_links)
        file.stream() << tableCell(m_nodes[link.from].name.toStdString()) << '\t'
                      << tableCell(m_nodes[link.to].name.toStdString()) << '\t' << link.weight << '\n';
    file.commit();
}

} // namespace gw::ui
