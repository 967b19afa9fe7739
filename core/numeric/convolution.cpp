#include "core/numeric/convolution.h"

#include <algorithm>
#include <cassert>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/convolution.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gw::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Index = std::ptrdiff_t;
using Tag = hn::CappedTag<float, widthStep>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr Index lanes = hn::MaxLanes(tag);

/// With two vectors a row, as many sums as leave registers for the factors.
constexpr Index tileRows = HWY_TARGET == HWY_AVX3 ? 8 : 6;

/// Operands are prepared a block at a time, in stack space of this many floats, and used while in the nearest cache.
constexpr Index blockSpace = 16384;
constexpr Index blockTarget = 4096;

// A 32-bit word of an operand holds `depth` successive factors of a dot product.

struct SingleWords {
    static constexpr Index depth = 1;
    static HWY_INLINE Vector multiplyAdd(Vector a, Vector b, Vector sum) { return hn::MulAdd(a, b, sum); }
    static HWY_INLINE void packAlongRow(const float* from, float* to) { hn::StoreU(hn::LoadU(tag, from), tag, to); }
    static HWY_INLINE Vector packAcrossRows(Vector first, Vector) { return first; }
};

#if HWY_TARGET == HWY_AVX3
/// Highway 1.0 has neither instruction. As assembly they need no compiler flag that would leak into other code.
struct BfloatWords {
    static constexpr Index depth = 2;
    static HWY_INLINE Vector multiplyAdd(Vector a, Vector b, Vector sum) {
        asm("vdpbf16ps %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
        return sum;
    }
    static HWY_INLINE void packAlongRow(const float* from, float* to) {
        __m256 words;
        asm("vcvtneps2bf16 %1, %0" : "=v"(words) : "v"(hn::LoadU(tag, from).raw));
        _mm256_storeu_ps(to, words);
    }
    static HWY_INLINE Vector packAcrossRows(Vector first, Vector second) {
        const hn::RebindToUnsigned<Tag> bits;
        const auto half = hn::Set(bits, 0x8000);
        const auto low = hn::ShiftRight<16>(hn::BitCast(bits, first) + half);
        const auto high = (hn::BitCast(bits, second) + half) & hn::Set(bits, 0xFFFF0000);
        return hn::BitCast(tag, low | high);
    }
};
#endif

template <class Work>
auto withWords([[maybe_unused]] Precision precision, Work work) {
#if HWY_TARGET == HWY_AVX3
    if (precision == Precision::Bfloat16)
        return work(BfloatWords());
#endif
    return work(SingleWords());
}

/// c(i, j) = finish(sum over tap and k of a[i * rowStep + tap * tapStep + k * wordStep] * b(tap * words + k, j)).
/// Both b and c have `columns` columns.
struct Product {
    const float* a;
    Index rowStep, tapStep, wordStep;
    Index taps, words;
    const float* b;
    Index columns;
    Finish finish;
    float* c;
};

template <class Words, Index Height, Index Vectors>
HWY_INLINE void multiplyTile(const Product& p, Index row, Index column) {
    Vector sums[Height][Vectors];
#pragma GCC unroll 16
    for (Index n = 0; n < Height * Vectors; ++n)
        sums[n / Vectors][n % Vectors] =
            p.finish.bias ? hn::LoadU(tag, p.finish.bias + column + n % Vectors * lanes) : hn::Zero(tag);

    const Index rowStep = p.rowStep, wordStep = p.wordStep, columns = p.columns;
    const float* b = p.b + column;
    for (Index tap = 0; tap < p.taps; ++tap) {
        const float* a = p.a + row * rowStep + tap * p.tapStep;
        for (const float* end = b + p.words * columns; b != end; a += wordStep, b += columns) {
            Vector factors[Vectors];
#pragma GCC unroll 2
            for (Index v = 0; v < Vectors; ++v)
                factors[v] = hn::LoadU(tag, b + v * lanes);
#pragma GCC unroll 16
            for (Index i = 0; i < Height; ++i) {
                const Vector word = hn::Set(tag, a[i * rowStep]);
#pragma GCC unroll 2
                for (Index v = 0; v < Vectors; ++v)
                    sums[i][v] = Words::multiplyAdd(word, factors[v], sums[i][v]);
            }
        }
    }

    const Vector floor = hn::Set(tag, p.finish.relu ? 0 : hwy::LowestValue<float>());
    const float* const addend = p.finish.addend;
    float* const c = p.c;
#pragma GCC unroll 16
    for (Index n = 0; n < Height * Vectors; ++n) {
        const Index at = (row + n / Vectors) * columns + column + n % Vectors * lanes;
        const Vector value = hn::Max(floor, sums[n / Vectors][n % Vectors]);
        hn::StoreU(addend ? value + hn::LoadU(tag, addend + at) : value, tag, c + at);
    }
}

template <class Words, Index Height, Index Vectors>
HWY_INLINE void multiplyColumn(const Product& product, Index row, Index rows, Index column) {
    for (; row + Height <= rows; row += Height)
        multiplyTile<Words, Height, Vectors>(product, row, column);
    if constexpr (Height > 1)
        multiplyColumn<Words, Height <= 4 ? Height / 2 : 4, Vectors>(product, row, rows, column);
}

template <class Words>
HWY_NOINLINE void multiply(const Product& product, Index rows) {
    Index column = 0;
    for (; column + 2 * lanes <= product.columns; column += 2 * lanes)
        multiplyColumn<Words, tileRows, 2>(product, 0, rows, column);
    if (column < product.columns)
        multiplyColumn<Words, tileRows * 3 / 2, 1>(product, 0, rows, column);
}

/// `rows` of x from `first`, zeros beyond its ends, each word holding neighbouring columns.
template <class Words>
const float* packAlongRows(ConstRows x, Index first, Index rows, float* space) {
    const Index begin = std::max<Index>(first, 0), end = std::min(first + rows, x.count);
    if (Words::depth == 1 && end - begin == rows)
        return x[first];
    const Index words = x.width / Words::depth;
    float* to = std::fill_n(space, (begin - first) * words, 0.0f);
    for (const float *from = x[begin], *last = x[end]; from != last; from += lanes, to += lanes / Words::depth)
        Words::packAlongRow(from, to);
    std::fill(to, space + rows * words, 0.0f);
    return space;
}

/// As packAlongRows, but each word holds one column of two rows that lie `gap` apart.
template <class Words>
const float* packAcrossRows(ConstRows x, Index first, Index rows, Index gap, float* space) {
    if (Words::depth == 1 && first >= 0 && first + rows <= x.count)
        return x[first];
    float* to = space;
    for (Index row = first; row < first + rows; ++row) {
        const bool hasNear = row >= 0 && row < x.count, hasFar = row + gap >= 0 && row + gap < x.count;
        for (Index column = 0; column < x.width; column += lanes, to += lanes) {
            const Vector near = hasNear ? hn::LoadU(tag, x[row] + column) : hn::Zero(tag);
            const Vector far = hasFar ? hn::LoadU(tag, x[row + gap] + column) : hn::Zero(tag);
            hn::StoreU(Words::packAcrossRows(near, far), tag, to);
        }
    }
    return space;
}

template <class Words>
void convolveAs(ConstRows x, const Filter& filter, Finish finish, Rows y) {
    HWY_ALIGN_MAX float space[blockSpace];
    const FilterShape shape = filter.shape;
    const Index words = shape.inputs / Words::depth;
    const Index blockRows = std::max<Index>(blockTarget / words / 24, 1) * 24;
    const Index runs = shape.dilation == 1 ? 1 : shape.taps; // Undilated taps lie end to end.
    for (Index first = 0; first < x.count; first += blockRows) {
        const Index rows = std::min(blockRows, x.count - first);
        const float* block = packAlongRows<Words>(x, first - shape.reach(), rows + 2 * shape.reach(), space);
        const Finish here{finish.bias, finish.relu, finish.addend ? finish.addend + first * y.width : nullptr};
        multiply<Words>({block, words, shape.dilation * words, 1, runs, words * shape.taps / runs, filter.packed.data(),
                         shape.outputs, here, y[first]},
                        rows);
    }
}

template <class Words>
void addWeightGradientAs(ConstRows x, ConstRows sumGradient, FilterShape shape, float* weightGradient) {
    HWY_ALIGN_MAX float inputSpace[blockSpace];
    HWY_ALIGN_MAX float gradientSpace[blockSpace];
    const Index blockWords = std::max<Index>(blockTarget / std::max(shape.inputs, shape.outputs), 24);
    const Index runs = shape.dilation == 1 ? 1 : shape.taps;
    for (Index first = 0; first < x.count; first += blockWords * Words::depth) {
        const Index words = std::min(blockWords, (x.count - first + Words::depth - 1) / Words::depth);
        const float* inputs =
            packAcrossRows<Words>(x, first - shape.reach(), words + 2 * shape.reach(), words, inputSpace);
        const float* gradients = packAcrossRows<Words>(sumGradient, first, words, words, gradientSpace);
        for (Index run = 0; run < runs; ++run) {
            float* sums = weightGradient + run * shape.inputs * shape.outputs;
            multiply<Words>({inputs + run * shape.dilation * shape.inputs,
                             1,
                             0,
                             shape.inputs,
                             1,
                             words,
                             gradients,
                             shape.outputs,
                             {.addend = sums},
                             sums},
                            shape.inputs * shape.taps / runs);
        }
    }
}

template <class Words>
AlignedFloats packWeightsAs(ConstRows weights) {
    AlignedFloats packed(weights.size() / Words::depth);
    float* to = packed.data();
    for (Index row = 0; row < weights.count; row += Words::depth)
        for (Index column = 0; column < weights.width; column += lanes, to += lanes)
            hn::StoreU(Words::packAcrossRows(hn::LoadU(tag, weights[row] + column),
                                             hn::LoadU(tag, weights[row + Words::depth - 1] + column)),
                       tag, to);
    return packed;
}

} // namespace

bool hasBfloatKernels() {
#if HWY_TARGET == HWY_AVX3
    return __builtin_cpu_supports("avx512bf16");
#else
    return false;
#endif
}

AlignedFloats packWeights(ConstRows weights, Precision precision) {
    return withWords(precision, [&]<class Words>(Words) { return packWeightsAs<Words>(weights); });
}

void convolve(ConstRows x, const Filter& filter, Finish finish, Rows y) {
    withWords(filter.precision, [&]<class Words>(Words) { convolveAs<Words>(x, filter, finish, y); });
}

void addWeightGradient(ConstRows x, ConstRows sumGradient, FilterShape shape, Precision precision, float* result) {
    withWords(precision, [&]<class Words>(Words) { addWeightGradientAs<Words>(x, sumGradient, shape, result); });
}

} // namespace gw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gw {

HWY_EXPORT(hasBfloatKernels);
HWY_EXPORT(packWeights);
HWY_EXPORT(convolve);
HWY_EXPORT(addWeightGradient);

Precision fastestPrecision() {
    return HWY_DYNAMIC_DISPATCH(hasBfloatKernels)() ? Precision::Bfloat16 : Precision::Single;
}

bool FilterShape::supported() const {
    // With these bounds a block of rows and its reach fit the kernels' stack space.
    const auto fits = [&](std::ptrdiff_t width) {
        return width > 0 && width % widthStep == 0 && width <= 512 && 2 * reach() * width <= 4096;
    };
    return taps > 0 && taps % 2 == 1 && taps <= 64 && dilation > 0 && dilation <= 64 && fits(inputs) && fits(outputs);
}

Filter::Filter(FilterShape shape, const float* weights, Precision precision)
    : shape(shape), precision(precision),
      packed(HWY_DYNAMIC_DISPATCH(packWeights)({weights, shape.taps * shape.inputs, shape.outputs}, precision)) {
    assert(shape.supported());
}

Filter Filter::transposed(FilterShape shape, const float* weights, Precision precision) {
    std::vector<float> turned(shape.weightCount());
    for (std::ptrdiff_t tap = 0; tap < shape.taps; ++tap)
        for (std::ptrdiff_t input = 0; input < shape.inputs; ++input)
            for (std::ptrdiff_t output = 0; output < shape.outputs; ++output)
                turned[((shape.taps - 1 - tap) * shape.outputs + output) * shape.inputs + input] = *weights++;
    std::swap(shape.inputs, shape.outputs);
    return {shape, turned.data(), precision};
}

void convolve(ConstRows x, const Filter& filter, Finish finish, Rows y) {
    assert(x.width == filter.shape.inputs && y.width == filter.shape.outputs && x.count == y.count);
    HWY_DYNAMIC_DISPATCH(convolve)(x, filter, finish, y);
}

void addWeightGradient(ConstRows x, ConstRows sumGradient, FilterShape shape, Precision precision,
                       float* weightGradient) {
    assert(x.width == shape.inputs && sumGradient.width == shape.outputs && x.count == sumGradient.count);
    HWY_DYNAMIC_DISPATCH(addWeightGradient)(x, sumGradient, shape, precision, weightGradient);
}

} // namespace gw
#endif
