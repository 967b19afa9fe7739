#include "core/workflows/thresholds.h"
#include "ui/document/output.h"
#include "ui/panels/threshold/parts.h"
#include "ui/theme/controls.h"
#include "ui/theme/text.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>

#include <cmath>

namespace gw::ui {
namespace {

class SliderBar final : public ThresholdPart {
public:
    explicit SliderBar(ThresholdView& owner)
        : ThresholdPart(owner), m_slider(new QSlider(Qt::Horizontal)), m_value(new QLineEdit),
          m_unit(makeLabel({}, TextStyle::Body, Tone::Muted)), m_best(makeButton("Best MCC")) {
        m_slider->setAccessibleName("Threshold");
        m_slider->setMinimumWidth(em(6));
        m_value->setAccessibleName("Threshold value");
        m_value->setFixedWidth(em(5));
        m_value->setAlignment(Qt::AlignRight);
        QHBoxLayout* row = makeRow(
            {m_slider, m_value, m_unit, m_best, makeMenuButton("More", [this](QMenu& menu) { fillMenu(menu); })});
        row->setStretch(0, 1);
        setLayout(row);

        connect(m_slider, &QSlider::valueChanged, this, [this](int steps) {
            view().setThreshold(m_step < 1 ? steps / std::round(1 / m_step) : steps * m_step);
        });
        connect(m_value, &QLineEdit::editingFinished, this, &SliderBar::takeTyped);
        connect(m_best, &QToolButton::clicked, this, [this] { view().setThreshold(judged().curve().bestMcc()); });
    }

    void present() override {
        const auto [low, high] = usefulRange(judged());
        m_step = usefulStep(judged());
        const QSignalBlocker quiet(m_slider);
        m_slider->setRange(stepsOf(std::floor(low / m_step)), stepsOf(std::floor(high / m_step) + 1));
        m_slider->setPageStep((m_slider->maximum() - m_slider->minimum()) / 20);
        m_unit->setText(qs(judged().set().unit));
        m_best->setVisible(judged().hasReference());
    }

    void follow() override {
        const QSignalBlocker quiet(m_slider);
        m_slider->setValue(stepsOf(view().threshold() / m_step));
        m_value->setText(thresholdText(view().threshold()));
        m_value->setCursorPosition(0);
        setStyleProperty(m_value, "invalid", false);
    }

private:
    static int stepsOf(double steps) { return qRound(std::clamp(steps, -1e9, 1e9)); }

    void takeTyped() {
        if (!m_value->isModified() || !view().judged())
            return;
        m_value->setModified(false);
        bool valid = false;
        const double value =
            m_value->text().remove(m_unit->text()).replace("−", "-").replace(',', '.').toDouble(&valid);
        setStyleProperty(m_value, "invalid", !valid || !std::isfinite(value));
        if (valid && std::isfinite(value))
            view().setThreshold(value);
        else
            warner()("A threshold is a number, such as " + thresholdText(view().threshold()) + '.');
    }

    void fillMenu(QMenu& menu) {
        const ScoredSet& set = judged().set();
        const QString things = pluralOf(set).toLower();
        const auto add = [&](const QString& text, bool enabled, auto run) {
            menu.addAction(plainEntry(text), this, [this, run] { view().document().attempt(run); })
                ->setEnabled(enabled);
        };
        const bool known = judged().hasReference();
        add("Best F1", known, [this] { view().setThreshold(judged().curve().bestF1()); });
        add("95% sensitivity", known, [this] { view().setThreshold(judged().curve().forSensitivity(0.95)); });
        add("Another sensitivity…", known, [this] {
            ask("Sensitivity (%)", 90, 100,
                [](const RankedSet& ranked, double percent) { return ranked.curve().forSensitivity(percent / 100); });
        });
        const QString rate = known ? "False hits per Mb" : "Hits per Mb";
        add(rate + "…", set.bases > 0, [this, rate] {
            ask(rate, 10, 1e6, [](const RankedSet& ranked, double perMb) {
                return ranked.curve().forFalseHits(
                    static_cast<std::int64_t>(perMb * static_cast<double>(ranked.set().bases) / 1e6));
            });
        });
        add("Forget the threshold", view().thresholdIsChosen(), [this] { view().setThreshold({}); });
        menu.addSeparator();
        add("Export the accepted " + things + "…", true, [this] { exportThings({Outcome::Found, Outcome::FalseHit}); });
        if (const std::optional<Outcome> outcome = view().listed())
            add("Export the list…", true, [=, this] { exportThings({*outcome}); });
    }

    void ask(const QString& what, double usual, double most, double (*thresholdFor)(const RankedSet&, double)) {
        bool given = false;
        const double answer = QInputDialog::getDouble(this, "Choose a threshold", what, usual, 0, most, 2, &given);
        if (given && view().judged())
            view().setThreshold(thresholdFor(judged(), answer));
    }

    void exportThings(const std::vector<Outcome>& outcomes) {
        Document& document = view().document();
        const std::shared_ptr<const RankedSet> ranked = view().sets()[view().judgedIndex()];
        const double threshold = view().threshold();
        const bool asBed = outcomes.size() > 1 && !ranked->set().places.empty();
        const auto path =
            askBesideProject(document, this,
                             {"Export", qs(ranked->set().noun) + 's',
                              asBed ? QStringList{"Table (*.tsv)", "BED (*.bed)"} : QStringList{"Table (*.tsv)"}});
        if (!path)
            return;
        writeInBackground(document, *path,
                          [=, genome = document.project()->genome()](std::ostream& out, const Progress&) {
                              if (asBed && path->extension() == ".bed")
                                  writeAcceptedBed(out, *genome, *ranked, threshold);
                              else
                                  writeThings(out, *genome, *ranked, threshold, outcomes);
                              return QString();
                          });
    }

    QSlider* m_slider;
    QLineEdit* m_value;
    QLabel* m_unit;
    QToolButton* m_best;
    double m_step = 1;
};

} // namespace

ThresholdPart* makeSliderBar(ThresholdView& view) {
    return new SliderBar(view);
}

} // namespace gw::ui
