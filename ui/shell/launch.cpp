#include "ui/shell/launch.h"

#include "core/base/error.h"
#include "core/base/version.h"
#include "ui/document/predictor.h"
#include "ui/plots/picture.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"
#include "ui/theme/text.h"
#include "ui/workspaces/browser/browser_workspace.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QPainter>
#include <QTemporaryDir>

#include <fmt/core.h>

#include <clocale>

namespace gw::ui {
namespace {

constexpr int badInput = 1;
constexpr int badUsage = 2;
constexpr QSize snapshotSize(1600, 900);

struct UsageError : std::runtime_error {
    explicit UsageError(const QString& cause) : std::runtime_error(cause.toStdString()) {}
};

struct Options {
    Paths files;
    bool demo = false;
    bool predict = false;
    QString locus;
    QString workspace;
    std::filesystem::path snapshot;
};

void declare(QCommandLineParser& parser) {
    parser.setApplicationDescription("Genewright: inspect, predict and correct the genes of a genome");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("files", "A project, or a genome with any genes and evidence", "[PROJECT | FILE...]");
    parser.addOptions({{"demo", "Open the demo"},
                       {"locus", "Start at this place or gene", "LOCUS"},
                       {"workspace", "Start in this workspace: " + MainWindow::workspaceNames().join(", "), "NAME"},
                       {"predict", "Predict the genes at once"},
                       {"snapshot", "Write a picture of the window and exit; needs no display", "OUT.png|svg|pdf"}});
}

Options readOptions(const QCommandLineParser& parser) {
    Options options{.demo = parser.isSet("demo"),
                    .predict = parser.isSet("predict"),
                    .locus = parser.value("locus"),
                    .workspace = parser.isSet("workspace") ? parser.value("workspace").toLower() : "browser"};
    for (const QString& file : parser.positionalArguments())
        options.files.push_back(toPath(file));
    if (options.demo && !options.files.empty())
        throw UsageError("give either --demo or files, not both");
    if (!options.demo && options.files.empty() && (options.predict || !options.locus.isEmpty()))
        throw UsageError("--locus and --predict need a project, files or --demo");
    if (!MainWindow::workspaceNames().contains(options.workspace))
        throw UsageError("--workspace must be one of: " + MainWindow::workspaceNames().join(", "));
    if (parser.isSet("snapshot")) {
        options.snapshot = toPath(parser.value("snapshot"));
        try {
            checkPictureName(options.snapshot);
        } catch (const InputError& error) {
            throw UsageError(qs(error.what()));
        }
    }
    return options;
}

void openRequested(MainWindow& window, const Options& options) {
    if (options.demo)
        window.openDemo();
    else
        window.open(options.files);
}

int runWindow(const Options& options) {
    MainWindow window;
    window.afterOpening([&] {
        window.showWorkspace(options.workspace);
        if (options.predict)
            window.document()->predictor().predict({});
        if (!options.locus.isEmpty())
            window.browser()->goTo(options.locus);
    });
    window.show();
    openRequested(window, options);
    return QApplication::exec();
}

void writeSnapshot(const Options& options) {
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        throw InputError("cannot make a folder for temporary files: " + scratch.errorString().toStdString());
    QString failure;
    MainWindow window(toPath(scratch.path()));
    QObject::connect(&window.jobs(), &Jobs::failed, [&](const QString&, const QString& cause) { failure = cause; });
    const auto settle = [&] {
        // A change of layout can ask for more data, and new data can change the layout.
        do {
            window.jobs().waitUntilIdle();
            QApplication::processEvents();
        } while (!window.jobs().idle());
        if (!failure.isEmpty())
            throw InputError(failure.toStdString());
    };
    window.afterOpening([&] {
        window.document()->forgetState();
        QObject::connect(window.document(), &Document::warned,
                         [](const QString& text) { fmt::print(stderr, "warning: {}\n", text.toStdString()); });
    });
    window.resize(snapshotSize);
    window.show();
    openRequested(window, options);
    settle();
    if (options.predict) {
        window.document()->predictor().predict({});
        settle();
    }
    if (!options.locus.isEmpty())
        window.browser()->goTo(options.locus);
    window.showWorkspace(options.workspace);
    settle();
    writePicture(options.snapshot, window.size(), window.devicePixelRatio(), [&](QPaintDevice& device) {
        QPainter painter(&device);
        window.render(&painter);
    });
}

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

void goOffscreen() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt warns about the desktop that is missing, which is no news here.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
        if (type == QtCriticalMsg || type == QtFatalMsg)
            fmt::print(stderr, "error: {}\n", text.toStdString());
    });
}

int run(int argc, char** argv) {
    QStringList arguments;
    for (const char* argument : std::span(argv, argc))
        arguments << QString::fromLocal8Bit(argument);
    QCommandLineParser parser;
    declare(parser);
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText());
    QCoreApplication::setApplicationName("genewright-gui");
    QCoreApplication::setApplicationVersion(qs(programVersion()));
    if (parser.isSet("help") || parser.isSet("help-all") || parser.isSet("version")) {
        const QCoreApplication application(argc, argv);
        parser.process(application); // Prints, and exits.
    }

    const Options options = readOptions(parser);
    if (!options.snapshot.empty())
        goOffscreen();
    else if (!hasDisplay())
        throw InputError("there is no display; --snapshot OUT.png draws the window without one");
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C"); // Qt has just adopted the user's, in which libraries would misread "0.5".
    QApplication::setDesktopFileName("genewright");
    applyAppearance(savedAppearance());
    if (options.snapshot.empty())
        return runWindow(options);
    writeSnapshot(options);
    return 0;
}

} // namespace

int launch(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const UsageError& error) {
        fmt::print(stderr, "error: {}\nRun with --help to see the usage.\n", error.what());
        return badUsage;
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", error.what());
        return badInput;
    }
}

} // namespace gw::ui
