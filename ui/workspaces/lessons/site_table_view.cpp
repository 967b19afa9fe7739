#include "ui/workspaces/lessons/site_table_view.h"

#include "core/base/error.h"
#include "core/io/text.h"
#include "core/workflows/teaching/lesson_text.h"
#include "ui/theme/fields.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/lessons/site_grid.h"

#include <QComboBox>
#include <QLineEdit>

namespace gw::ui {
namespace {

/// As lessons spell them, in the order of SiteGrid::Numbers.
constexpr std::array<std::string_view, 3> numberNames{"counts", "shares", "log-odds"};

} // namespace

SiteTableView::SiteTableView(Document& document)
    : m_document(document), m_kind(makeChoice("Kind of site", {"Donors", "Acceptors"})),
      m_numbers(makeChoice("Numbers", {"Counts", "Shares", "Log-odds"})),
      m_background(makeChoice("Background", {"Equal bases", "Bases of these genes", "Decoy sites"})),
      m_word(new QLineEdit), m_count(makeCaption({})), m_verdict(makeLabel({}, TextStyle::Heading)),
      m_grid(new SiteGrid([this](int column) { setColumn(table()->label(column)); })) {
    const auto adder = [this](const QString& text, std::size_t more) {
        QToolButton* button = makeButton(text);
        connect(button, &QToolButton::clicked, this, [=, this] {
            m_sites = more == 0 ? 1 : m_sites + more;
            present();
        });
        return button;
    };
    m_word->setAccessibleName("Your site");
    m_word->setFont(ui::font(TextStyle::Mono));
    m_verdict->setMinimumWidth(em(8));
    QVBoxLayout* column = makeColumn(this, 0, 0);
    column->addWidget(makeToolbarOf(makeRow({m_kind, adder("Add a site", 1), adder("Add ten", 10),
                                             adder("Add all", 1'000'000), adder("Start again", 0), m_count, nullptr})));
    auto* body = new QWidget;
    QVBoxLayout* inner = makeColumn(body, 0.6, 0.6);
    inner->addLayout(makeRow({makeCaption("Numbers"), m_numbers, makeCaption("  Background"), m_background,
                              makeCaption("  Your site"), m_word, m_verdict, nullptr}));
    inner->addWidget(m_grid, 1);
    column->addWidget(body, 1);

    connect(m_kind, &QComboBox::activated, this, [this] { load(); });
    connect(m_numbers, &QComboBox::activated, this, [this] { present(); });
    connect(m_background, &QComboBox::activated, this, [this] { present(); });
    connect(m_word, &QLineEdit::textEdited, this, [this] { present(); });
}

void SiteTableView::open(splice::SpliceKind kind, std::size_t sites) {
    m_kind->setCurrentIndex(static_cast<int>(kind));
    m_numbers->setCurrentIndex(0);
    m_background->setCurrentIndex(0);
    m_word->clear();
    m_sites = sites;
    load();
}

void SiteTableView::setNumbers(std::string_view name) {
    const auto found = std::ranges::find(numberNames, name);
    if (found == numberNames.end())
        throw InputError(excerpt(name) + " is not counts, shares or log-odds");
    m_numbers->setCurrentIndex(static_cast<int>(found - numberNames.begin()));
    present();
}

void SiteTableView::setBackground(std::string_view name) {
    m_background->setCurrentIndex(static_cast<int>(parseBackground(name)));
    present();
}

void SiteTableView::setColumn(std::string_view label) {
    m_column = label;
    present();
}

void SiteTableView::setWord(const QString& word) {
    m_word->setText(word);
    present();
}

const SiteTable* SiteTableView::table() const {
    const auto found = m_tables.find(splice::spliceKinds[m_kind->currentIndex()]);
    return found == m_tables.end() ? nullptr : &found->second;
}

std::string SiteTableView::word() const {
    return m_word->text().toUpper().remove(' ').remove('|').replace('U', 'T').toStdString();
}

void SiteTableView::load() {
    m_column.clear();
    present();
    if (table())
        return;
    m_loading = m_document.jobs().request(
        [project = m_document.project(), kind = splice::spliceKinds[m_kind->currentIndex()]](const Progress& progress) {
            return SiteTable(*project, knownGenes(*project), kind, progress);
        },
        [this](SiteTable loaded) {
            m_tables.emplace(loaded.kind(), std::move(loaded));
            present();
        });
}

void SiteTableView::present() {
    m_score.reset();
    if (!table()) {
        m_count->setText("Gathering the sites…");
        return m_grid->present({});
    }
    m_sites = std::min(m_sites, table()->words().size());
    const auto numbers = static_cast<SiteGrid::Numbers>(m_numbers->currentIndex());
    const auto background = static_cast<SiteTable::Background>(m_background->currentIndex());
    m_grid->present({table(), m_sites, numbers, background, word(), table()->column(m_column)});
    m_count->setText(QString("  %1 of the %2")
                         .arg(m_sites)
                         .arg(countText(std::ssize(table()->words()), "known " + qs(splice::nameOf(table()->kind())))));
    m_background->setEnabled(numbers == SiteGrid::Numbers::LogOdds || !word().empty());
    const int width = table()->flanks().width();
    m_score = scoreOf(table()->logOdds(m_sites, background), word());
    m_word->setMaximumWidth(em(3 + 0.62 * width));
    m_word->setMinimumWidth(std::min(m_word->maximumWidth(), em(18)));
    m_word->setPlaceholderText(QString("%1 bases").arg(width));
    m_verdict->setText(m_score                       ? decimalText(*m_score, 1) + " bits"
                       : word().empty()              ? QString()
                       : std::ssize(word()) == width ? "Not a candidate"
                                                     : QString("%1 of %2").arg(word().size()).arg(width));
    setTone(m_verdict, m_score ? Tone::Normal : Tone::Muted);
}

void SiteTableView::addFacts(ViewFacts& facts) const {
    if (!table())
        return;
    facts["table.kind"] = splice::nameOf(table()->kind());
    facts["table.sites"] = std::to_string(m_sites);
    facts["table.numbers"] = numberNames[m_numbers->currentIndex()];
    facts["table.background"] = SiteTable::backgroundNames[m_background->currentIndex()];
    facts["table.column"] = m_column;
    facts["table.word"] = word();
    facts["table.score"] = m_score ? numberText(*m_score, 1) : "";
}

} // namespace gw::ui
