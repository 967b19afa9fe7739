#include "tests/core/motif/plain_scan.h"

#include "core/seq/alphabet.h"

#include <cmath>
#include <numeric>

namespace gw::motif::test {
namespace {

bool isPlain(std::string_view letters) {
    return letters.find_first_not_of("ACGT") == std::string::npos;
}

} // namespace

void PlainChain::count(const std::string& letters) {
    for (const std::string& strand : {letters, gw::reverseComplement(letters)})
        for (std::size_t at = 0; at + order < strand.size(); ++at)
            if (const std::string word = strand.substr(at, order + 1); isPlain(word))
                for (int length = 0; length <= order + 1; ++length)
                    ++starting[word.substr(0, length)];
}

double PlainChain::probability(const std::string& segment) const {
    const auto seen = [&](const std::string& start) {
        const auto found = starting.find(start);
        return found == starting.end() ? 0 : found->second;
    };
    const auto share = [&](const std::string& word, const std::string& context) {
        const double even = std::pow(0.25, word.size() - context.size());
        return seen(context) == 0 ? even : (1 - pseudo) * seen(word) / seen(context) + pseudo * even;
    };
    double product = share(segment.substr(0, order), "");
    for (std::size_t at = 0; at + order < segment.size(); ++at)
        product *= share(segment.substr(at, order + 1), segment.substr(at, order));
    return product;
}

PlainChain windowChain(const std::string& sequence, Position start, int width, const Background& background) {
    const SlidingWindow& window = *background.window;
    const Position size = window.length + (window.length - width) % 2;
    const Position first = std::max<Position>(0, std::min(start - (size - width) / 2, std::ssize(sequence) - size));
    PlainChain chain(window.order, window.pseudoFrequency);
    chain.count(sequence.substr(first, start - first));
    chain.count(sequence.substr(start + width, first + size - start - width));
    if (window.order == 0) {
        const double known = chain.starting[""];
        const double percent = known > 0 ? std::floor((400 * chain.starting["G"] + known) / (2 * known))
                                         : std::round(200 * background.chain.composition()[baseG]);
        chain.starting = {{"", 200}, {"A", 100 - percent}, {"C", percent}, {"G", percent}, {"T", 100 - percent}};
    }
    return chain;
}

double plainWeight(const Matrix& matrix, const ScanSettings& settings, const PlainChain& chain,
                   const std::string& segment) {
    const Scoring& scoring = settings.scoring;
    const PerBase priors = settings.background.chain.composition();
    double weight = -std::log(chain.probability(segment));
    for (int place = 0; place < matrix.width(); ++place) {
        const PerBase& counts = matrix.counts[place];
        const Base base = baseOf(segment[place]);
        const double term =
            std::log((counts[base] + scoring.pseudoWeight * (scoring.equalShares ? 0.25 : priors[base])) /
                     std::accumulate(counts.begin(), counts.end(), scoring.pseudoWeight));
        weight += settings.background.window && chain.order == 0 ? std::round(100 * term) / 100 : term;
    }
    return weight;
}

std::map<int, double> enumeratedPValues(const Matrix& matrix, const ScanSettings& settings, const PlainChain& chain) {
    std::map<int, double> pValues;
    for (Word word = 0; word < wordCount(matrix.width()); ++word) {
        const std::string letters = spell(word, matrix.width());
        const double weight = plainWeight(matrix, settings, chain, letters);
        pValues[std::lround(weight * settings.scoring.levelsPerNat())] += chain.probability(letters);
    }
    double above = 0;
    for (auto level = pValues.rbegin(); level != pValues.rend(); ++level)
        level->second = above += level->second;
    return pValues;
}

std::vector<Hit> weighEverySegment(std::span<const Matrix> matrices, const ScanSettings& settings,
                                   const PlainChain* fixed, const std::string& sequence) {
    std::vector<Hit> hits;
    for (Position start = 0; start < std::ssize(sequence); ++start) {
        for (std::uint32_t index = 0; index < matrices.size(); ++index) {
            const Matrix& matrix = matrices[index];
            const std::string segment = sequence.substr(start, matrix.width());
            if (std::ssize(segment) < matrix.width() || !isPlain(segment))
                continue;
            const PlainChain local =
                fixed ? PlainChain(0, 0) : windowChain(sequence, start, matrix.width(), settings.background);
            for (const Strand strand : {Strand::Plus, Strand::Minus}) {
                const std::string read = strand == Strand::Plus ? segment : gw::reverseComplement(segment);
                hits.push_back(
                    {start, plainWeight(matrix, settings, fixed ? *fixed : local, read), 1, 0, index, strand});
            }
        }
    }
    return hits;
}

Matrix randomMatrix(int width, Random& random) {
    Matrix matrix{"m" + std::to_string(width), "", std::vector<PerBase>(width)};
    const double sites = std::pow(10, 1 + 2 * random.uniform());
    for (PerBase& column : matrix.counts)
        for (double& count : column)
            count = std::floor(sites * std::pow(random.uniform(), 4));
    return matrix;
}

std::string randomSequence(std::size_t length, Random& random) {
    std::string letters;
    while (letters.size() < length) {
        const double gc = 0.1 + 0.7 * random.uniform();
        const std::int64_t period = random.chance(0.2) ? 1 + random.below(3) : 1000;
        const char lower = random.chance(0.2) ? 0x20 : 0;
        for (std::int64_t at = 0, size = 20 + random.below(200); at < size; ++at)
            letters += at >= period ? letters[letters.size() - period]
                                    : static_cast<char>((random.chance(gc) ? "GC" : "AT")[random.below(2)] | lower);
        if (random.chance(0.2)) {
            const char unsure = "NRSWDn"[random.below(6)]; // Compilers draw a call's arguments in different orders.
            letters.append(random.chance(0.3) ? 70 : 1, unsure);
        }
    }
    return letters.substr(0, length);
}

} // namespace gw::motif::test
