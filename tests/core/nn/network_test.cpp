#include "core/nn/optimiser.h"
#include "core/nn/pass.h"
#include "core/numeric/row_kernels.h"
#include "tests/core/nn/plain_layers.h"

#include <QTest>

#include <numeric>

using namespace gw;
using plain::Matrix;

namespace {

std::vector<float> noise(std::ptrdiff_t count, Random& random) {
    std::vector<float> values(count);
    std::ranges::generate(values, [&] { return static_cast<float>(random.normal()); });
    return values;
}

/// A network that uses every operation, run both by a Pass and by the plain layers.
struct Sampler {
    static constexpr std::ptrdiff_t length = 36, run = 3;
    ParameterLayout layout;
    ParameterBlock table = layout.addTable(5, 4, 1);
    Layer stem = layout.addHiddenLayer({16, 16, 5}), fine = layout.addHiddenLayer({16, 16, 3, 2});
    Layer entry = layout.addHiddenLayer({16, 32}), block = layout.addHiddenLayer({32, 32, 3, 4});
    Layer across = layout.addHiddenLayer({32, 32}), exit = layout.addHiddenLayer({32, 16});
    Layer head = layout.addHiddenLayer({48, 16});
    std::vector<Pass::Place> places{{0, 0}, {0, 7}, {0, 20}, {1, 7}, {1, 18}, {1, 35}};
    std::vector<int> offsets{-3, 0, 2};
    std::vector<float> input;
    std::vector<std::uint16_t> words;

    explicit Sampler(Random& random) : input(noise(2 * length * 16, random)) {
        for (std::ptrdiff_t row = 0; row < 2 * length; ++row)
            words.push_back(static_cast<std::uint16_t>(random.below(5)));
    }

    Tensor operator()(Pass& pass) const {
        const Tensor x = pass.tensor(2, length, 16);
        std::ranges::copy(input, x.values.get());
        pass.embed(x, 8, table, words);
        const Tensor stemmed = pass.convolve(x, stem, {.relu = true});
        Tensor stream = pass.addConvolved(Tensor(stemmed), stemmed, fine, {.relu = true});
        Tensor coarse = pass.convolve(pass.pool(stream, run), entry);
        const Tensor normalised = pass.normalise(coarse);
        coarse = pass.addConvolved(std::move(coarse), normalised, block, {.relu = true});
        const Tensor other = pass.mirror(coarse);
        coarse = pass.addConvolved(std::move(coarse), other, across);
        stream = pass.addRepeated(std::move(stream), pass.convolve(coarse, exit), true);
        return pass.convolve(pass.gather(stream, places, offsets), head);
    }

    Matrix operator()(const std::vector<double>& values) const {
        using namespace plain;
        const auto apply = [&](const Matrix& x, const Layer& layer) {
            return plain::convolve(x, layer.shape, &values[layer.weights], &values[layer.biases]);
        };
        std::array<Matrix, 2> stream, coarse;
        for (int item = 0; item < 2; ++item) {
            Matrix x = toMatrix({&input[item * length * 16], length, 16});
            for (std::ptrdiff_t row = 0; row < length; ++row)
                std::copy_n(&values[table.offset + words[item * length + row] * 4], 4, &x[row][8]);
            stream[item] = relu(apply(x, stem));
            stream[item] = add(stream[item], relu(apply(stream[item], fine)));
            coarse[item] = apply(pool(stream[item], run), entry);
            coarse[item] = add(coarse[item], relu(apply(normalise(coarse[item]), block)));
        }
        for (int item = 0; item < 2; ++item) {
            const Matrix mixed = add(coarse[item], apply(reversed(coarse[1 - item]), across));
            stream[item] = relu(add(stream[item], repeat(apply(mixed, exit), run)));
        }
        Matrix gathered;
        for (const Pass::Place& place : places)
            gathered.push_back(gather(stream[place.item], place.row, offsets));
        return apply(gathered, head);
    }
};

} // namespace

class NetworkTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("instructions");
        for (const std::string& name : instructionSets())
            QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }

    void init() {
        QFETCH_GLOBAL(QString, instructions);
        useInstructionSet(instructions.toStdString());
    }

    void convolutionMatchesItsDefinition() {
        Random random(1);
        for (const Precision precision : {Precision::Single, fastestPrecision()}) {
            for (const FilterShape shape : {FilterShape{16, 32, 9}, {32, 48, 3, 9}, {64, 16, 3, 32}, {512, 16}}) {
                for (const std::ptrdiff_t rows : {1, 2, 23, 301}) {
                    std::vector<float> x = noise(rows * shape.inputs, random), y = noise(rows * shape.outputs, random);
                    const std::vector<float> weights = noise(shape.weightCount(), random), bias = noise(48, random);
                    const std::vector<double> exact(weights.begin(), weights.end()),
                        exactBias(bias.begin(), bias.end());
                    const Rows in{x.data(), rows, shape.inputs}, out{y.data(), rows, shape.outputs};
                    const Matrix expected = plain::add(
                        plain::toMatrix(out),
                        plain::relu(plain::convolve(plain::toMatrix(in), shape, exact.data(), exactBias.data())));
                    convolve(in, Filter(shape, weights.data(), precision), {bias.data(), true, y.data()}, out);
                    QVERIFY(plain::largestDifference(plain::toMatrix(out), expected) <
                            (precision == Precision::Single ? 2e-4 : 0.3));
                }
            }
        }
    }

    void weightGradientMatchesItsDefinition() {
        Random random(2);
        for (const Precision precision : {Precision::Single, fastestPrecision()}) {
            for (const FilterShape shape : {FilterShape{16, 32, 9}, {32, 16, 3, 9}, {512, 16}}) {
                for (const std::ptrdiff_t rows : {1, 7, 600}) {
                    const std::vector<float> x = noise(rows * shape.inputs, random);
                    const std::vector<float> slopes = noise(rows * shape.outputs, random);
                    std::vector<float> result(shape.weightCount(), 1);
                    addWeightGradient({x.data(), rows, shape.inputs}, {slopes.data(), rows, shape.outputs}, shape,
                                      precision, result.data());
                    for (std::ptrdiff_t weight = 0; weight < shape.weightCount(); weight += 7) {
                        const std::ptrdiff_t output = weight % shape.outputs,
                                             input = weight / shape.outputs % shape.inputs;
                        const std::ptrdiff_t shift =
                            weight / shape.outputs / shape.inputs * shape.dilation - shape.reach();
                        double expected = 1;
                        for (std::ptrdiff_t row = std::max<std::ptrdiff_t>(0, -shift);
                             row < std::min(rows, rows - shift); ++row)
                            expected += x[(row + shift) * shape.inputs + input] * slopes[row * shape.outputs + output];
                        QVERIFY(std::abs(result[weight] - expected) < (precision == Precision::Single ? 2e-4 : 0.3));
                    }
                }
            }
        }
    }

    void passMatchesPlainLayersAndTheirFiniteDifferences() {
        Random random(3);
        const Sampler network(random);
        std::vector<float> values = network.layout.randomValues(random);
        for (float& value : values)
            value += 0.02f * static_cast<float>(random.normal());
        const Weights weights(network.layout, values, Weights::Use::Training, Precision::Single);
        std::vector<double> exact(values.begin(), values.end());
        Workspace workspace;

        Pass inference(weights, workspace);
        QVERIFY(plain::largestDifference(plain::toMatrix(network(inference).rows()), network(exact)) < 1e-4);

        std::vector<float> gradient(values.size());
        Pass training(weights, workspace, gradient, random);
        const Tensor output = network(training);
        const std::vector<float> slopes = noise(output.rows().size(), random);
        std::ranges::copy(slopes, output.gradients.get());
        training.backward();

        const auto lossWith = [&](std::ptrdiff_t parameter, double change) {
            std::vector<double> changed = exact;
            changed[parameter] += change;
            double loss = 0;
            auto slope = slopes.begin();
            for (const plain::Row& row : network(changed))
                for (const double value : row)
                    loss += value * *slope++;
            return loss;
        };
        for (const ParameterBlock& block : network.layout.blocks()) {
            for (int sample = 0; sample < 6; ++sample) {
                const std::ptrdiff_t parameter = block.offset + random.below(block.size());
                const double expected = (lossWith(parameter, 1e-6) - lossWith(parameter, -1e-6)) / 2e-6;
                QVERIFY2(
                    std::abs(gradient[parameter] - expected) < 1e-4 * (1 + std::abs(expected)),
                    qPrintable(
                        QString("parameter %1: %2, not %3").arg(parameter).arg(gradient[parameter]).arg(expected)));
            }
        }
    }

    void dropoutKeepsTheMeanAndTheBase() {
        std::vector<float> y(160000, 3);
        const std::vector<float> base(y.size(), 2);
        dropUnits({y.data(), 10000, 16}, base.data(), 0.25f, 7);
        QVERIFY(std::abs(std::ranges::count(y, 2.0f) - 40000) < 700);
        QVERIFY(std::abs(std::accumulate(y.begin(), y.end(), 0.0) / 160000 - 3) < 0.006);
    }

    void orthogonalisingEvensOutSingularValues() {
        // Columns on different rows are already at right angles, so their lengths are the singular values.
        std::vector<float> matrix(32 * 16);
        for (int column = 0; column < 16; ++column)
            matrix[2 * column * 16 + column] = -static_cast<float>(1 + column * column) / 4;
        orthogonalise({matrix.data(), 32, 16}, Precision::Single);
        for (int column = 0; column < 16; ++column)
            QVERIFY(std::abs(matrix[2 * column * 16 + column] + 0.95) < 0.3);
        QCOMPARE(std::ranges::count(matrix, 0.0f), 31 * 16);
    }

    void descentFindsTheMinimumOfABowl() {
        ParameterLayout layout;
        layout.addHiddenLayer({16, 16, 3});
        Random random(4);
        std::vector<float> values = layout.randomValues(random), gradient(values.size());
        const std::vector<float> target = noise(layout.size(), random);
        OptimiserState state;
        for (int step = 0; step < 400; ++step) {
            std::ranges::transform(values, target, gradient.begin(), std::minus());
            descend(layout, gradient, 0.1f * (1 - static_cast<float>(step) / 400), 0, state, values);
        }
        QVERIFY(std::ranges::all_of(gradient, [](float gap) { return std::abs(gap) < 0.02; }));
    }
};

QTEST_GUILESS_MAIN(NetworkTest)
#include "network_test.moc"
