#include "ui/browser/navigator.h"

#include "core/annotation/transcript.h"
#include "ui/document/document.h"

#include <QJsonArray>

namespace gw::ui {
namespace {

constexpr int glideMilliseconds = 140;
constexpr int saveMilliseconds = 2000;
constexpr int widthBeforeLayout = 600;
constexpr Position firstViewLength = 50'000;
constexpr Position leastMargin = 30;
/// Left open at each end of a folded intron, to show its splice sites.
constexpr Position intronFlank = 24;
constexpr std::size_t mostFoldedGenes = 400;

QJsonObject toJson(Locus locus) {
    return {{"sequence", locus.sequence}, {"start", qint64{locus.range.start}}, {"end", qint64{locus.range.end}}};
}

std::optional<Locus> toLocus(const QJsonObject& json, const Genome& genome) {
    const Locus locus{json["sequence"].toInt(-1), {json["start"].toInteger(), json["end"].toInteger()}};
    const bool known = locus.sequence >= 0 && locus.sequence < std::ssize(genome.sequences());
    return known ? std::optional(locus) : std::nullopt;
}

std::vector<Interval> foldsAround(const Document& document, Locus locus) {
    std::vector<Interval> exons, spans;
    for (const GeneSetInfo& set : document.geneSets()) {
        if (document.project()->summaries(set.id, locus).size() > mostFoldedGenes)
            return {};
        for (const StoredGene& stored : document.project()->genes(set.id, locus)) {
            spans.push_back(stored.gene.span);
            for (const Transcript& transcript : stored.gene.transcripts)
                for (const Interval exon : transcript.exons)
                    exons.push_back(exon.padded(intronFlank));
        }
    }
    std::vector<Interval> folds = introns(merged(std::move(exons)));
    std::erase_if(folds, [&](Interval gap) {
        return std::ranges::none_of(spans, [&](Interval span) { return span.contains(gap); });
    });
    return folds;
}

} // namespace

Navigator::Navigator(Document& document)
    : m_document(document), m_destination(0, document.genome().info(0).length, widthBeforeLayout) {
    m_glide.setStartValue(0.0);
    m_glide.setEndValue(1.0);
    m_glide.setDuration(glideMilliseconds);
    m_glide.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& fraction) {
        m_shown = m_departure.towards(m_destination, fraction.toDouble());
        Q_EMIT moved();
    });
    m_saveSoon.setSingleShot(true);
    m_saveSoon.setInterval(saveMilliseconds);
    connect(&m_saveSoon, &QTimer::timeout, this, [this] {
        if (!m_document.jobs().current()) // A job that is writing would keep the window waiting.
            save();
    });

    restore();
    document.listen(this, Change::Selection, [this] {
        const std::optional<Locus> selected = m_document.selection().locus();
        if (m_collapsed && selected && selected->sequence == m_folded.sequence &&
            !m_folded.range.contains(selected->range) && selected->range.overlaps(m_destination.range()))
            setIntronsCollapsed(true);
        m_saveSoon.start();
    });
    document.listen(this, Change::Edit, [this] {
        if (m_collapsed)
            setIntronsCollapsed(true);
    });
}

void Navigator::goTo(Locus locus) {
    if (locus == m_destination.locus())
        return;
    m_past.push_back(m_destination.locus());
    m_future.clear();
    jump(locus);
}

void Navigator::frame(Locus locus) {
    goTo({locus.sequence, locus.range.padded(std::max(leastMargin, locus.range.length() / 12))});
}

void Navigator::bringIntoView(Locus locus) {
    const Interval shown = m_destination.range();
    if (locus.sequence != m_destination.sequence() || locus.range.length() > shown.length())
        return frame(locus);
    if (shown.contains(locus.range.padded(shown.length() / 50)))
        return;
    m_past.push_back(m_destination.locus());
    m_future.clear();
    m_destination.centreOn((locus.range.start + locus.range.end) / 2);
    arrive(Motion::Glide);
}

void Navigator::pan(double pixels, Motion motion) {
    m_destination.pan(pixels);
    arrive(motion);
}

void Navigator::zoom(double factor, double x, Motion motion) {
    m_destination.zoom(factor, x);
    arrive(motion);
}

void Navigator::zoomStep(bool in) {
    const Selection& selection = m_document.selection();
    const bool onSite = selection.site && selection.sequence == m_destination.sequence() &&
                        m_destination.range().contains(selection.site->cut);
    zoom(in ? 2 : 0.5, onSite ? m_destination.x(selection.site->cut) : m_destination.width() / 2.0, Motion::Glide);
}

void Navigator::centreOn(Position position) {
    m_destination.centreOn(position);
    arrive(Motion::Instant);
}

void Navigator::setWidth(int width) {
    m_destination.setWidth(width);
    arrive(Motion::Instant);
}

void Navigator::setFlipped(bool flipped) {
    m_destination.setFlipped(flipped);
    arrive(Motion::Instant);
}

void Navigator::setIntronsCollapsed(bool collapsed) {
    m_collapsed = collapsed;
    fold();
    arrive(Motion::Instant);
}

std::vector<Bookmark> Navigator::bookmarks() const {
    std::vector<Bookmark> bookmarks;
    const QJsonArray saved = m_document.state("bookmarks").value("list").toArray();
    for (const auto& entry : saved)
        if (const std::optional<Locus> locus = toLocus(entry.toObject(), m_document.genome()))
            bookmarks.push_back({entry.toObject()["name"].toString(), *locus});
    return bookmarks;
}

void Navigator::setBookmarks(const std::vector<Bookmark>& bookmarks) {
    QJsonArray list;
    for (const Bookmark& bookmark : bookmarks) {
        QJsonObject entry = toJson(bookmark.locus);
        entry["name"] = bookmark.name;
        list.append(entry);
    }
    m_document.setState("bookmarks", {{"list", list}});
}

void Navigator::save() {
    QJsonObject view = toJson(m_destination.locus());
    view["flipped"] = m_destination.flipped();
    view["collapsed"] = m_collapsed;
    view["gene"] = qint64{m_document.selection().key()};
    view["isoform"] = static_cast<int>(m_document.selection().isoform);
    m_document.setState("view", view);
}

void Navigator::restore() {
    const QJsonObject view = m_document.state("view");
    if (std::optional<StoredGene> gene = m_document.project()->gene(view["gene"].toInteger()))
        m_document.select(Selection::ofGene(std::move(*gene), view["isoform"].toInt()));
    m_destination.setFlipped(view["flipped"].toBool());
    m_collapsed = view["collapsed"].toBool();
    if (const std::optional<Locus> saved = toLocus(view, m_document.genome()))
        return jump(*saved);

    // A new project opens on its first genes, not on a telomere.
    Position start = 0;
    if (const std::optional<GeneSetId> set = m_document.workingSet()) {
        const std::vector<GeneSummary> genes = m_document.project()->summaries(*set, m_document.genome().whole(0));
        if (!genes.empty())
            start = std::max<Position>(0, genes.front().locus.range.start - firstViewLength / 20);
    }
    jump({0, {start, start + firstViewLength}});
}

void Navigator::jump(Locus locus) {
    const bool flipped = m_destination.flipped();
    m_destination = Viewport(locus.sequence, m_document.genome().info(locus.sequence).length, m_destination.width());
    m_destination.setFlipped(flipped);
    m_destination.show(locus.range);
    if (m_collapsed)
        fold();
    arrive(Motion::Instant);
}

void Navigator::travel(std::vector<Locus>& from, std::vector<Locus>& to) {
    to.push_back(m_destination.locus());
    const Locus locus = from.back();
    from.pop_back();
    jump(locus);
}

void Navigator::fold() {
    m_folded = m_destination.locus();
    const std::optional<Locus> selected = m_document.selection().locus();
    if (selected && selected->sequence == m_folded.sequence && selected->range.overlaps(m_folded.range))
        m_folded.range = m_folded.range.hull(selected->range);
    m_destination.setFolds(m_collapsed ? foldsAround(m_document, m_folded) : std::vector<Interval>{});
}

void Navigator::arrive(Motion motion) {
    m_glide.stop();
    m_saveSoon.start();
    if (motion == Motion::Glide) {
        m_departure = m_shown;
        m_glide.start();
    } else {
        m_shown = m_destination;
    }
    Q_EMIT moved();
}

} // namespace gw::ui
