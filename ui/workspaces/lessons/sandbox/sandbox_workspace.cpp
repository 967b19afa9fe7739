#include "ui/workspaces/lessons/sandbox/sandbox_workspace.h"

#include "core/base/error.h"
#include "core/workflows/rivals.h"
#include "core/workflows/site_base.h"
#include "ui/document/output.h"
#include "ui/document/predictor.h"
#include "ui/panels/row_view.h"
#include "ui/plots/picture.h"
#include "ui/theme/fields.h"
#include "ui/theme/frames.h"
#include "ui/theme/text.h"
#include "ui/workspaces/lessons/gene_rows.h"
#include "ui/workspaces/lessons/sandbox/base_strip.h"
#include "ui/workspaces/lessons/sandbox/mutant_text.h"
#include "ui/workspaces/lessons/sandbox/product_view.h"
#include "ui/workspaces/lessons/teaching.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace gw::ui {
namespace {

const QString howTo = "Type a variant, click a square of the heat map, or click a base and press A, C, G, T or Delete. "
                      "The project's genome is never changed.";

} // namespace

SandboxWorkspace::SandboxWorkspace(Document& document)
    : m_document(document), m_name(new QLineEdit), m_isoforms(new QComboBox), m_variant(new QLineEdit),
      m_message(makeParagraph()), m_body(new QWidget), m_rows(new GeneRows("The gene, with and without the change")),
      m_strip(new BaseStrip), m_heatTitle(makeLabel({}, TextStyle::Heading)),
      m_product(new ProductView(std::bind_front(&SandboxWorkspace::setSplicing, this))) {
    m_message->setObjectName("sandbox-message");
    m_message->setContentsMargins(em(0.9), em(0.5), em(0.9), 0);
    auto* lower = new QHBoxLayout;
    lower->addWidget(makeSites(), 1);
    lower->addWidget(m_product, 1);
    QVBoxLayout* body = makeColumn(m_body, 0.6, 0.6);
    body->addWidget(m_rows);
    body->addWidget(makeBases());
    body->addLayout(lower, 1);
    QVBoxLayout* column = makeColumn(this, 0, 0);
    column->addWidget(makeToolbar());
    column->addWidget(m_message);
    column->addWidget(m_body, 1);
    column->addStretch();
    m_body->hide();

    m_rows->onClick = [this](Position cut) { m_strip->moveTo(cut, cut); };
    m_strip->onMove = [this] { m_rows->highlight(m_strip->shown()); };
    m_strip->onEdit = [this](Variant change) {
        std::vector<Variant> variants = m_sandbox->edited(m_variants, std::move(change));
        m_variant->setText(qs(m_sandbox->format(variants)));
        mutate(std::move(variants), false);
    };
    document.listen(this, Change::Model | Change::Contents, [this] {
        if (isVisible())
            followBrowser();
    });
}

QWidget* SandboxWorkspace::makeToolbar() {
    m_name->setAccessibleName("Gene to mutate");
    m_name->setFixedWidth(em(9));
    m_isoforms->setAccessibleName("Transcript");
    m_isoforms->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_variant->setAccessibleName("Variant");
    m_variant->setPlaceholderText("Such as c.92+1G>A, c.20del or c.27_28insG; several with semicolons");
    QToolButton* clear = makeButton("Undo all");
    connect(clear, &QToolButton::clicked, this, [this] { setVariant({}); });
    connect(m_variant, &QLineEdit::textEdited, this, [this] { readVariant(true); });
    connect(m_variant, &QLineEdit::editingFinished, this, [this] { readVariant(false); });
    connect(m_isoforms, &QComboBox::activated, this, [this](int index) { open(Gene(*m_gene), index); });
    connect(m_name, &QLineEdit::returnPressed, this, [this] {
        m_document.attempt([this] {
            const NamedGene found = requireGene(*m_document.project(), m_name->text().trimmed().toStdString());
            open(found.stored.gene, found.isoform);
        });
    });
    return makeToolbarOf(
        makeRow({makeCaption("Gene"), m_name, m_isoforms, makeCaption("  Variant"), m_variant, clear}));
}

QWidget* SandboxWorkspace::makeBases() {
    const auto letterMenu = [this](const QString& text, void (BaseStrip::*act)(char)) {
        const auto fill = [=, this](QMenu& menu) {
            for (const char letter : std::string_view("ACGT"))
                menu.addAction(QString(letter), this, [=, this] { (m_strip->*act)(letter); });
        };
        return makeMenuButton(text, fill, ButtonStyle::Link);
    };
    QToolButton* erase = makeButton("Delete", ButtonStyle::Link);
    QToolButton* save = makeButton("Export…", ButtonStyle::Link);
    connect(erase, &QToolButton::clicked, this, [this] { m_strip->erase(); });
    connect(save, &QToolButton::clicked, this, [this] {
        exportFigure(this, "Substitutions", std::bind_front(&BaseStrip::save, m_strip), warner(m_document));
    });
    m_heatTitle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* row = makeRow({m_heatTitle, letterMenu("Substitute", &BaseStrip::substitute),
                                letterMenu("Insert", &BaseStrip::insert), erase, save});
    row->setStretch(0, 1);
    const auto [card, column] = makeCard();
    column->addLayout(row);
    column->addWidget(m_strip);
    return card;
}

QWidget* SandboxWorkspace::makeSites() {
    m_sites = new RowView(
        "Sites",
        {{"Site", 0, Qt::AlignLeft, "Named for the exon's base beside it. Grey sites are not in the annotation."},
         {"Bits", 6.8, Qt::AlignRight, "What the site adds to a gene's log-odds against intergenic sequence"},
         {"Posterior", 6.4, Qt::AlignRight, "The probability that a gene uses it"},
         {"In the predicted gene", 11.2}},
        [this](int row, int column) { return cellOf(*m_sandbox, m_mutant->sites[row], column); },
        [this](int row) { focus(m_mutant->sites[row].site); });
    m_sites->setFont(ui::font(TextStyle::Small));
    const auto [card, column] = makeCard(0.4);
    card->setMinimumWidth(em(36));
    card->setMaximumWidth(em(42));
    column->addWidget(m_sites);
    return card;
}

void SandboxWorkspace::showEvent(QShowEvent*) {
    followBrowser();
}

void SandboxWorkspace::followBrowser() {
    m_document.attempt([this] {
        const Selection& selection = m_document.selection();
        if (std::exchange(m_followed, selection) != selection && selection.stored) {
            if (m_gene != selection.gene() || m_isoform != selection.isoform)
                open(selection.gene(), selection.isoform);
            if (selection.edge)
                focus(*selection.edge);
        } else if (const std::optional<GeneSetId> set = m_document.workingSet(); !m_gene && set) {
            if (const std::vector<GeneSummary> genes = m_document.project()->summaries(*set); !genes.empty())
                open(m_document.project()->gene(genes.front().key).value().gene, 0);
        }
        if (!m_gene)
            complain("The sandbox shows what a mutation would do to a gene. Predict or import some genes first.",
                     Tone::Muted);
        else if (m_model != m_document.predictor().model())
            score();
    });
}

void SandboxWorkspace::open(const Gene& gene, std::size_t isoform) {
    m_gene = gene;
    m_isoform = isoform;
    m_focus.reset();
    m_focusIsSet = false;
    m_splicing = "predicted";
    m_variant->clear();
    m_name->setText(qs(gene.label()));
    m_isoforms->clear();
    for (const Transcript& transcript : gene.transcripts)
        m_isoforms->addItem(qs(transcript.id));
    m_isoforms->setCurrentIndex(static_cast<int>(isoform));
    score();
}

void SandboxWorkspace::score() {
    m_scoring = {};
    m_mutating = {};
    m_saturating = {};
    m_sites->setRowCount(0);
    m_strip->present({}, {});
    m_strip->setSaturation({});
    m_product->present({});
    m_mutant.reset();
    m_sandbox.reset();
    m_model = m_document.predictor().model();
    complain(m_model || m_document.predictor().loading() ? "Scoring the gene…" : "Choose a model in the browser first.",
             Tone::Muted);
    if (m_model)
        m_scoring = m_document.jobs().requestHeavy(
            [genome = m_document.project()->genome(), model = m_model, gene = *m_gene,
             isoform = m_isoform](const Progress& progress) {
                return std::make_shared<const Sandbox>(genome, model, gene, isoform, progress);
            },
            [this](std::shared_ptr<const Sandbox> sandbox) {
                m_sandbox = std::move(sandbox);
                m_body->show();
                mutate({}, true);
                readVariant(false);
            });
}

void SandboxWorkspace::setVariant(const QString& text) {
    m_variant->setText(text);
    readVariant(false);
}

void SandboxWorkspace::setSplicing(const std::string& splicing) {
    m_splicing = splicing;
    presentProduct();
}

void SandboxWorkspace::focusSite(SiteKind kind, std::string_view position) {
    if (m_gene)
        focus(CodingAxis(*m_gene, m_isoform).site(kind, position));
}

void SandboxWorkspace::readVariant(bool typing) {
    if (!m_sandbox)
        return;
    try {
        std::vector<Variant> variants = m_sandbox->parse(m_variant->text().toStdString());
        if (variants != m_variants)
            mutate(std::move(variants), true);
        else if (m_message->property("fault").toBool())
            mutate(std::move(variants), false);
    } catch (const InputError& error) {
        // What is on show must not pass for the result of what is in the box.
        if (!m_variants.empty())
            mutate({}, false);
        complain(qs(error.what()), typing ? Tone::Doubtful : Tone::Bad);
    }
}

void SandboxWorkspace::complain(const QString& text, Tone tone) {
    m_message->setText(text);
    m_message->setProperty("fault", tone != Tone::Muted);
    setTone(m_message, tone);
    setStyleProperty(m_variant, "invalid", tone == Tone::Bad);
}

void SandboxWorkspace::mutate(std::vector<Variant> variants, bool followsChange) {
    m_variants = std::move(variants);
    m_strip->present(m_sandbox, m_variants);
    m_saturating = {};
    complain(howTo, Tone::Muted);
    m_mutating = m_document.jobs().request(
        [sandbox = m_sandbox, variants = m_variants](const Progress&) { return sandbox->mutate(variants); },
        [this, followsChange](Mutant mutant) {
            const bool isFirst = !m_mutant;
            m_sites->setRowCount(0);
            m_mutant = std::move(mutant);
            m_sites->setRowCount(m_mutant->sites.size());
            const SiteChange* affected = m_mutant->mostAffected();
            const bool keepsFocus = std::exchange(m_focusIsSet, false) && isFirst;
            if (affected && !keepsFocus && (followsChange || !focused()))
                m_focus = affected->site;
            for (const SiteChange& change : m_mutant->sites)
                if (!focused() && change.annotated && change.site.kind == SiteKind::Donor)
                    m_focus = change.site;
            if (!focused() && !m_mutant->sites.empty())
                m_focus = m_mutant->sites.front().site;
            if (followsChange && !m_variants.empty() && !keepsFocus)
                m_strip->moveTo(m_variants.front().range.start, m_variants.front().range.start);
            else if (isFirst)
                focus(m_focus.value_or(SiteLocation{.cut = m_gene->span.start}));
            presentSite();
        },
        [this](const QString& cause) {
            if (!m_variants.empty())
                mutate({}, false);
            complain(cause, Tone::Bad);
        });
}

const SiteChange* SandboxWorkspace::focused() const {
    return m_mutant && m_focus ? m_mutant->find(*m_focus) : nullptr;
}

void SandboxWorkspace::focus(SiteLocation site) {
    m_focus = site;
    m_focusIsSet = !m_mutant;
    // An acceptor's signal lies upstream of it.
    const Position lead = site.kind != SiteKind::Acceptor ? 0 : site.strand == Strand::Plus ? -13 : 13;
    m_strip->moveTo(siteBase(site).start, site.cut + lead);
    presentSite();
}

void SandboxWorkspace::presentSite() {
    if (!m_mutant)
        return;
    presentProduct();
    const SiteChange* site = focused();
    m_sites->showChosen(site ? site - m_mutant->sites.data() : -1);
    m_heatTitle->setText(site ? "Bits that each substitution would add to the " + nameOf(*m_sandbox, site->site)
                              : "Bases");
    if (!site || (m_strip->saturation() && m_strip->saturation()->site != site->site))
        m_strip->setSaturation({});
    m_saturating = !site
                       ? Request()
                       : m_document.jobs().requestHeavy(
                             [mutant = *m_mutant, change = *site](const Progress&) { return saturate(mutant, change); },
                             [this](Saturation saturation) { m_strip->setSaturation(std::move(saturation)); });
}

void SandboxWorkspace::presentProduct() {
    if (!m_mutant)
        return;
    std::vector<GeneRows::Row> rows = rowsOf(*m_sandbox, *m_mutant);
    m_product->offer(splicingChoices(*m_sandbox, *m_mutant, focused()), m_splicing);
    try {
        m_product->present(express(*m_sandbox, *m_mutant, m_splicing));
        if (const Transcript& chosen = m_product->product()->transcript;
            m_splicing != "predicted" && !chosen.exons.empty())
            rows.push_back({"Your splicing", &Colors::good, {inReference(*m_mutant, chosen)}});
    } catch (const InputError& error) {
        m_product->present({});
        complain(qs(error.what()), Tone::Bad);
    }
    const Interval span = m_sandbox->transcript().span();
    m_rows->present(span.padded(span.length() / 30 + 10).clippedTo(m_sandbox->locus().range), m_gene->strand,
                    std::move(rows));
}

void SandboxWorkspace::addFacts(ViewFacts& facts) const {
    if (!m_mutant)
        return;
    facts["sandbox.gene"] = m_gene->label();
    facts["sandbox.variant"] = m_sandbox->format(m_mutant->genome->variants());
    facts["sandbox.splicing"] = m_splicing;
    if (const SiteChange* site = focused())
        facts["sandbox.site"] = nameOf(*m_sandbox, site->site).toStdString();
    if (const std::optional<Product>& product = m_product->product()) {
        facts["sandbox.effect"] = effectName(product->effect);
        facts["sandbox.growth"] = std::to_string(product->mrnaGrowth);
        facts["sandbox.summary"] = product->summary;
    }
}

QWidget* makeSandboxWorkspace(const WorkspaceContext& context) {
    return new SandboxWorkspace(context.document);
}

} // namespace gw::ui
