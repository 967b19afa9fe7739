#include "core/base/error.h"
#include "ui/browser/navigator.h"
#include "ui/browser/tools/tool.h"
#include "ui/document/advisor.h"
#include "ui/document/editor.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace gw::ui {
namespace {

class EdgeTool final : public Tool {
public:
    EdgeTool(Document& document, const Navigator& navigator, Handle handle, double y)
        : m_document(document), m_view(navigator.viewport()), m_handle(handle), m_y(y),
          m_subject(handle.site ? document.selection().withEdge(*handle.site) : document.selection()) {
        document.select(m_subject);
    }
    ~EdgeTool() override { m_document.setPreview({}); }

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override {
        if (m_document.selection() != m_subject)
            return;
        findTargets();
        const auto nearest = std::ranges::min_element(
            m_targets, {}, [&](const Rival& rival) { return std::abs(m_view.x(rival.cut) - point.x()); });
        const bool snaps = nearest != m_targets.end() && !(modifiers & Qt::ControlModifier);
        const Position cut = snaps ? nearest->cut : m_view.cutAt(point.x());
        try {
            const Gene& gene = m_subject.gene();
            const Genome& genome = m_document.genome();
            Gene moved = m_handle.site ? moveSite(genome, gene, m_subject.isoform, *m_handle.site, cut)
                                       : moveEdge(genome, gene, m_subject.isoform, m_handle.exon, m_handle.side, cut);
            m_effect = proteinEffect(genome, gene, m_subject.transcript(), moved.transcripts[m_subject.isoform]);
            m_cut = cut;
            m_rival = snaps ? std::optional(*nearest) : std::nullopt;
            m_document.setPreview(std::move(moved));
        } catch (const InputError&) {
            // The edge stays at the last place where it could go.
        }
    }

    void finish() override {
        if (m_document.selection() != m_subject || m_document.preview().value_or(m_subject.gene()) == m_subject.gene())
            return;
        if (m_handle.site)
            Editor(m_document).moveSite(*m_cut);
        else
            Editor(m_document).resize(*m_document.preview());
    }

    void paint(QPainter& painter, QRect area) const override {
        const Colors& scheme = colors();
        for (const Rival& target : m_targets)
            painter.fillRect(QRectF(std::round(m_view.x(target.cut)) - 1, m_y - em(1.1), 2, em(0.45)),
                             target.effect->intact ? scheme.good : scheme.bad);
        if (!m_cut)
            return;
        const double x = std::round(m_view.x(*m_cut));
        painter.fillRect(QRectF(x, Scene::headerHeight(), 1, area.height()), scheme.accent);
        QStringList parts{countText(*m_cut + (m_handle.side == Side::Left ? 1 : 0)), qs(m_effect.text)};
        if (m_rival && m_rival->bits)
            parts << decimalText(*m_rival->bits, 1) + " bits" << "posterior " + decimalText(m_rival->posterior, 2);
        if (m_rival && m_rival->reads > 0)
            parts << countText(m_rival->reads, "read");
        paintCallout(painter, {x, m_y + em(1)}, area, dotted(parts) + (m_rival ? "\nHold Ctrl to move freely" : ""),
                     m_effect.intact ? scheme.text : scheme.bad);
    }

    Qt::CursorShape cursor() const override { return Qt::SplitHCursor; }

private:
    /// Once, and again if the scores arrive during the drag.
    void findTargets() {
        const bool scored = m_document.advisor().region() != nullptr;
        if (!m_handle.site || std::exchange(m_targetsScored, scored) == scored)
            return;
        m_targets = m_document.advisor().rivals(m_subject);
        std::erase_if(m_targets,
                      [&](const Rival& rival) { return !rival.effect->keepsFrame && rival.cut != m_handle.site->cut; });
    }

    Document& m_document;
    const Viewport& m_view;
    Handle m_handle;
    double m_y;
    Selection m_subject;
    std::vector<Rival> m_targets;
    std::optional<bool> m_targetsScored;
    std::optional<Position> m_cut;
    std::optional<Rival> m_rival;
    ProteinEffect m_effect;
};

} // namespace

std::unique_ptr<Tool> makeEdgeTool(Document& document, const Navigator& navigator, Handle handle, double y) {
    return std::make_unique<EdgeTool>(document, navigator, handle, y);
}

} // namespace gw::ui
