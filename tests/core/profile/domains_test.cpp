#include "core/annotation/transcript.h"
#include "core/profile/hmmer_file.h"
#include "core/seq/alphabet.h"
#include "core/workflows/curate.h"
#include "core/workflows/import.h"
#include "core/workflows/profile/bundled.h"
#include "core/workflows/profile/gene_domains.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

using namespace gw;
using namespace gw::profile;
using namespace gw::test;

using Effort = DomainIndex::Effort;

/// Domains on the genes of a project.
class DomainsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;
    std::shared_ptr<Project> m_project;
    Gene m_beta;
    Report m_report;

    DomainIndex index() const { return {m_project, libraries(*m_project)}; }
    GeneDomains domainsOf(const Gene& gene) const { return *index().domainsOf({&gene, 1}, Effort::Full).front(); }

private slots:
    void init() {
        m_project.reset();
        m_scratch = std::make_unique<Scratch>();
        m_project = Project::create(*m_scratch / "globins.gwp");
        importFiles(*m_project,
                    {sourcePath("resources/demo/U01317.fa.gz"), sourcePath("resources/demo/U01317.gff3.gz")});
        m_beta = m_project->genes(m_project->geneSets().front().id).back().gene;
    }

    void aDomainLiesOnTheBasesThatEncodeIt() {
        const auto genome = m_project->genome();
        m_scratch->write("minus.fa", ">minus\n" + reverseComplement(genome->letters(genome->whole(0))));
        importFiles(*m_project, {*m_scratch / "minus.fa"});
        Gene minus = m_beta;
        minus.sequence = 1;
        minus.strand = Strand::Minus;
        Transcript& mirrored = minus.transcripts.front();
        mirrored.cds.front().start += 4; // It now begins inside its second codon.
        mirrored.phase = 2;
        mirrored.lacksStart = true;
        std::ranges::reverse(mirrored.cds);
        for (Interval& piece : mirrored.cds)
            piece = piece.mirrored(genome->info(0).length);

        for (const Gene& gene : {m_beta, minus}) {
            const GeneDomain domain = domainsOf(gene).at(0);
            QCOMPARE(domain.profile->family.name, "Globin");
            QCOMPARE(domain.pieces.size(), 3U);
            const Interval residues = domain.domain.trace.residues;
            const Transcript encoded{
                .exons = domain.pieces, .cds = domain.pieces, .lacksStart = true, .lacksStop = true};
            QCOMPARE(translation(*m_project->genome(), gene, encoded),
                     protein(*m_project->genome(), gene, gene.transcripts.front())
                         .substr(residues.start, residues.length()));
        }
    }

    void aTruncatedDomainIsAWarningUnlessAnIsoformHasItWhole() {
        Gene cut = m_beta;
        cut.transcripts.front().cds.pop_back();
        Gene both = cut;
        both.transcripts.push_back(m_beta.transcripts.front());
        DomainIndex domains = index();
        const std::vector<std::string> warnings = truncationWarnings(domains, std::vector{m_beta, cut, both}, 25);
        QCOMPARE(warnings[0] + warnings[2], "");
        VERIFY_CONTAINS(warnings[1], "Truncated Globin domain: lacks its last 4");
        QCOMPARE(truncationWarnings(domains, {&cut, 1}, 500).front(), "");
    }

    void aCuratedGeneReplacesItsOriginalEvenFromOutsideTheView() {
        const GeneSetId set = m_project->geneSets().front().id;
        const Locus lastExon{m_beta.sequence, m_beta.transcripts.front().cds.back()};
        DomainIndex domains = index();
        const auto genesIn = [&](Locus view) {
            return domainsOfSet(*m_project, domains, set, view, Effort::Full).genes;
        };
        QCOMPARE(genesIn(lastExon).size(), 1U);

        Gene cut = m_beta;
        cut.transcripts.resize(1);
        cut.transcripts.front().cds.pop_back();
        cut.transcripts.front().exons = cut.transcripts.front().cds;
        cut.span = transcribedSpan(cut);
        curate(*m_project, "Shorten", {m_project->genes(set).back()}, {cut});
        QVERIFY(genesIn(lastExon).empty());
        QCOMPARE(genesIn(m_beta.locus()).size(), 1U);
        QVERIFY(genesIn(m_beta.locus()).front().domains.at(0).wholeness.truncated());
    }

    void aSmallLibraryIsCopiedAndALargeOneIsFoundByItsPath() {
        removeLibrary(*m_project, bundledLibrary().id);
        QVERIFY(domainsOf(m_beta).empty());
        const std::string globin = profileText(loadProfiles("Globin", m_report).front());
        for (int twice = 0; twice < 2; ++twice)
            addLibraryFile(*m_project, m_scratch->write("small.hmm", globin), m_report);
        std::string large;
        for (std::size_t nodes = 0; nodes <= mostStoredNodes; nodes += 260)
            large += contentsOf(sourcePath("resources/profiles/Pkinase.hmm"));
        addLibraryFile(*m_project, m_scratch->write("large.hmm", large), m_report);
        QCOMPARE(libraries(*m_project).at(1).path, "large.hmm");
        QCOMPARE(index().catalogue()->profiles.size(), 386U);

        remove(*m_scratch / "small.hmm");
        remove(*m_scratch / "large.hmm");
        const auto unread = index().catalogue();
        VERIFY_CONTAINS(unread->problems.at(1), "large.hmm: cannot be read");
        QCOMPARE(domainsOf(m_beta).size(), 1U);
    }

    void savedHitsAreUsedOnlyWithTheSameProfiles() {
        const Domain found = domainsOf(m_beta).at(0).domain;
        DomainIndex first = index();
        first.domainsOf({&m_beta, 1}, Effort::Full);
        first.save(*m_project);
        QVERIFY(domainsOf(m_beta).at(0).domain == found);

        std::string hits = *m_project->setting("profile/hits");
        m_project->setSetting("profile/hits", hits.replace(hits.find("\"MMM"), 4, "\"MIM"));
        QVERIFY(domainsOf(m_beta).at(0).domain != found);
        addLibrary(*m_project, "more", loadProfiles("fn3", m_report));
        QVERIFY(domainsOf(m_beta).at(0).domain == found);
        m_project->setSetting("profile/hits", "{");
        QVERIFY(domainsOf(m_beta).at(0).domain == found);
    }

    void storedLibrariesOpen() {
        m_project->setSetting("profile/libraries",
                              contentsOf(sourcePath("tests/data/profiles/format-1.libraries.json")));
        m_project->setSetting("profile/library/1", contentsOf(sourcePath("resources/profiles/fn3.hmm")));
        m_scratch->write("beside.hmm", contentsOf(sourcePath("resources/profiles/RRM_1.hmm")));
        const auto catalogue = index().catalogue();
        QCOMPARE(catalogue->profiles.at(0).family.name + ' ' + catalogue->profiles.at(1).family.name, "fn3 RRM_1");
        QCOMPARE(catalogue->profiles.size(), 2 + bundledProfiles().size());
        m_project->setSetting("profile/libraries", R"({"format":2})");
        VERIFY_REFUSED(libraries(*m_project), "newer version");
    }
};

QTEST_GUILESS_MAIN(DomainsTest)
#include "domains_test.moc"
