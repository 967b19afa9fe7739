#include "ui/workspaces/profiles/build_form.h"

#include "core/workflows/profile/build.h"
#include "core/workflows/profile/libraries.h"
#include "ui/document/output.h"
#include "ui/theme/controls.h"
#include "ui/theme/text.h"
#include "ui/workspaces/profiles/forms.h"

#include <QComboBox>
#include <QLineEdit>
#include <fmt/format.h>

namespace gw::ui {
namespace {

QString numbersOf(const profile::TransitionPrior& prior) {
    return qs(fmt::format("{:.4g}", fmt::join(prior.alphas, ", ")));
}

class BuildForm final : public QWidget {
public:
    explicit BuildForm(Document& document)
        : m_document(document), m_form(new ProfileForm), m_preset(new QComboBox), m_prior(new QLineEdit) {
        m_file =
            m_form->addPath("Alignment", "Stockholm or FASTA", "One alignment, a file of many, or a folder of them");
        m_form->addField("Prior", m_preset, "The Dirichlet priors of the transitions");
        m_form->addField("Its parameters", m_prior, "MM, MI, MD, IM, II, DM, DD; or the path of a prior's file");
        m_form->addBuildFields();
        QToolButton* build = makeButton("Build");
        build->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        build->setEnabled(false);
        QVBoxLayout* column = makeColumn(this, 0, 0.6);
        column->addWidget(makeLabel("Build from an alignment", TextStyle::Heading));
        column->addWidget(m_form);
        column->addWidget(build);

        listPriors();
        document.listen(this, Change::Contents, [this] { listPriors(); });
        connect(m_preset, &QComboBox::activated, this, [this] { showPreset(); });
        connect(m_prior, &QLineEdit::textEdited, this, [this] { m_preset->setCurrentIndex(m_preset->count() - 1); });
        connect(m_file, &QLineEdit::textChanged, this,
                [=, this](const QString& path) { build->setEnabled(!path.isEmpty() && m_document.writable()); });
        connect(build, &QToolButton::clicked, this, [this] { m_document.attempt([this] { start(); }); });
    }

private:
    void listPriors() {
        const QString chosen = m_preset->currentText();
        m_preset->clear();
        for (const profile::NamedPrior& preset : profile::presetPriors)
            m_preset->addItem(qs(preset.title), numbersOf(preset.prior));
        m_document.attempt([this] {
            if (const auto tuning = profile::savedTuning(*m_document.project())) {
                m_preset->addItem("Tuned in this project", numbersOf(tuning->tuned().prior));
                m_preset->addItem("Likeliest in this project", numbersOf(tuning->maximumLikelihood().prior));
            }
        });
        m_preset->addItem("Fitted to the alignment", "ml");
        m_preset->addItem("Your own");
        m_preset->setCurrentIndex(std::max(0, m_preset->findText(chosen)));
        showPreset();
    }

    void showPreset() {
        if (m_preset->currentData().isValid())
            m_prior->setText(m_preset->currentData().toString());
        m_prior->setCursorPosition(0);
    }

    void start() {
        const std::filesystem::path file = toPath(m_file->text());
        const auto report = std::make_shared<Report>();
        const auto build = [=, prior = profile::choosePrior(m_prior->text().trimmed().toStdString()),
                            options = m_form->buildOptions(),
                            name = dotted({pathText(file.filename()), m_preset->currentText()}).toStdString()](
                               Project& project, const Progress& progress) {
            addLibrary(project, name, buildProfiles(file, options, prior, *report, progress).profiles);
        };
        m_document.modify("Build from " + pathText(file.filename()), build,
                          [&document = m_document, report] { warnOf(document, *report); });
    }

    Document& m_document;
    ProfileForm* m_form;
    QComboBox* m_preset;
    QLineEdit* m_prior;
    QLineEdit* m_file = nullptr;
};

} // namespace

QWidget* makeBuildForm(Document& document) {
    return new BuildForm(document);
}

} // namespace gw::ui
