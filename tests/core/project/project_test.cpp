#include "core/project/project.h"
#include "core/seq/memory_genome.h"
#include "core/workflows/import.h"
#include "tests/support/paths.h"
#include "tests/support/sample.h"
#include "tests/support/scratch.h"

#include <fmt/core.h>

#include <random>
#include <thread>

using namespace gw;
using namespace gw::test;

namespace {

std::shared_ptr<Project> sampleProject(const Scratch& scratch) {
    importFiles(scratch / "p.gwp", {dialectPath("base/genome.fa"), dialectPath("base/genes.gff3")});
    return Project::open(scratch / "p.gwp");
}

std::string labels(const std::vector<GeneSummary>& genes) {
    std::string text;
    for (const GeneSummary& gene : genes)
        text += gene.label + ' ';
    return text;
}

Gene renamed(Gene gene, const std::string& name) {
    gene.name = name;
    return gene;
}

/// The mean of the values that are there, in each of `count` equal bins.
std::vector<double> plainMeans(const std::vector<std::optional<float>>& values, Interval range, Position count) {
    std::vector<double> means;
    for (Position bin = 0; bin < count; ++bin) {
        double sum = 0, known = 0;
        for (Position at = range.start + bin * range.length() / count;
             at < range.start + (bin + 1) * range.length() / count; ++at) {
            sum += values[at].value_or(0);
            known += values[at].has_value();
        }
        means.push_back(known > 0 ? sum / known : 0);
    }
    return means;
}

double largestGap(const std::vector<SignalBin>& bins, const std::vector<double>& means) {
    double gap = bins.size() == means.size() ? 0 : 1e9;
    for (std::size_t index = 0; index < std::min(bins.size(), means.size()); ++index)
        gap = std::max(gap, std::abs(bins[index].mean - means[index]));
    return gap;
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT
private slots:
    void genesComeBackWholeAndByPlace() {
        const Scratch scratch;
        const auto project = sampleProject(scratch);
        const GeneSetInfo set = project->geneSets().at(0);
        QCOMPARE(set.name, "genes");
        QCOMPARE(set.geneCount, 4);
        QVERIFY(std::ranges::equal(project->genes(set.id), sampleGenes(), {}, &StoredGene::gene));
        QCOMPARE(labels(project->summaries(set.id, Locus{0, {1675, 2197}})), "gA gB ");
        QCOMPARE(labels(project->summaries(set.id, Locus{0, {1676, 2196}})), "");
        QCOMPARE(project->findNames("B.T2", 5).at(0).gene.label, "gB");
        QCOMPARE(project->findNames("gb", 5).at(0).name, "gB");
        QVERIFY(project->findNames("%", 5).empty() && project->findNames("g_", 5).empty());
        QVERIFY(project->idTaken(set.id, "gB.t2") && !project->idTaken(set.id, "gb.t2"));
    }

    void predictionsAreReplacedByRegion() {
        const Scratch scratch;
        const auto project = sampleProject(scratch);
        std::vector<Gene> genes = sampleGenes();
        for (std::size_t index = 0; index < genes.size(); ++index) {
            genes[index] = renamed(genes[index], "");
            genes[index].id = fmt::format("g{}", index + 1);
        }
        const GeneSetId set = project->addGeneSet("genes", GeneSetRole::Predicted, {}, genes);
        genes[3].id = "g1";
        project->replaceGenes(set, Locus{1, {0, 2000}}, {&genes[3], 1}, {.model = "fly"});
        QCOMPARE(labels(project->summaries(set)), "g1 g2 g3 ");
        const GeneSetInfo info = project->geneSets().at(1);
        QCOMPARE(info.name + info.provenance.model + std::to_string(info.geneCount), "genes 2fly3");
        QVERIFY(!info.provenance.programVersion.empty());
        project->removeGeneSet(set);
        QVERIFY(project->findNames("g3", 5).empty());
    }

    void historySurvivesReopeningAndForgetsUndoneSteps() {
        const Scratch scratch;
        auto project = sampleProject(scratch);
        const Gene& gene = sampleGenes()[0];
        VERIFY_REFUSED(project->apply({"Adopt", project->geneSets()[0].id, {{0, {}, gene}}}), "only a curated");
        const GeneSetId set = project->addGeneSet("Curated", GeneSetRole::Curated);
        const GeneKey key = project->apply({"Adopt", set, {{0, {}, gene}}}).changes[0].key;
        project->apply({"Rename", set, {{key, gene, renamed(gene, "'; DROP TABLE gene; --")}}});
        project->undo();
        project.reset();
        QCOMPARE(scratch.fileNames(), std::vector<std::string>{"p.gwp"});

        project = Project::open(scratch / "p.gwp");
        QCOMPARE(project->history().done, 1);
        QCOMPARE(project->redo()->description, "Rename");
        QCOMPARE(labels(project->summaries(set)), "'; DROP TABLE gene; -- ");
        QVERIFY(!project->redo());
        project->undo();
        project->apply({"Delete", set, {{key, gene, {}}}});
        QCOMPARE(project->history().descriptions, (std::vector<std::string>{"Adopt", "Delete"}));
        project->undo();
        QCOMPARE(project->gene(key)->gene, gene);
    }

    void aSecondWindowCannotOverwriteTheFirst() {
        const Scratch scratch;
        const auto first = sampleProject(scratch), second = Project::open(scratch / "p.gwp");
        const GeneSetId set = first->addGeneSet("Curated", GeneSetRole::Curated, {}, sampleGenes());
        QVERIFY(!first->changedElsewhere() && second->changedElsewhere() && !second->changedElsewhere());
        const auto [key, owner, gene] = second->genes(set)[0];
        first->apply({"Rename", set, {{key, gene, renamed(gene, "first")}}});
        VERIFY_REFUSED(second->apply({"Two", set, {{0, {}, gene}, {key, gene, renamed(gene, "second")}}}),
                       "another window");
        QCOMPARE(labels(second->summaries(set)), "first gB gC gD ");
    }

    void readersSeeWholeEditsWhileOneThreadWrites() {
        const Scratch scratch;
        const auto project = sampleProject(scratch);
        const Gene gene = sampleGenes()[0];
        const GeneSetId set = project->addGeneSet("Curated", GeneSetRole::Curated);
        std::atomic<int> torn = 0, reads = 0;
        const auto watch = [&](const std::stop_token& stop) {
            for (; !stop.stop_requested() || reads < 10; ++reads)
                torn += project->genes(set).size() % 2 != 0 || project->genome()->letters({0, {0, 4}}) != "ACAG";
        };
        {
            const std::jthread first(watch), second(watch);
            for (int step = 0; step < 30; ++step)
                project->apply({"Two", set, {{0, {}, gene}, {0, {}, gene}}});
        }
        QCOMPARE(torn, 0);
        QCOMPARE(project->geneSets()[1].geneCount, 60);
    }

    void zoomLevelsAgreeWithPlainMeans() {
        constexpr Position length = 1 << 19;
        std::mt19937 random(5);
        std::string letters, graph;
        std::vector<std::optional<float>> signal(length), gc(length), repeats(length);
        for (Position at = 0; at < length; ++at) {
            letters += (at / 3000 % 3 == 0 ? "ggcatn" : "AATCGN")[random() % 6];
            if (std::toupper(letters.back()) != 'N') {
                gc[at] = std::string_view("gcGC").find(letters.back()) != std::string_view::npos;
                repeats[at] = letters.back() >= 'a';
            }
        }
        for (Position at = 0, size = 0; at + 2000 < length; at += size + random() % 3) {
            size = random() % 2000 == 0 ? 1500 : 1 + random() % 4;
            const float value = random() % 100;
            std::fill_n(signal.begin() + at, size, value);
            graph += fmt::format("s {} {} {}\n", at, at + size, value);
        }
        const Scratch scratch;
        const auto project = Project::create(scratch / "p.gwp");
        const TrackId track =
            importFiles(*project, {scratch.write("s.bg", graph), scratch.write("s.fa", ">s\n" + letters)}).tracks.at(0);
        QVERIFY(project->genome()->letters({0, {0, length}}) == letters);

        // Exact where the bins are narrow, or line up with those of a zoom level.
        for (const auto& [range, bins] : std::initializer_list<std::pair<Interval, int>>{{{70'001, 70'101}, 100},
                                                                                         {{60'001, 70'000}, 777},
                                                                                         {{0, length}, 16384},
                                                                                         {{0, length}, 512},
                                                                                         {{65536, length}, 7}}) {
            QVERIFY(largestGap(project->signal(track, {0, range}, bins), plainMeans(signal, range, bins)) < 1e-3);
            QVERIFY(largestGap(project->composition(Composition::Gc, {0, range}, bins), plainMeans(gc, range, bins)) <
                    1e-6);
            QVERIFY(largestGap(project->composition(Composition::Repeats, {0, range}, bins),
                               plainMeans(repeats, range, bins)) < 1e-6);
        }
        const SignalBin all = project->signal(track, {0, {0, length}}, 1).at(0);
        QCOMPARE(all.maximum, 99);
        QCOMPARE(all.covered, 1 - std::ranges::count(signal, std::optional<float>()) / float(length));
        QCOMPARE(project->signal(track, {0, {5, 8}}, 100).size(), 3);
    }

    void featuresAreFoundAcrossTiles() {
        std::string bed = "chr1 0 3509 long\n";
        for (int at = 1; at < 3000; ++at)
            bed += fmt::format("chr1 {} {} f\n", at, at + 2);
        const Scratch scratch;
        const auto project = sampleProject(scratch);
        const TrackId track = importFiles(*project, {scratch.write("f.bed", bed)}).tracks.at(0);
        QCOMPARE(project->features(track, {0, {1000, 2000}}, 5000)->size(), 1002);
        QCOMPARE(project->features(track, {0, {3200, 3300}}, 5000)->at(0).name, "long");
        QVERIFY(!project->features(track, {0, {1000, 2000}}, 1001));
        project->removeTrack(track);
        QVERIFY(project->tracks().empty());
    }

    void aCopyAndAMovedProjectAreWhole() {
        const Scratch scratch;
        const auto project = sampleProject(scratch);
        project->setSetting("view", std::string("a\0b", 3));
        project->saveCopy(scratch / "copy?#%20.gwp");
        VERIFY_REFUSED(project->saveCopy(scratch / "p.gwp"), "exists");
        QCOMPARE(Project::open(scratch / "copy?#%20.gwp")->setting("view"), std::string("a\0b", 3));
        std::filesystem::rename(scratch / "p.gwp", scratch / "moved.gwp");
        VERIFY_REFUSED(project->setSetting("view", "lost"), "moved or deleted");
        QCOMPARE(Project::open(scratch / "moved.gwp")->setting("view"), std::string("a\0b", 3));
    }

    void formatOneOpensWhole() {
        const Scratch scratch;
        const auto project =
            Project::open(scratch.write("p.gwp", contentsOf(sourcePath("tests/data/projects/format-1.gwp"))));
        project->verify();
        const auto genome = project->genome();
        const MemoryGenome expected{{"long", std::string(40'000, 'G') + std::string(30'000, 'a') + "NRy"}};
        QVERIFY(genome->letters(genome->whole(2)) == expected.letters(expected.whole(0)));
        QCOMPARE(project->composition(Composition::Gc, genome->whole(2), 1).at(0).mean, 40'000.F / 70'002);

        const std::vector<GeneSetInfo> sets = project->geneSets();
        std::vector<Gene> reference;
        for (const StoredGene& stored : project->genes(sets.at(0).id))
            reference.push_back(stored.gene);
        QCOMPARE(proteinsOf(*genome, reference), sampleProteins());
        QCOMPARE(reference.at(0), sampleGenes()[0]);
        QCOMPARE(sets.at(1).provenance.model, "fly");
        QCOMPARE(project->genes(sets[1].id).at(0).gene.transcripts[0].cdsPosteriors,
                 (std::vector{0.5F, 0.625F, 0.75F, 1.F}));
        QCOMPARE(project->summaries(sets.at(2).id).at(0).status, ReviewStatus::Accepted);
        QCOMPARE(project->redo()->description, "Delete gA");
        while (project->undo()) {
        }
        QVERIFY(project->genes(sets[2].id).empty());

        const std::vector<TrackInfo> tracks = project->tracks();
        QCOMPARE(tracks.at(0).source, scratch / "reads.bam");
        QCOMPARE(project->junctions(tracks[0].id, genome->whole(0), 9)->at(0).range, (Interval{649, 780}));
        QCOMPARE(project->features(tracks.at(1).id, genome->whole(0), 9)->at(0).name, "Alu");
        QCOMPARE(project->alignedRows(tracks.at(2).id, {0, {0, 6}}), std::vector<std::string>{"AC-GT "});
        QCOMPARE(project->signal(tracks.at(3).id, {2, {0, 8192}}, 2).at(1).mean, 0.5F);
        QCOMPARE(project->setting("note"), "kept");
        QCOMPARE(project->modelBytes(project->modelNames().at(0)), "model bytes");
        QCOMPARE(project->report().at(0).topic, "title row");
    }
};

QTEST_APPLESS_MAIN(ProjectTest)
#include "project_test.moc"
