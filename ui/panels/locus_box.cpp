#include "ui/panels/locus_box.h"

#include "core/base/error.h"
#include "core/io/locus_text.h"
#include "core/seq/search.h"
#include "core/workflows/locate.h"
#include "ui/browser/navigator.h"
#include "ui/theme/text.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>

namespace gw::ui {
namespace {

constexpr int mostSuggestions = 12;
constexpr int shortestPattern = 4;

QStringList namesLike(const Project& project, const QString& text) {
    QStringList names;
    for (const NameMatch& match : project.findNames(text.toStdString(), mostSuggestions))
        names << qs(match.name);
    const std::shared_ptr<const Genome> genome = project.genome();
    for (const SequenceInfo& sequence : genome->sequences())
        if (names.size() < 2 * mostSuggestions && qs(sequence.name).startsWith(text, Qt::CaseInsensitive))
            names << qs(sequence.name);
    names.removeDuplicates();
    return names;
}

/// Where several sets use the name, the curated one wins, then the working set. A sequence's name beats them all.
std::optional<Selection> findNamed(const Document& document, const std::string& name) {
    const auto same = [&](const std::string& other) { return qs(other).compare(qs(name), Qt::CaseInsensitive) == 0; };
    if (name.empty() || document.genome().find(name))
        return {};
    std::vector<NameMatch> matches = document.project()->findNames(name, mostSuggestions);
    std::erase_if(matches,
                  [&](const NameMatch& match) { return !same(match.name) || !document.geneSet(match.gene.set); });
    const auto best = std::ranges::max_element(matches, {}, [&](const NameMatch& match) {
        return std::pair(document.geneSet(match.gene.set)->role == GeneSetRole::Curated,
                         match.gene.set == document.workingSet());
    });
    const std::optional<StoredGene> stored =
        best == matches.end() ? std::nullopt : document.project()->gene(best->gene.key);
    if (!stored)
        return {};
    const std::vector<Transcript>& transcripts = stored->gene.transcripts;
    const auto named =
        std::ranges::find_if(transcripts, [&](const Transcript& one) { return same(one.id) || same(one.name); });
    return Selection::ofGene(*stored, named == transcripts.end() ? 0 : named - transcripts.begin());
}

} // namespace

LocusBox::LocusBox(const PanelContext& context, std::function<void(const QString&)> onPattern,
                   std::function<void()> onDone)
    : m_document(context.document), m_navigator(context.navigator), m_onPattern(std::move(onPattern)),
      m_onDone(std::move(onDone)) {
    setAccessibleName("Locus");
    setPlaceholderText("A place, a gene's name, or bases");
    setToolTip("chr1:1,000-2,000, a gene or transcript, or bases to search for (Ctrl+G)");
    setCompleter(new QCompleter(&m_suggestions, this));
    completer()->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(completer()->popup(), &QAbstractItemView::clicked, this, &LocusBox::submit, Qt::QueuedConnection);
    connect(this, &QLineEdit::returnPressed, this, &LocusBox::submit);
    connect(this, &QLineEdit::textEdited, this, &LocusBox::suggest);
    connect(&m_navigator, &Navigator::moved, this, [this] {
        if (!isModified())
            showPlace();
    });
    showPlace();
}

void LocusBox::goTo(const QString& text) {
    const std::string wanted = text.trimmed().toStdString();
    if (const std::optional<Selection> named = findNamed(m_document, wanted)) {
        m_document.select(*named);
        return m_navigator.frame(*named->locus());
    }
    const Locus locus = locate(*m_document.project(), wanted, m_navigator.destination().sequence());
    if (locus.range.length() > 1)
        return m_navigator.goTo(locus);
    m_document.setMark(locus);
    m_navigator.frame(locus);
}

void LocusBox::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        return QLineEdit::keyPressEvent(event);
    showPlace();
    m_onDone();
}

void LocusBox::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        showPlace();
}

bool LocusBox::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QLineEdit::event(event);
}

void LocusBox::submit() {
    m_request = {};
    completer()->popup()->hide();
    const QString typed = text();
    try {
        goTo(typed);
    } catch (const InputError& error) {
        if (typed.size() < shortestPattern || !isSequencePattern(typed.toStdString())) {
            setStyleProperty(this, "invalid", true);
            Q_EMIT m_document.warned(qs(error.what()));
            return;
        }
        m_onPattern(typed);
    }
    showPlace();
    m_onDone();
}

void LocusBox::showPlace() {
    setStyleProperty(this, "invalid", false);
    m_request = {};
    if (const QString place = qs(formatLocus(m_document.genome(), m_navigator.destination().locus())); place != text())
        setText(place);
    setModified(false);
}

void LocusBox::suggest(const QString& text) {
    setStyleProperty(this, "invalid", false);
    m_suggestions.setStringList({});
    m_request = {};
    if (text.trimmed().size() < 2)
        return;
    m_request = m_document.jobs().request(
        [project = m_document.project(), text](const Progress&) { return namesLike(*project, text.trimmed()); },
        [this](const QStringList& names) {
            m_suggestions.setStringList(names);
            completer()->complete();
        });
}

} // namespace gw::ui
