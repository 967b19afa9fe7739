#include "ui/panels/panel.h"

#include "ui/theme/text.h"

namespace gw::ui {

Panel::Panel(const PanelContext& context, Changes changes) : m_context(context) {
    context.document.listen(this, changes, [this] {
        m_stale = !isVisible();
        if (!m_stale)
            refresh();
    });
}

void Panel::showEvent(QShowEvent*) {
    document().attempt([this] {
        if (std::exchange(m_stale, false))
            refresh();
    });
}

GeneSetBox::GeneSetBox(Document& document, const QString& name, const QString& noneText) {
    setAccessibleName(name);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(8);
    setPlaceholderText("No genes yet");
    const auto fill = [this, &document, noneText] {
        const std::optional<GeneSetId> before = chosen();
        clear();
        if (!noneText.isEmpty())
            addItem(noneText);
        for (const GeneSetInfo& set : document.geneSets()) {
            addItem(qs(set.name), qint64{set.id});
            const QString model = set.provenance.model.empty() ? QString() : qs(set.provenance.model) + " model";
            setItemData(count() - 1, plainTip(dotted({qs(set.name), model})), Qt::ToolTipRole);
        }
        choose(before);
    };
    fill();
    document.listen(this, Change::Contents, fill);
}

std::optional<GeneSetId> GeneSetBox::chosen() const {
    return currentData().isValid() ? std::optional<GeneSetId>(currentData().toLongLong()) : std::nullopt;
}

void GeneSetBox::choose(std::optional<GeneSetId> set) {
    setCurrentIndex(std::max(0, set ? findData(qint64{*set}) : 0));
}

GeneSetBox* makeWorkingSetBox(Document& document) {
    auto* box = new GeneSetBox(document, "Gene set");
    const auto follow = [box, &document] {
        box->choose(document.workingSet());
        box->setEnabled(document.workingSet().has_value());
    };
    follow();
    document.listen(box, Change::WorkingSet, follow);
    QObject::connect(box, &QComboBox::activated, box, [box, &document] { document.setWorkingSet(*box->chosen()); });
    return box;
}

void offerBaseSet(const Document& document, GeneSetBox* set, GeneSetBox* base,
                  const std::function<std::optional<GeneSetId>()>& preferred) {
    const auto offer = [=, &document] {
        const bool curated = set->chosen() && document.geneSet(*set->chosen())->role == GeneSetRole::Curated;
        base->setEnabled(curated);
        const std::optional<GeneSetId> rest = preferred && preferred() ? preferred() : document.workingSet();
        base->choose(curated && rest != set->chosen() ? rest : std::nullopt);
    };
    offer();
    QObject::connect(set, &QComboBox::activated, base, offer);
}

Tone toneOf(Grade grade) {
    return std::array{Tone::Good, Tone::Muted, Tone::Doubtful, Tone::Bad}[static_cast<int>(grade)];
}

Tone toneOfPosterior(double posterior) {
    const QColor color = colors().confidence(posterior);
    return color == colors().good ? Tone::Normal : color == colors().doubtful ? Tone::Doubtful : Tone::Bad;
}

QString signOf(Grade grade) {
    return std::array{"✓", "i", "!", "✗"}[static_cast<int>(grade)];
}

} // namespace gw::ui
