// Times each feature of the real window, from the user's action until all that it started is done and painted.
// features.py runs it, and reads its lines of "FEATURE<tab>SECONDS".
//
// usage: bench-features GENOME GENES MATRICES ALIGNMENTS

#include "tests/ui/driver.h"
#include "ui/document/predictor.h"
#include "ui/theme/text.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QSpinBox>
#include <QTest>

#include <fmt/core.h>

namespace gw::ui {
namespace {

class Stopwatch {
public:
    explicit Stopwatch(Driver& user) : m_user(user) {}

    void operator()(const char* feature, const std::function<void()>& action) const {
        m_user.settle();
        QElapsedTimer clock;
        clock.start();
        action();
        m_user.settle();
        fmt::print("{}\t{:.3f}\n", feature, static_cast<double>(clock.elapsed()) / 1000);
        std::fflush(stdout);
    }

private:
    Driver& m_user;
};

/// Accepts each dialog that the action opens, with the file that it suggests.
void acceptingDialogs(const std::function<void()>& action) {
    QTimer clerk;
    clerk.callOnTimeout([] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
            dialog->accept();
    });
    clerk.start(1);
    action();
}

void timeBrowser(Driver& user, const Paths& files) {
    const Stopwatch time(user);
    const Paths own{user.path("genome.fa"), user.path("genes.gff3")};
    for (const std::size_t index : {0, 1})
        std::filesystem::create_symlink(files[index], own[index]);
    time("import", [&] { user.open(own); });
    user.document().predictor().useModel("general");
    user.settle();
    user.window().closeProject();
    time("open", [&] { user.open({user.path("genome.gwp")}); });
    time("export", [&] { acceptingDialogs([&] { user.press("Ctrl+E"); }); });
    time("predict", [&] { user.press("Ctrl+R"); });
    time("select", [&] { user.press("N"); });
    time("site", [&] { user.press("]"); });
    time("edit", [&] { user.press("A"); });
    time("search", [&] { user.goTo("TATAWAWRGGCC"); });
    for (const char* panel : {"compare", "logos", "threshold", "methods"})
        time(panel, [&] { user.window().browser()->openPanel(panel); });
    time("decoding", [&] { user.turnTo("Decoding"); });
    user.window().browser()->openPanel({});
    user.pick("Gene set", "genes");
}

void timeWorkspaces(Driver& user, const Paths& files) {
    const Stopwatch time(user);
    time("splice cv", [&] { user.turnTo("Splice lab"); });
    time("splice train", [&] { user.clickButton("Keep as a track"); });

    time("motif evaluate", [&] { user.turnTo("Motifs"); });
    user.drop({files[2]});
    user.fillIn("Search the matrices", "MA");
    user.find<QAbstractItemView>("Matrices").selectAll();
    time("motif scan", [&] { QTest::keyClick(&user.find<QLineEdit>("Cutoff"), Qt::Key_Return); });
    user.window().browser()->openPanel({});

    time("profile search", [&] {
        user.turnTo("Profiles");
        user.turnTo("Browser");
        user.window().commands()["domains.search"]->trigger();
    });
    user.turnTo("Profiles");
    user.fillIn("Alignment", pathText(files[3]));
    time("profile build", [&] { user.clickButton("Build"); });

    time("sandbox", [&] { user.turnTo("Sandbox"); });
    time("lessons", [&] { user.turnTo("Lessons"); });
    user.turnTo("Exercises");
    auto& genes = user.find<QAbstractItemView>("Genes to set");
    for (int row = 0; row < 20; ++row)
        genes.model()->setData(genes.model()->index(row, 0), Qt::Checked, Qt::CheckStateRole);
    time("exercise", [&] { user.clickAndName("Write an exercise of 20 genes…", "exercise.gwp"); });

    user.turnTo("Training");
    user.find<QSpinBox>("Steps").setValue(100);
    time("train", [&] { user.clickButton("Train"); });
}

} // namespace
} // namespace gw::ui

int main(int argc, char** argv) try {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    gw::ui::Paths files;
    for (const QString& argument : QApplication::arguments().mid(1))
        files.push_back(gw::ui::toPath(argument));
    if (files.size() != 4)
        throw std::invalid_argument("give a genome, its genes, matrices and alignments");
    gw::ui::Driver user;
    gw::ui::timeBrowser(user, files);
    gw::ui::timeWorkspaces(user, files);
} catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 1;
}
