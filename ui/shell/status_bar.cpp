#include "ui/shell/status_bar.h"

#include "ui/document/document.h"
#include "ui/theme/controls.h"
#include "ui/theme/live_text.h"
#include "ui/theme/text.h"

#include <QProgressBar>

namespace gw::ui {
namespace {

constexpr int progressSteps = 100;

QLabel* makeNote() {
    QLabel* label = makeLabel({}, TextStyle::Small, Tone::Muted);
    label->setContentsMargins(em(0.7), em(0.15), em(0.7), em(0.15));
    return label;
}

QWidget* makeProgress(Jobs& jobs) {
    QLabel* title = makeLabel({}, TextStyle::Small);
    title->setMaximumWidth(em(30));
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Progress");
    bar->setTextVisible(false);
    bar->setRange(0, progressSteps);
    bar->setFixedWidth(em(11));
    QToolButton* cancel = makeButton("Cancel", ButtonStyle::Link);
    cancel->setObjectName("job.cancel");
    auto* progress = new QWidget;
    progress->setLayout(makeRow({title, bar, cancel}));
    QObject::connect(cancel, &QToolButton::clicked, &jobs, &Jobs::cancelListed);
    QObject::connect(&jobs, &Jobs::changed, progress, [=, &jobs] {
        const Jobs::Entry* job = jobs.current();
        progress->setVisible(job != nullptr);
        if (job) {
            title->setText(job->title);
            bar->setValue(qRound(job->fraction * progressSteps));
        }
    });
    return progress;
}

} // namespace

StatusBar::StatusBar(Jobs& jobs)
    : m_message(new LiveText(TextStyle::Small, Tone::Muted)), m_mark(makeNote()), m_saved(makeNote()) {
    setSizeGripEnabled(false);
    setContentsMargins(em(0.7), 0, 0, 0);
    m_saved->setMaximumWidth(em(32));
    QWidget* progress = makeProgress(jobs);
    addPermanentWidget(m_message, 1);
    addPermanentWidget(progress);
    addPermanentWidget(m_mark);
    addPermanentWidget(m_saved);
    progress->hide();
}

void StatusBar::announce(const QString& text) {
    m_message->setText(text.simplified());
}

void StatusBar::follow(Document* document) {
    announce({});
    for (QLabel* label : {m_mark, m_saved})
        label->clear();
    if (!document)
        return;
    const std::filesystem::path& path = document->project()->path();
    m_saved->setText((document->writable() ? "All changes saved in " : "Read-only: ") + pathText(path.filename()));
    m_saved->setToolTip(plainTip(pathText(path)));
    connect(document, &Document::announced, this, &StatusBar::announce);
    document->listen(this, Change::Mark, [this, document] {
        const std::optional<Locus>& mark = document->mark();
        m_mark->setText(mark ? dotted({"Marked " + rangeText(mark->range), lengthText(mark->range.length())})
                             : QString());
    });
}

} // namespace gw::ui
