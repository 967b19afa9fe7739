#include "core/workflows/import.h"
#include "tests/support/paths.h"
#include "tests/support/sample.h"
#include "tests/support/scratch.h"

#include <QCoreApplication>
#include <QProcess>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <thread>

using namespace gw;
using namespace gw::test;
namespace fs = std::filesystem;

namespace {

/// Step 0 makes the project, step 1 the curated set; then every fourth step imports and the others edit.
bool importsAt(std::size_t step) {
    return step % 4 == 0;
}

void takeStep(std::shared_ptr<Project>& project, const fs::path& path, std::size_t step) {
    const std::vector files{dialectPath("base/genome.fa"), dialectPath("base/genes.gff3"),
                            sourcePath("tests/data/evidence/reads.bam")};
    if (step == 0)
        return void(importFiles(path, files));
    if (!project)
        project = Project::open(path);
    if (step == 1)
        return void(project->addGeneSet("Curated", GeneSetRole::Curated, {}, sampleGenes()));
    if (importsAt(step))
        return void(importFiles(*project, files));
    Edit edit{std::to_string(step), project->geneSets()[1].id};
    for (const StoredGene& stored : project->genes(edit.set)) {
        edit.changes.push_back({stored.key, stored.gene, stored.gene});
        edit.changes.back().after->name = edit.description;
    }
    project->apply(edit);
}

/// How many steps the project holds; nothing if it holds part of one.
std::optional<std::size_t> stepsIn(const fs::path& path) {
    if (!fs::exists(path))
        return 0;
    const auto project = Project::open(path);
    project->verify();
    const std::vector<GeneSetInfo> sets = project->geneSets();
    const History history = project->history();
    bool whole = project->tracks().size() == sets.size() - (sets.size() > 1);
    for (const GeneSetInfo& set : sets) {
        const std::vector<StoredGene> genes = project->genes(set.id);
        whole &= genes.size() == 4;
        for (const StoredGene& stored : genes)
            whole &= set.role != GeneSetRole::Curated || history.done == 0 ||
                     stored.gene.name == history.descriptions.back();
    }
    return whole ? std::optional(sets.size() + history.done) : std::nullopt;
}

/// Writes a byte when it is ready, and another for each step that the project has confirmed.
[[noreturn]] void workUntilKilled(const fs::path& path, std::size_t step) {
    sampleGenes();
    for (std::shared_ptr<Project> project; ::write(STDOUT_FILENO, ".", 1) == 1; ++step)
        takeStep(project, path, step);
    std::_Exit(1);
}

/// Permissions do not bind root, so this runs in a process that gives root up.
int viewWithoutPermission(const fs::path& path) {
    constexpr uid_t nobody = 65534;
    if (::getuid() == 0 && ::setuid(nobody) != 0)
        return 2;
    const auto project = Project::open(path);
    const std::string refusal = refusalOf([&] { project->setSetting("a", "b"); });
    const bool viewed =
        project->genes(project->geneSets()[0].id).size() == 4 && project->genome()->letters({0, {0, 2}}) == "AC";
    std::_Exit(project->readOnly() && viewed && refusal.find("read-only") != std::string::npos ? 0 : 1);
}

/// Writes fail beyond this size, as on a full disk.
class SizeLimit {
public:
    explicit SizeLimit(rlim_t bytes) {
        std::signal(SIGXFSZ, SIG_IGN);
        ::getrlimit(RLIMIT_FSIZE, &m_old);
        const rlimit limit{bytes, m_old.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~SizeLimit() { ::setrlimit(RLIMIT_FSIZE, &m_old); }

private:
    rlimit m_old{};
};

std::string projectBytes(std::size_t steps) {
    const Scratch scratch;
    std::shared_ptr<Project> project;
    for (std::size_t step = 0; step < steps; ++step)
        takeStep(project, scratch / "p.gwp", step);
    project.reset();
    return contentsOf(scratch / "p.gwp");
}

} // namespace

class SurvivalTest : public QObject {
    Q_OBJECT
private slots:
    void killsLoseNothingConfirmed() {
        std::mt19937 random(6);
        const Scratch scratch;
        const fs::path path = scratch / "p.gwp";
        std::size_t steps = 0, confirmedInAll = 0;
        for (int kill = 0; kill < 200; ++kill) {
            if (kill % 8 == 0) {
                fs::remove(path);
                steps = 0;
            }
            QProcess worker;
            worker.start(QCoreApplication::applicationFilePath(), {"--work", path.c_str(), QString::number(steps)});
            for (const qint64 awaited = 1 + random() % 4; worker.bytesAvailable() < awaited;)
                QVERIFY2(worker.waitForReadyRead(), worker.readAllStandardError());
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 6000));
            worker.kill();
            QVERIFY(worker.waitForFinished());
            const std::size_t confirmed = worker.readAll().size() - 1;
            const auto found = stepsIn(path);
            QVERIFY2(found == steps + confirmed || found == steps + confirmed + 1,
                     qPrintable(QString("kill %1").arg(kill)));
            steps = *found;
            confirmedInAll += confirmed;
        }
        QVERIFY(confirmedInAll > 200);
    }

    void aFullDiskLosesNothingConfirmed() {
        const std::string start = projectBytes(2);
        for (const std::size_t room : {start.size() / 4, start.size(), start.size() + 20'000, start.size() + 90'000}) {
            const Scratch scratch;
            const fs::path path = scratch.write("p.gwp", start);
            std::size_t steps = 2;
            std::string refusal;
            {
                const SizeLimit limit(room);
                std::shared_ptr<Project> project;
                refusal = refusalOf([&] {
                    for (; steps < 2000; ++steps)
                        takeStep(project, path, steps);
                });
            }
            VERIFY_CONTAINS(refusal, "disk is full");
            QCOMPARE(stepsIn(path), steps);
        }
    }

    void aFailedFirstImportLeavesNoFile() {
        const Scratch scratch;
        std::string refusal;
        {
            const SizeLimit limit(20'000);
            refusal = refusalOf([&] { importFiles(scratch / "p.gwp", {dialectPath("base/genome.fa")}); });
        }
        VERIFY_CONTAINS(refusal, "disk is full");
        QVERIFY(scratch.fileNames().empty());
    }

    void aReadOnlyProjectOpensForViewing() {
        constexpr std::size_t journalModeOffset = 18;
        for (const char* mode : {"\1\1", "\2\2"}) { // As closed, and as left by a crash.
            const Scratch scratch;
            const std::string bytes = projectBytes(3).replace(journalModeOffset, 2, mode);
            const fs::path path = scratch.write("p.gwp", bytes);
            fs::permissions(path, fs::perms(0444));
            fs::permissions(path.parent_path(), fs::perms(0555));
            const int status = QProcess::execute(QCoreApplication::applicationFilePath(), {"--view", path.c_str()});
            fs::permissions(path.parent_path(), fs::perms::owner_all);
            QCOMPARE(status, 0);
            QVERIFY(contentsOf(path) == bytes);
        }
    }

    void damagedAndNewerProjectsAreRefusedUntouched() {
        constexpr std::size_t versionOffset = 63, applicationOffset = 68;
        const std::string sound = projectBytes(3);
        const auto patched = [&](std::size_t at, std::string_view with) {
            return std::string(sound).replace(at, with.size(), with);
        };
        for (const auto& [bytes, cause] : std::initializer_list<std::pair<std::string, const char*>>{
                 {patched(versionOffset, "\2"), "install a newer one"},
                 {patched(applicationOffset, "X"), "not a Genewright project"},
                 {patched(0, "garbage"), "not a Genewright project"},
                 {"", "not a Genewright project"},
                 {sound.substr(0, sound.size() / 2), "damaged"},
                 {patched(sound.find("gA.t1.e3"), "h"), "damaged"},
                 {patched(2 * 8192, std::string(8192, '\7')), "damaged"}}) {
            const Scratch scratch;
            const fs::path path = scratch.write("p.gwp", bytes);
            VERIFY_REFUSED(importFiles(path, {dialectPath("base/genes.gff3")}), cause);
            QVERIFY(contentsOf(path) == bytes);
            QCOMPARE(scratch.fileNames(), std::vector<std::string>{"p.gwp"});
        }
    }
};

int main(int argc, char** argv) {
    if (argc == 4 && argv[1] == std::string_view("--work"))
        workUntilKilled(argv[2], std::stoul(argv[3]));
    if (argc == 3 && argv[1] == std::string_view("--view"))
        return viewWithoutPermission(argv[2]);
    const QCoreApplication application(argc, argv);
    SurvivalTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "survival_test.moc"
