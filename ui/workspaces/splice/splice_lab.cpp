#include "ui/workspaces/splice/splice_lab.h"

#include "ui/document/output.h"
#include "ui/theme/frames.h"
#include "ui/workspaces/lazy_page.h"
#include "ui/workspaces/splice/lab_form.h"
#include "ui/workspaces/splice/lab_page.h"

#include <QScrollArea>
#include <QTabWidget>

namespace gw::ui {

SpliceLab::SpliceLab(const WorkspaceContext& context)
    : m_lab(new Lab(context.document)), m_form(new LabForm(*m_lab)), m_pages(new QTabWidget) {
    setObjectName("splice-lab");
    m_pages->setAccessibleName("Splice lab pages");
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_pages->addTab(makeComparePage(*m_lab, context), "Compare");
    const auto add = [&](const char* title, QWidget* (*make)(Lab&)) {
        m_pages->addTab(new LazyPage(context.document, [this, make] { return make(*m_lab); }), title);
    };
    add("Data", makeDataPage);
    add("Forest", makeForestPage);
    add("Networks", makeSweepPage);
    add("Rules", makeRulesPage);
    add("Score", makeScorePage);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(makeControls());
    row->addWidget(m_pages, 1);
    m_lab->setParent(this); // The last child, so that it outlives the pages.

    tickMethods({"wmm", "mm1", "maxent"});
    // These take moments, so the lab opens with something to show, unless there are too few sites.
    m_lab->listen(this, Lab::Event::Sites, [this, first = std::make_shared<bool>(true)] {
        const Lab::Sites& sites = m_lab->sites();
        if (!sites || !std::exchange(*first, false) ||
            std::min(sites->windows.trueCount(), sites->windows.falseCount()) < 30)
            return;
        std::vector<const splice::Method*> quick = m_form->tickedMethods();
        std::erase_if(quick, [](const splice::Method* method) { return method->family != "Tables"; });
        if (quick.size() == m_form->tickedMethods().size())
            m_lab->crossValidate(quick);
    });
}

QWidget* SpliceLab::makeControls() {
    QToolButton* run = makeButton("Cross-validate", ButtonStyle::Primary);
    run->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    run->setEnabled(false);
    m_lab->listen(run, Lab::Event::Sites, [this, run] { run->setEnabled(m_lab->sites() != nullptr); });
    connect(run, &QToolButton::clicked, this, &SpliceLab::crossValidate);

    auto* controls = new QWidget;
    controls->setFixedWidth(em(22));
    QVBoxLayout* column = makeColumn(controls, 1, 0.7);
    column->addWidget(makeLabel("Splice lab", TextStyle::Title));
    column->addWidget(makeScroller(m_form), 1);
    column->addWidget(run);
    return controls;
}

void SpliceLab::chooseGenes(GeneSetId set, splice::SpliceKind kind) {
    m_form->chooseGenes(set, kind);
}

void SpliceLab::chooseFiles(splice::Files trueFiles, splice::Files falseFiles) {
    m_form->chooseFiles(std::move(trueFiles), std::move(falseFiles));
}

void SpliceLab::tickMethods(const QStringList& names) {
    m_form->tickMethods(names);
}

void SpliceLab::crossValidate() {
    if (m_form->tickedMethods().empty())
        return warner(m_lab->document())("Tick the methods to compare first.");
    m_lab->crossValidate(m_form->tickedMethods());
    showPage("Compare");
}

void SpliceLab::showPage(const QString& title) {
    for (int index = 0; index < m_pages->count(); ++index)
        if (m_pages->tabText(index) == title)
            m_pages->setCurrentIndex(index);
}

std::vector<std::shared_ptr<const splice::HeldOut>> SpliceLab::results() const {
    std::vector<std::shared_ptr<const splice::HeldOut>> all;
    std::ranges::transform(m_lab->results(), std::back_inserter(all), &LabResult::heldOut);
    return all;
}

void SpliceLab::onResults(QObject* context, std::function<void()> listener) {
    m_lab->listen(context, Lab::Event::Results, std::move(listener));
}

QWidget* makeSpliceLab(const WorkspaceContext& context) {
    return new SpliceLab(context);
}

} // namespace gw::ui
