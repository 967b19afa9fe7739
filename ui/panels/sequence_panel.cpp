#include "ui/browser/navigator.h"
#include "ui/panels/filtered_panel.h"
#include "ui/panels/lists.h"
#include "ui/theme/text.h"

namespace gw::ui {
namespace {

class SequencePanel final : public FilteredPanel {
public:
    explicit SequencePanel(const PanelContext& context)
        : FilteredPanel(context, Change::Contents, "sequence", {{"Name"}, {"Length", 6, Qt::AlignRight}}),
          m_current(navigator().destination().sequence()) {
        connect(&navigator(), &Navigator::moved, this, [this] {
            if (const SequenceId now = navigator().destination().sequence(); std::exchange(m_current, now) != now)
                showCurrent();
        });
    }

private:
    const SequenceInfo& info(std::size_t item) const { return document().genome().sequences()[item]; }

    void refresh() override { setItemCount(document().genome().sequences().size()); }
    std::string_view nameOf(std::size_t item) const override { return info(item).name; }
    bool isCurrent(std::size_t item) const override { return static_cast<SequenceId>(item) == m_current; }
    void choose(std::size_t item) override {
        navigator().goTo(document().genome().whole(static_cast<SequenceId>(item)));
    }

    Cell cellOf(std::size_t item, int column) const override {
        const SequenceInfo& sequence = info(item);
        if (column == 0)
            return {qs(sequence.name), Tone::Normal, dotted({qs(sequence.name), qs(sequence.description)})};
        return {lengthText(sequence.length), Tone::Muted, countText(sequence.length, "base")};
    }

    SequenceId m_current;
};

} // namespace

QWidget* makeSequencePanel(const PanelContext& context) {
    return new SequencePanel(context);
}

} // namespace gw::ui
