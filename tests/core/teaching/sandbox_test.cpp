#include "core/annotation/transcript.h"
#include "core/base/random.h"
#include "core/seq/alphabet.h"
#include "core/seq/memory_genome.h"
#include "core/workflows/rivals.h"
#include "core/workflows/teaching/splicing.h"
#include "tests/core/teaching/demo_project.h"
#include "tests/support/scratch.h"

namespace gw {

class SandboxTest : public QObject {
    Q_OBJECT

    /// In bits. A score depends a little on where the window that the network reads begins and ends.
    static constexpr float windowNoise = 0.25F;

    test::Scratch m_scratch;
    std::shared_ptr<Project> m_demo = test::makeDemoProject(m_scratch / "demo.gwp");
    std::shared_ptr<const GeneModel> m_model = loadModel("human");
    Sandbox m_hbb{m_demo->genome(), m_model, test::geneNamed(*m_demo, "HBB"), 0};
    Sandbox m_minus{m_demo->genome(), m_model, test::geneNamed(*m_demo, "MRPL28"), 0};

    [[nodiscard]] Product product(std::string_view variants, std::string_view splicing) const {
        return express(m_hbb, m_hbb.mutate(m_hbb.parse(variants)), splicing);
    }
    static std::vector<Variant> randomVariants(Random& random, Interval within, Position spacing) {
        std::vector<Variant> variants;
        for (Position start = within.start + random.below(spacing); start + 4 <= within.end;
             start = variants.back().range.end + 1 + random.below(spacing)) {
            Variant& variant = variants.emplace_back(Variant{{start, start + random.below(4)}, {}});
            for (auto count = random.below(4) + variant.range.empty(); count > 0; --count)
                variant.bases += "ACGT"[random.below(4)];
        }
        return variants;
    }

private Q_SLOTS:
    void aVariantGenomeReadsAsTheEditedText() {
        const std::string reference = "ACGTTGCAAGGCTTAACCGGATATCGCGTACATGCATTGACCA";
        const auto genome = std::make_shared<MemoryGenome>(MemoryGenome{{"other", "TTTT"}, {"one", reference}});
        for (int seed = 0; seed < 200; ++seed) {
            Random random(seed);
            const std::vector<Variant> variants = randomVariants(random, {0, std::ssize(reference)}, 12);
            std::string edited = reference;
            for (auto variant = variants.rbegin(); variant != variants.rend(); ++variant)
                edited.replace(variant->range.start, variant->range.length(), variant->bases);
            const VariantGenome changed(genome, 1, variants);
            QCOMPARE(changed.letters(changed.whole(1)), edited);
            const Position start = random.below(std::ssize(edited)), length = random.below(std::ssize(edited) - start);
            QCOMPARE(changed.letters({1, {start, start + length}}), edited.substr(start, length));
            QCOMPARE(changed.letters(changed.whole(0)), "TTTT");
            for (Position base = 0; base < std::ssize(reference); ++base) {
                if (std::ranges::any_of(variants, [&](const Variant& one) { return one.range.contains(base); }))
                    continue;
                const Position moved = changed.fromReference(base, Anchor::Right);
                QCOMPARE(edited[moved], reference[base]);
                QCOMPARE(changed.fromReference(base + 1, Anchor::Left), moved + 1);
                QCOMPARE(changed.toReference(moved, Anchor::Right), base);
            }
        }
    }

    /// GenBank U01317.1 lists the first four at these positions.
    void knownVariantsLieWhereTheRecordSays() {
        const std::tuple<const char*, Position, const char*> known[] = {
            {"c.20A>T", 62206, "T"},      {"c.92+1G>A", 62279, "A"},
            {"c.92+5G>C", 62283, "C"},    {"c.93-21G>A", 62388, "A"},
            {"c.316-197C>T", 63285, "T"}, {"NM_000518.5(HBB):c.20A>T (p.Glu7Val)", 62206, "T"},
            {" 93−21 g→a ", 62388, "A"},  {"c.-50A>C", 62137, "C"},
            {"c.*1G>A", 63611, "A"}};
        for (const auto& [text, position, base] : known)
            QVERIFY2(m_hbb.parse(text) == std::vector<Variant>({{{position - 1, position}, base}}), text);
        QVERIFY(m_hbb.parse("c.1_3dup") == std::vector<Variant>({{{62189, 62189}, "ATG"}}));
        QVERIFY(m_hbb.parse("c.20A>T (p.Glu7Val); c.92+1G>A") == m_hbb.parse("c.[20A>T;92+1G>A]"));
        QVERIFY(m_hbb.parse("c.1_3inv") == m_hbb.parse("c.1_3delATGinsCAT"));
        QVERIFY(m_minus.parse("c.1A>G").at(0).bases == "C");
    }

    void notationRoundTripsOnBothStrands() {
        for (const Sandbox* sandbox : {&m_hbb, &m_minus}) {
            const Interval range = sandbox->locus().range;
            for (Position base = range.start; base < range.end; ++base)
                QCOMPARE(sandbox->axis().base(sandbox->axis().name(base)), base);
            Random random(1);
            const std::vector<Variant> variants = randomVariants(random, range, 300);
            QVERIFY(sandbox->parse(sandbox->format(variants)) == variants);
        }
    }

    void badVariantsNameTheCause() {
        VERIFY_REFUSED(m_hbb.parse("c.[20A>T];[92+1G>A]"), "two alleles");
        VERIFY_REFUSED(m_hbb.parse("c.92+1T>A"), "At c.92+1 this sequence has \"G\"");
        VERIFY_REFUSED(m_hbb.parse("c.91+1G>A"), "No intron follows c.91");
        VERIFY_REFUSED(m_hbb.parse("c.92+131G>A"), "only 130 bases");
        VERIFY_REFUSED(m_hbb.parse("c.445del"), "end at c.444");
        VERIFY_REFUSED(m_hbb.parse("c.0A>T"), "from 1 up");
        VERIFY_REFUSED(m_hbb.parse("c.20"), "needs a change");
        VERIFY_REFUSED(m_hbb.parse("c.20insA"), "two bases");
        VERIFY_REFUSED(m_hbb.parse("c.20A>X"), "new bases");
        VERIFY_REFUSED(m_hbb.parse("c.22_20del"), "before the first");
        VERIFY_REFUSED(m_hbb.parse("c.[20del;19_21del]"), "overlap");
        VERIFY_REFUSED(m_hbb.parse("p.Glu7Val"), "begin with c.");
        VERIFY_REFUSED(m_hbb.parse("HBD:c.20A>T"), "HBB");
        VERIFY_REFUSED(m_hbb.parse("c.*99999del"), "beyond the end");
        VERIFY_REFUSED(m_hbb.mutate(m_hbb.parse("c.*5000del")), "within 2000 bases");
        const Gene axin = test::geneNamed(*m_demo, "AXIN1");
        VERIFY_REFUSED(parseVariants(axin.transcripts[1].id + ".3(AXIN1):c.1del", *m_demo->genome(), axin, 0),
                       "Choose that transcript");
    }

    void scoringOnlyTheChangeEqualsScoringAll() {
        const Sandbox sandbox(m_demo->genome(), m_model, test::geneNamed(*m_demo, "RGS11"), 0);
        for (const char* text : {"c.600delinsN", "c.1A>C", "c.*1900delinsN"}) {
            const Mutant mutant = sandbox.mutate(sandbox.parse(text));
            const RegionParse quick = mutant.region->decode();
            const RegionParse whole = ScoredRegion(mutant.genome, m_model, sandbox.locus()).decode();
            QCOMPARE(quick.genes.size(), whole.genes.size());
            for (const ScoredSite& site : whole.sites) {
                if (site.posterior < 0.05)
                    continue;
                const auto twin = std::ranges::find(quick.sites, site.location, &ScoredSite::location);
                QVERIFY(twin != quick.sites.end());
                QVERIFY(std::abs(twin->bits - site.bits) < windowNoise);
                QVERIFY(std::abs(twin->posterior - site.posterior) < 0.05);
            }
        }
    }

    void aDeletionMovesTheRestOfTheGeneWithIt() {
        const Sandbox sandbox(m_demo->genome(), m_model, test::geneNamed(*m_demo, "TMEM8A"), 0);
        const Mutant mutant = sandbox.mutate(sandbox.parse("c.-1900_-1899del"));
        QCOMPARE(express(sandbox, mutant, "predicted").protein,
                 express(sandbox, sandbox.unchanged(), "predicted").protein);
        for (const SiteChange& site : mutant.sites)
            QVERIFY(!site.annotated || site.before.bits.has_value() == site.after.bits.has_value());
    }

    void sitesAreGainedAndLost() {
        const SiteLocation donor = m_hbb.axis().site(SiteKind::Donor, "c.92");
        const SiteLocation cryptic = m_hbb.axis().site(SiteKind::Acceptor, "c.93-19");
        QCOMPARE(m_hbb.mutate(m_hbb.parse("c.92+1G>A")).find(donor)->fateText(), "Lost: destroyed");
        QCOMPARE(m_hbb.mutate(m_hbb.parse("c.92+1_92+2del")).find(donor)->fateText(), "Lost: destroyed");
        QVERIFY(m_hbb.mutate(m_hbb.parse("c.92_92+1insA")).find(donor)->after.bits);
        const Mutant mutant = m_hbb.mutate(m_hbb.parse("c.93-21G>A"));
        QVERIFY(mutant.find(cryptic)->fate() == SiteChange::Fate::Gained && !mutant.find(cryptic)->before.bits);
        QCOMPARE(splicingChoices(m_hbb, mutant, mutant.find(cryptic)).at(2).key, "acceptor c.93-19");
        QCOMPARE(m_demo->genome()->letters({m_hbb.gene().sequence, {62387, 62388}}), "G");
    }

    void aGeneCutShortStillUsesTheSiteAtItsEnd() {
        Mutant mutant;
        Gene& gene = mutant.predicted.emplace_back(m_hbb.gene());
        Transcript& part = gene.transcripts[0];
        part.exons = part.cds = {part.cds[1], part.cds[2]};
        part.lacksStart = true;
        QCOMPARE(std::ranges::count(mutant.usedSites(), m_hbb.axis().site(SiteKind::Acceptor, "c.93")), 1);
    }

    void eachCellOfTheHeatMapIsThatVariantsScore() {
        for (const Sandbox* sandbox : {&m_hbb, &m_minus}) {
            const auto& sites = sandbox->unchanged().sites;
            const SiteChange donor = *std::ranges::find_if(
                sites, [](const SiteChange& site) { return site.annotated && site.site.kind == SiteKind::Donor; });
            const Saturation map = saturate(sandbox->unchanged(), donor);
            for (const Position base : {donor.site.cut - 2, donor.site.cut - 1, donor.site.cut, donor.site.cut + 4}) {
                const auto wanted = sandbox->mutate({{{base, base + 1}, "A"}}).find(donor.site)->after.bits;
                const auto shown = map.bases.at(base - map.start).value()[baseA];
                QCOMPARE(shown.has_value(), wanted.has_value());
                QVERIFY(std::abs(shown.value_or(0) - wanted.value_or(0)) < windowNoise);
            }
        }
    }

    void aStartCodonThatOnlyMovesIsNotLost() {
        for (const Sandbox* sandbox : {&m_hbb, &m_minus}) {
            const auto effect = [&](const char* text) {
                return effectName(express(*sandbox, sandbox->mutate(sandbox->parse(text)), "annotated").effect);
            };
            QCOMPARE(effect("c.1dup"), "unchanged");
            QCOMPARE(effect("c.2_3insAT"), "unchanged");
            QCOMPARE(effect("c.2dup"), "no protein");
        }
    }

    void proteinsAreThoseKnown() {
        QCOMPARE(product("", "annotated").summary, "Unchanged: 147 amino acids");
        QCOMPARE(product("c.20A>T", "annotated").summary, "Amino acid 7 changes from E to V");
        QCOMPARE(product("c.118C>T", "annotated").summary, "An early stop: 39 amino acids in place of 147");
        QCOMPARE(product("c.2T>C", "annotated").summary, "The start codon is lost");
        QVERIFY(product("c.27_28insG", "annotated").effect == Product::Effect::Frameshift);
        QVERIFY(product("c.19_21del", "annotated").effect == Product::Effect::InFrame);
        QVERIFY(product("c.442T>C", "annotated").effect == Product::Effect::StopLost);
        QVERIFY(product("", "skip 2").effect == Product::Effect::Frameshift);
        QCOMPARE(product("", "keep 1").mrnaGrowth, 130);
        QCOMPARE(product("c.316-197C>T", "exon c.316-271_316-199").mrnaGrowth, 73);

        const Product thalassaemia = product("c.93-21G>A", "acceptor c.93-19");
        QCOMPARE(thalassaemia.protein, "MVHLTPEEKSAVTALWGKVNVDEVGGEALGSLFSHP"); // GenBank AAA16335.1
        QCOMPARE(std::ranges::count(thalassaemia.newBases, true), 19);
        QCOMPARE(express(m_minus, m_minus.unchanged(), "annotated").protein,
                 protein(m_minus.genome(), m_minus.gene(), m_minus.transcript()));
        const Product changed = express(m_minus, m_minus.mutate(m_minus.parse("c.10delinsN")), "annotated");
        QVERIFY(changed.newBases.at(changed.coding.start + 9));
        VERIFY_REFUSED(product("", "skip 4"), "cannot be spliced");
    }
};

} // namespace gw

QTEST_GUILESS_MAIN(gw::SandboxTest)
#include "sandbox_test.moc"
