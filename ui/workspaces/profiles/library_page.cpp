#include "core/profile/hmmer_file.h"
#include "ui/document/adding.h"
#include "ui/document/domains.h"
#include "ui/document/output.h"
#include "ui/panels/panel.h"
#include "ui/panels/row_view.h"
#include "ui/theme/confirm.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/browser_workspace.h"
#include "ui/workspaces/profiles/build_form.h"
#include "ui/workspaces/profiles/forms.h"
#include "ui/workspaces/profiles/hit_list.h"
#include "ui/workspaces/profiles/pages.h"
#include "ui/workspaces/profiles/profile_logo.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>

namespace gw::ui {
namespace {

using profile::DomainIndex;
using profile::Profile;

class LibraryPage final : public Panel {
public:
    explicit LibraryPage(const WorkspaceContext& context)
        : Panel(context.browser.context(), Change::Contents | Change::Edit | Change::WorkingSet | Change::Threshold),
          m_logo(new ProfileLogo(context.document)), m_hits(new HitList(context)) {
        auto* views = new QVBoxLayout;
        for (QWidget* view : std::initializer_list<QWidget*>{m_logo, m_hits})
            view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        views->addWidget(m_logo, 5);
        views->addWidget(m_hits, 4);
        layOutPage(this, makeControls(), views);
    }

private:
    QWidget* makeControls() {
        m_filter = new QLineEdit;
        m_filter->setAccessibleName("Filter the profiles");
        m_filter->setPlaceholderText("Filter by name or description");
        m_list = new RowView(
            "Profiles", {{"Profile", 9}, {"Nodes", 4.5, Qt::AlignRight}, {"From"}},
            [this](int row, int column) { return cellOf(m_listed[row], column); },
            [this](int row) { choose(m_listed[row]); });
        m_list->setMinimumHeight(em(8));
        m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_list->setPlaceholder("Reading the profiles…");
        m_problems = makeParagraph({}, TextStyle::Small, Tone::Bad);
        m_problems->hide();
        QToolButton* add = makeButton("Add profiles…");
        add->setToolTip("A HMMER3 file: one profile, or a library such as Pfam");
        add->setEnabled(document().writable());
        QToolButton* more = makeMenuButton("More", [this](QMenu& menu) { fillMenu(menu); });
        more->setAccessibleName("More for profiles");
        connect(add, &QToolButton::clicked, this, [this] { addFile(); });
        connect(m_filter, &QLineEdit::textChanged, this, [this] { filter(); });

        auto* controls = new QWidget;
        QVBoxLayout* column = makeColumn(controls, 1, 0.6);
        column->addLayout(makeRow({makeLabel("Profiles", TextStyle::Title), nullptr, add, more}));
        column->addWidget(m_filter);
        column->addWidget(m_list, 1);
        column->addWidget(m_problems);
        column->addWidget(makeBuildForm(document()));
        return controls;
    }

    void refresh() override {
        const std::shared_ptr<DomainIndex> index = Domains::of(document()).index();
        m_catalogueRequest = document().jobs().request(
            [index](const Progress& progress) { return index->catalogue(progress); },
            [this, index](auto catalogue) { presentProfiles(index->libraries(), catalogue); });
        m_hitRequest = document().jobs().request(
            [index, project = document().project(), set = document().workingSet()](const Progress& progress) {
                return set ? domainsOfSet(*project, *index, *set, {}, DomainIndex::Effort::Quick, progress)
                           : profile::SetDomains();
            },
            [this](profile::SetDomains found) { m_hits->present(std::move(found)); });
    }

    void presentProfiles(const std::vector<profile::Library>& libraries,
                         std::shared_ptr<const DomainIndex::Catalogue> catalogue) {
        if (catalogue == m_catalogue)
            return;
        const bool added = m_catalogue && libraries.size() > m_libraries.size();
        m_list->setRowCount(0);
        m_libraries = libraries;
        m_catalogue = std::move(catalogue);
        const std::vector<std::size_t>& owners = m_catalogue->libraryOf;
        choose(added ? std::ranges::find(owners, libraries.size() - 1) - owners.begin() : 0);
        QStringList problems;
        for (const std::string& problem : m_catalogue->problems)
            problems << qs(problem);
        problems.removeAll({});
        m_problems->setText(problems.join('\n'));
        m_problems->setVisible(!problems.isEmpty());
        m_list->setPlaceholder(owners.empty() ? "Add a HMMER3 file, such as Pfam-A.hmm, or build a profile below."
                                              : "None matches.");
        filter();
    }

    void filter() {
        m_list->setRowCount(0);
        m_listed.clear();
        for (std::size_t at = 0; m_catalogue && at < m_catalogue->profiles.size(); ++at) {
            const profile::Family& family = m_catalogue->profiles[at].family;
            if (qs(family.name + ' ' + family.accession + ' ' + family.description)
                    .contains(m_filter->text().trimmed(), Qt::CaseInsensitive))
                m_listed.push_back(at);
        }
        m_list->setRowCount(m_listed.size());
        const auto chosen = std::ranges::find(m_listed, m_chosenIndex);
        m_list->showChosen(chosen == m_listed.end() ? -1 : chosen - m_listed.begin());
    }

    void choose(std::size_t index) {
        m_chosenIndex = index;
        m_chosen = index < m_catalogue->profiles.size()
                       ? std::shared_ptr<const Profile>(m_catalogue, &m_catalogue->profiles[index])
                       : nullptr;
        m_logo->present(m_chosen);
    }

    Cell cellOf(std::size_t index, int column) const {
        const Profile& one = m_catalogue->profiles[index];
        if (column == 0)
            return {qs(one.family.name), Tone::Normal, dotted({qs(one.family.name), qs(one.family.description)})};
        return {column == 1 ? countText(std::ssize(one.nodes) - 1)
                            : qs(m_libraries[m_catalogue->libraryOf[index]].name),
                Tone::Muted};
    }

    void fillMenu(QMenu& menu) {
        if (m_chosen)
            menu.addAction(plainEntry("Save " + qs(m_chosen->family.name) + " as…"), this, [this, chosen = m_chosen] {
                saveText(document(), this, {"Save the profile", qs(chosen->family.name), {"HMMER3 profile (*.hmm)"}},
                         profileText(*chosen));
            });
        menu.addSeparator();
        for (const profile::Library& library : m_libraries)
            menu.addAction(plainEntry("Remove " + qs(library.name)), this, [this, library] { remove(library); })
                ->setEnabled(document().writable());
        if (std::ranges::count(m_libraries, profile::bundledLibrary()) == 0)
            menu.addAction("Add the bundled profiles", this,
                           [this] {
                               document().modify("Add the bundled profiles", [](Project& project, const Progress&) {
                                   profile::addBundledLibrary(project);
                               });
                           })
                ->setEnabled(document().writable());
    }

    void addFile() {
        const QString name =
            QFileDialog::getOpenFileName(this, "Add profiles", {}, "HMMER3 profiles (*.hmm *.hmm.gz);;All files (*)");
        if (!name.isEmpty())
            addModelFile(document(), toPath(name), ModelFile::Profiles);
    }

    void remove(const profile::Library& library) {
        const bool onlyCopy = library.path.empty() && library != profile::bundledLibrary();
        if (onlyCopy &&
            !confirmRemoval(this, "Remove profiles",
                            QString("Remove “%1” from the project? This cannot be undone.").arg(qs(library.name))))
            return;
        document().modify("Remove " + qs(library.name), [id = library.id](Project& project, const Progress&) {
            profile::removeLibrary(project, id);
        });
    }

    ProfileLogo* m_logo;
    HitList* m_hits;
    QLineEdit* m_filter = nullptr;
    RowView* m_list = nullptr;
    QLabel* m_problems = nullptr;
    std::vector<profile::Library> m_libraries;
    std::shared_ptr<const DomainIndex::Catalogue> m_catalogue;
    std::vector<std::size_t> m_listed; ///< The profiles that pass the filter.
    std::size_t m_chosenIndex = 0;
    std::shared_ptr<const Profile> m_chosen;
    Request m_catalogueRequest;
    Request m_hitRequest;
};

} // namespace

QWidget* makeLibraryPage(const WorkspaceContext& context) {
    return new LibraryPage(context);
}

} // namespace gw::ui
