#include "core/workflows/motif/studies.h"

#include "core/annotation/transcript.h"
#include "core/io/document.h"
#include "core/io/text.h"
#include "core/motif/background.h"
#include "core/motif/regions.h"
#include "core/seq/sample.h"
#include "core/splice/gene_sites.h"

#include <set>

namespace gw::motif {
namespace {

struct GeneMatrixKind {
    const char* id;
    const char* name;
    splice::Flanks flanks;
    std::optional<splice::SpliceKind> spliceKind;
};

constexpr std::array<GeneMatrixKind, 3> geneMatrixKinds{
    {{"genes:donor", "Donor", {3, 6}, splice::SpliceKind::Donor},
     {"genes:acceptor", "Acceptor", {20, 3}, splice::SpliceKind::Acceptor},
     {"genes:start", "Start codon", {6, 6}, {}}}};

void addSites(SiteLists& lists, SequenceId sequence, std::span<const Feature> features) {
    for (const Feature& feature : features)
        if (!feature.name.empty() && !feature.range.empty())
            lists[{lowerCase(feature.name), feature.name}].push_back({{sequence, feature.range}, feature.strand});
}

std::vector<splice::SitePlace> startCodons(std::span<const Gene> genes) {
    std::vector<splice::SitePlace> places;
    for (const Gene& gene : genes) {
        for (const Transcript& transcript : gene.transcripts) {
            if (transcript.cds.empty() || transcript.lacksStart || gene.status == ReviewStatus::Rejected)
                continue;
            const Interval coding = spanOf(transcript.cds);
            places.push_back({gene.sequence, gene.strand == Strand::Plus ? coding.start : coding.end, gene.strand});
        }
    }
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

} // namespace

SiteLists readSites(const std::filesystem::path& path, const Genome& genome, Report& report) {
    ReadContext context({path.string(), report}, genome);
    SiteLists lists;
    if (Project::isProject(path)) {
        const auto project = Project::open(path, Project::Access::ReadOnly);
        for (const auto& [factor, sites] : sitesOf(*project)) {
            for (const Site& site : sites) {
                const SequenceInfo own = project->genome()->info(site.locus.sequence);
                if (const auto sequence = context.sequence(own.name, 0)) {
                    context.requireLength(*sequence, own.length, 0);
                    lists[factor].push_back({{*sequence, site.locus.range}, site.strand});
                }
            }
        }
    } else if (const Document document = readDocument(path, report); document.annotate) {
        Annotation annotation = document.annotate(context);
        for (const auto& [sequence, evidence] : annotation.evidence[TrackKind::Features].sequences)
            addSites(lists, sequence, evidence.features);
    }
    if (lists.empty())
        context.fail(0, "there are no named sites here; give BED with each site's factor in the fourth column");
    return lists;
}

SiteLists sitesOf(const Project& project, const Progress& progress) {
    SiteLists lists;
    const std::vector<Locus> sequences = wholeSequences(*project.genome());
    for (const TrackInfo& track : project.tracks()) {
        if (track.kind != TrackKind::Features)
            continue;
        for (const Locus& locus : sequences) {
            progress.throwIfCancelled();
            if (const auto features = project.features(track.id, locus, INT32_MAX))
                addSites(lists, locus.sequence, *features);
        }
    }
    return lists;
}

Study studyOf(const Matrix& matrix, const SiteLists& lists, const Genome& genome, const StudyOptions& options) {
    Study study{.matrix = matrix, .rule = options.rule, .leaveOneOut = options.leaveOneOut};
    std::vector<Site> inOtherCase;
    const std::set<std::string> names{lowerCase(matrix.id), lowerCase(matrix.name)};
    for (const std::string& name : names) {
        for (auto list = lists.lower_bound({name, ""}); list != lists.end() && list->first.first == name; ++list) {
            const std::string& written = list->first.second;
            std::vector<Site>& sites = written == matrix.id || written == matrix.name ? study.sites : inOtherCase;
            sites.insert(sites.end(), list->second.begin(), list->second.end());
        }
    }
    if (study.sites.empty())
        study.sites = std::move(inOtherCase);
    std::ranges::sort(study.sites);
    if (options.allSequences)
        study.regions = wholeSequences(genome);
    for (const Site& site : study.sites) {
        const Locus whole = genome.whole(site.locus.sequence);
        const Position flank = std::min(options.flank.value_or(whole.range.end), whole.range.end);
        study.regions.push_back({whole.sequence, site.locus.range.padded(flank).clippedTo(whole.range)});
    }
    study.regions = mergedLoci(std::move(study.regions));
    return study;
}

std::vector<Study> studiesOfGenes(const Genome& genome, std::span<const Gene> genes) {
    std::vector<Locus> spans;
    for (const Gene& gene : genes)
        if (gene.status != ReviewStatus::Rejected)
            spans.push_back(
                {gene.sequence, gene.span.padded(widestMatrix).clippedTo(genome.whole(gene.sequence).range)});
    spans = mergedLoci(std::move(spans));

    std::vector<Study> studies;
    for (const auto& [id, name, flanks, kind] : geneMatrixKinds) {
        Study study{.matrix = {id, name, std::vector<PerBase>(flanks.width())},
                    .regions = spans,
                    .rule = {.coverage = 1, .sameStrand = true},
                    .leaveOneOut = true};
        for (const splice::SitePlace& place : kind ? splice::intronEnds(genes, *kind) : startCodons(genes)) {
            const Locus locus = place.window(flanks);
            if (!genome.whole(locus.sequence).range.contains(locus.range))
                continue;
            const std::string letters = genome.letters(locus);
            addSite(study.matrix, place.strand == Strand::Plus ? letters : gw::reverseComplement(letters));
            study.sites.push_back({locus, place.strand});
        }
        std::ranges::sort(study.sites);
        if (siteCount(study.matrix) > 0)
            studies.push_back(std::move(study));
    }
    return studies;
}

bool isGeneMatrix(const Matrix& matrix) {
    return cutOf(matrix).has_value();
}

std::optional<int> cutOf(const Matrix& matrix) {
    for (const GeneMatrixKind& kind : geneMatrixKinds)
        if (matrix.id == kind.id)
            return kind.flanks.before;
    return std::nullopt;
}

} // namespace gw::motif
