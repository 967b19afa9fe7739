#include "core/base/parallel.h"
#include "core/profile/build/emission_prior.h"
#include "core/profile/hmmer_file.h"
#include "core/profile/search/scorer.h"
#include "core/profile/tuning/result_file.h"
#include "core/workflows/profile/build.h"
#include "core/workflows/profile/bundled.h"
#include "core/workflows/profile/reports.h"
#include "tests/core/profile/plain_search.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

#include <QRegularExpression>

using namespace gw;
using namespace gw::profile;
using namespace gw::test;

namespace {

const std::string stockholm = "# STOCKHOLM 1.0\n#=GF ID tiny\n#=GF GA 25.0 20.0;\n"
                              "a MKV..LE\nb MRVpgLD\nc M--..LE\nd MKI..-E\n\na WHF\nb WHY\nc WQF\nd WHF\n//\n";

std::string replaced(const std::string& text, const char* pattern, const char* with) {
    return QString::fromStdString(text).replace(QRegularExpression(pattern), with).toStdString();
}

Alignment alignmentOf(std::initializer_list<std::string_view> rows) {
    Alignment alignment{.family = {.name = "rows"}};
    for (const std::string_view letters : rows) {
        alignment.names.emplace_back(letters);
        std::ranges::transform(letters, std::back_inserter(alignment.rows.emplace_back()), residueOf);
    }
    return alignment;
}

/// Thirty descendants of one random protein, some of them remote.
Alignment randomFamily(Random& random) {
    Alignment family{.family = {.name = "family"}};
    const std::vector<Residue> ancestor = randomProtein(60, random);
    for (int row = 0; row < 30; ++row) {
        std::vector<Residue> residues = randomProtein(60, random);
        for (std::size_t column = 0; column < 60; ++column)
            if (random.chance(row < 22 ? 0.5 : 0.15))
                residues[column] = ancestor[column];
        std::fill_n(residues.begin() + random.below(50), random.below(6), gap);
        family.names.push_back(std::to_string(row));
        family.rows.push_back(residues);
    }
    return family;
}

} // namespace

/// Files, building and tuning.
class BuildTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Report m_report;

    std::string built(const std::string& alignment, const BuildOptions& options = {}) {
        return profileText(
            buildProfiles(m_scratch.write("tiny.txt", alignment), options, defaultPrior, m_report).profiles.at(0));
    }
    ProteinSet proteins(const std::string& text) {
        return readProteins(m_scratch.write("proteins.fa", text), m_report);
    }
    std::vector<Profile> profiles(const std::string& text) {
        return readProfiles(m_scratch.write("tiny.hmm", text), m_report);
    }

private slots:
    void aHeaderJoinedToResiduesTakesNoneOfThem() {
        QCOMPARE(proteins(">a\nMKVLE>b Some protein.\nMRV\n")[0].size(), 5U);
        QCOMPARE(proteins(">a\n1>b x.\nMRVLE\n").name(0), "b");
    }

    void pathsAreCountedAndRepaired() {
        // The last row has a deletion beside an insertion, which becomes a match.
        const Alignment alignment = alignmentOf({"MK--LE", "MKPGLE", "M----E", "MK--LE", "M-R-LE"});
        const ProfileDraft draft(alignment, {Weighting::None, EffectiveCount::All});
        QVERIFY(std::ranges::equal(
            draft.innerCounts(),
            std::vector<Transitions>{{4, 0, 1, 0, 0, 0, 0}, {3, 1, 0, 1, 1, 0, 1}, {4, 0, 0, 0, 0, 1, 0}}));
        const Profile profile = draft.with({{1, 2, 3, 1, 1, 1, 3}});
        QVERIFY(profile.nodes[2].next == (Transitions{0.4F, 0.3F, 0.3F, 0.5F, 0.5F, 0.2F, 0.8F}));
        QCOMPARE(profile.nodes[3].column, 5U);
    }

    void aFragmentsMissingEndsAreNoDeletions() {
        const ProfileDraft draft(alignmentOf({"MKVLEWHF", "MK------", "-----WHF", "------HF"}), {Weighting::None});
        QCOMPARE(draft.innerCounts().size(), 7U);
        for (const Transitions& counts : draft.innerCounts())
            QCOMPARE(counts[MD] + counts[DD] + counts[DM], 0.0F);
    }

    void weightsShareOutDuplicates() {
        const Alignment alignment = alignmentOf({"MKVLE", "MKVLE", "MKVLE", "WRIFD"});
        for (const Weighting weighting : {Weighting::Position, Weighting::Clusters}) {
            const std::vector<double> weights = sequenceWeights(alignment, weighting);
            QCOMPARE(weights[0], 2.0 / 3);
            QCOMPARE(weights[3], 2.0);
        }
        QCOMPARE(ProfileDraft(alignment, {.effective = EffectiveCount::Clusters}).with(defaultPrior).effectiveSequences,
                 2.0);
    }

    void theMixtureFavoursSimilarResiduesAndYieldsToCounts() {
        AminoValues counts{};
        counts[residueOf('I')] = 2;
        QVERIFY(matchEmissions(counts)[residueOf('V')] > 10 * matchEmissions(counts)[residueOf('D')]);
        counts[residueOf('I')] = 1000;
        QVERIFY(matchEmissions(counts)[residueOf('I')] > 0.999F);
        QVERIFY(std::abs(meanRelativeEntropy(loadProfiles("Pkinase", m_report).front()) - 0.59) < 0.002);
    }

    void theLikeliestPriorIsTheOneThatMadeTheCounts() {
        const TransitionPrior truth{{4, 0.5, 0.25, 1, 2, 0.6, 0.3}};
        Random random(1);
        std::vector<Transitions> counts(10'000);
        for (Transitions& node : counts) {
            for (const StateExits& exits : stateExits) {
                for (int draw = 0; draw < 20; ++draw) { // Pólya's urn.
                    const Transitions chances = truth.estimate(node);
                    std::size_t exit = exits.first;
                    for (double left = random.uniform();
                         exit + 1 < exits.first + exits.count && (left -= chances[exit]) > 0;)
                        ++exit;
                    ++node[exit];
                }
            }
        }
        const TransitionPrior fitted = fitPrior(counts);
        for (std::size_t exit = 0; exit < 7; ++exit)
            QVERIFY(std::abs(fitted.alphas[exit] / truth.alphas[exit] - 1) < 0.08);
    }

    void alignmentsAsPeopleSaveThemGiveOneProfile() {
        const std::string clean = built(stockholm);
        VERIFY_CONTAINS(clean, "GA    25.00 20.00");
        for (const std::string& variant :
             {replaced(stockholm, "\n", "\r\n"), "\xEF\xBB\xBF" + stockholm, replaced(stockholm, " +", "\t"),
              replaced(stockholm, "\n", " \n\n"), "My family\n" + stockholm,
              QString::fromStdString(stockholm).toLower().toStdString()})
            QCOMPARE(built(variant), clean);
        QCOMPARE(built(">a\nMKV--LE\nWHF\n>b x\nMRVPGLDWHY\n\n>c\nm----lewqf\n>d\nMKI---EWHF"),
                 replaced(clean, "GA .*\n", ""));
        VERIFY_CONTAINS(built(replaced(stockholm, "//", "#=GC RF xx.xx..xxx\n//"), {.markedColumns = true}), "LENG  7");
    }

    void badAlignmentsNameTheirCause() {
        VERIFY_REFUSED(built(replaced(stockholm, "c WQF", "c WQ")),
                       ":6: the alignment is ragged: \"c\" has a length of 9");
        VERIFY_REFUSED(built(">a\nACGTACGT\n>b\nACG-ACGU\n"), "DNA or RNA");
        VERIFY_REFUSED(built(replaced(stockholm, "//", "")), "truncated");
        VERIFY_REFUSED(built(replaced(stockholm, "WQF", "W$F")), "\"$F\" does not begin with an amino acid");
        VERIFY_REFUSED(built("CLUSTAL W\n\na MKV\n"), "neither Stockholm");
        VERIFY_REFUSED(built(""), "empty");
        VERIFY_REFUSED(built(">a\n---\n"), "no residues");
        VERIFY_REFUSED(built(stockholm, {.markedColumns = true}), "RF");
        VERIFY_REFUSED(built(">long\n" + std::string(longestProfile + 1, 'L')), "the limit is 10000");
    }

    void proteinsAsPeopleSaveThemAreTheSame() {
        const ProteinSet clean = proteins(">a\nMKVLEWHFXP\n>b\nMRQ\n");
        for (const char* text : {"title\r\n>a some text\r\nmkvle\r\n\r\nWHF*P*\r\n>b\r\nMRQ",
                                 ">a\n 1 MKVLE WHF.P.\n>empty\n>b\nM-R..Q.\n", ">a\nMKVLEWHFJP>b\nMRQ*"}) {
            const ProteinSet read = proteins(text);
            QVERIFY2(std::ranges::equal(read.all(), clean.all()) && read.size() == 2 && read.name(1) == "b", text);
        }
        VERIFY_REFUSED(proteins(">a\nACGTTGCAACGTNN\n"), "DNA or RNA");
        VERIFY_REFUSED(proteins(stockholm), "not a FASTA file");
        VERIFY_REFUSED(proteins(">a\n" + std::string(longestProtein + 2, 'L')), "limit of 100000");
    }

    void profilesComeBackFromTheirText() {
        Random random(2);
        const std::string library = built(stockholm) + profileText(randomProfile(40, random));
        const std::vector<Profile> read = profiles("My library\r\n" + replaced(library, "\n", "\r\n\r\n"));
        QCOMPARE(read.size(), 2U);
        QCOMPARE(read[1].inserts.size(), 2U);
        // The composition is computed from the rounded values, and may change in its last digit.
        QCOMPARE(replaced(profileText(read[0]) + profileText(read[1]), "COMPO.*", ""),
                 replaced(library, "COMPO.*", ""));
    }

    void damagedProfilesNameTheirCause() {
        const std::string good = built(stockholm);
        for (std::size_t cut = 10; cut < good.size() - 1; cut += 37)
            VERIFY_REFUSED(profiles(good.substr(0, cut)), "damaged");
        VERIFY_REFUSED(profiles(replaced(good, "LENG  8", "LENG  9")), "stands where node 9 of 9 should");
        VERIFY_REFUSED(profiles(replaced(good, "LENG  8", "LENG  99999999")), "the limit is");
        VERIFY_REFUSED(profiles(replaced(good, "\n      2   \\S+", "\n      2   0.1")), "match emissions add up to");
        VERIFY_REFUSED(profiles(replaced(good, "\n      2   \\S+", "\n      2   nan")), "is not a score");
        VERIFY_REFUSED(profiles(replaced(good, "amino", "DNA")), "not protein");
        VERIFY_REFUSED(profiles("HMMER2.0\n"), "HMMER2");
        VERIFY_REFUSED(profiles(stockholm), "not a profile");
    }

    void priorsAreChosenByNameNumbersOrFile() {
        QVERIFY(choosePrior("Published") == publishedPrior);
        QVERIFY(choosePrior("0.794,0.095,0.005, 0.333,0.667, 0.278,0.222") == publishedPrior);
        QVERIFY(choosePrior(m_scratch.write("prior", priorText(publishedPrior)).string()) == publishedPrior);
        QVERIFY(readPrior(sourcePath("tests/data/profiles/format-1.prior")) == publishedPrior);
        QVERIFY(!choosePrior("ml"));
        VERIFY_REFUSED(choosePrior("1,1,1,1,1,1,0"), "seven positive numbers");
        VERIFY_REFUSED(readPrior(m_scratch.write("prior", "match 1 1 1\ninsert 1 1\n")), "\"delete\"");
        VERIFY_REFUSED(readPrior(m_scratch.write("prior", "match 0,7 0,1 0,1\n")), "takes 3 numbers");
        VERIFY_REFUSED(readPrior(m_scratch.write("prior", "format 2\n")), "update");
    }

    void theTunedPresetIsTheBundledExperiments() {
        for (std::size_t exit = 0; exit < 7; ++exit)
            QVERIFY(std::abs(choosePrior("tuned")->alphas[exit] / bundledTuning().tuned().prior.alphas[exit] - 1) <
                    1e-3);
    }

    void noTestIsLikeATrainingSequence() {
        Random random(3);
        const Alignment family = randomFamily(random);
        const Split split = splitFamily(family, {});
        QVERIFY(split.tests.size() >= 5 && split.training.size() >= 10);
        for (const std::size_t test : split.tests) {
            for (const std::size_t training : split.training) {
                const auto &one = family.rows[test], &other = family.rows[training];
                std::size_t equal = 0;
                for (std::size_t column = 0; column < one.size(); ++column)
                    equal += one[column] != gap && one[column] == other[column];
                QVERIFY(5 * equal <= std::min(withoutGaps(one).size(), withoutGaps(other).size()));
            }
        }
    }

    void theFewestErrorsAreThoseOfTheBestThreshold() {
        Random random(4);
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<float> tests(1 + random.below(8));
            std::vector<float> noise(random.below(12));
            std::ranges::generate(tests, [&] { return float(2 + random.below(8)); });
            std::ranges::generate(noise, [&] { return float(random.below(8)); });
            std::ptrdiff_t fewest = 100;
            for (float threshold = 0; threshold < 11; ++threshold)
                fewest =
                    std::min(fewest, std::ranges::count_if(tests, [&](float score) { return score < threshold; }) +
                                         std::ranges::count_if(noise, [&](float score) { return score >= threshold; }));
            QCOMPARE(fewestErrors(tests, noise).total(), fewest);

            std::vector<float> bounds;
            for (const float score : noise)
                bounds.push_back(score + float(random.below(3)));
            std::vector<float> kept;
            for (const auto& [score, at] : highestScores(bounds, tests.size(), std::ranges::min(tests),
                                                         [&](std::size_t at) { return noise[at]; }))
                kept.push_back(score);
            QCOMPARE(fewestErrors(tests, kept).total(), fewest);
        }
    }

    void tuningIsRepeatableAndBlindToHeldOutFamilies() {
        Random random(5);
        std::vector<Alignment> families(6);
        std::ranges::generate(families, [&] { return randomFamily(random); });
        ProteinSet noise;
        noise.add("noise", randomProtein(20'000, random));
        const TuningOptions options{.noise = 100, .rounds = 1, .steps = 3};
        const TuningResult result = tunePrior(families, noise, options);
        QCOMPARE(result.landscapes.size(), 4U);
        for (const PriorOutcome& other : result.priors)
            QVERIFY(result.tuned().tuningMers <= other.tuningMers && other.meanDeletion() >= 1);
        QCOMPARE(tuningJson(parseTuning(tuningJson(result), "text")), tuningJson(result));

        for (std::size_t at = 0; at < families.size(); ++at)
            if (result.families.at(at).heldOut)
                families[at] = randomFamily(random);
        const ThreadLimit one(1);
        const TuningResult again = tunePrior(families, noise, options);
        QVERIFY(again.tuned().prior == result.tuned().prior &&
                again.maximumLikelihood().prior == result.maximumLikelihood().prior);
        QVERIFY(again.landscapes.back().mers == result.landscapes.back().mers);
        VERIFY_REFUSED(tunePrior(std::span(families).first(1), noise, options), "tuning needs two");
    }

    void storedTuningResultsOpen() {
        const std::string json = contentsOf(sourcePath("tests/data/profiles/format-1.tuning.json"));
        QVERIFY(parseTuning(json, "fixture").priors.at(1).prior == publishedPrior);
        VERIFY_REFUSED(parseTuning(replaced(json, "\"format\":1", "\"format\":2"), "fixture"), "newer");
        VERIFY_REFUSED(parseTuning(replaced(json, "\"mers\":\\[", "\"mers\":[1,"), "fixture"), "damaged");
    }

    void tinyEValuesKeepTheirDigits() {
        QCOMPARE(powerText(std::log10(0.0034)), "0.0034");
        QCOMPARE(powerText(std::log10(3.1) - 412), "3.1e-412");
        QCOMPARE(powerText(std::log10(139.04)), "139");
    }
};

QTEST_GUILESS_MAIN(BuildTest)
#include "build_test.moc"
