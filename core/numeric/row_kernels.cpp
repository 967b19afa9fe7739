#include "core/numeric/row_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/row_kernels.cpp"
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

HWY_INLINE Vector load(const float* from) {
    return hn::LoadU(tag, from);
}

HWY_INLINE Vector loadOrZero(const float* from, Index at) {
    return from ? load(from + at) : hn::Zero(tag);
}

HWY_INLINE void store(Vector value, float* to) {
    hn::StoreU(value, tag, to);
}

struct Means {
    Vector plain;
    Vector weighted;
};

/// The means of x and of x × weights, in every lane.
HWY_INLINE Means meansOf(const float* x, const float* weights, Index width) {
    Vector plain = hn::Zero(tag), weighted = hn::Zero(tag);
    for (Index column = 0; column < width; column += lanes) {
        plain += load(x + column);
        weighted = hn::MulAdd(load(x + column), load(weights + column), weighted);
    }
    const Vector share = hn::Set(tag, 1 / static_cast<float>(width));
    return {hn::SumOfLanes(tag, plain) * share, hn::SumOfLanes(tag, weighted) * share};
}

} // namespace

void normaliseRows(ConstRows x, Rows y, float* scales) {
    for (Index row = 0; row < x.count; ++row) {
        const auto [mean, square] = meansOf(x[row], x[row], x.width);
        const Vector variance = hn::ZeroIfNegative(hn::NegMulAdd(mean, mean, square));
        const Vector scale = hn::Set(tag, 1) / hn::Sqrt(variance + hn::Set(tag, 1e-5f));
        scales[row] = hn::GetLane(scale);
        for (Index column = 0; column < x.width; column += lanes)
            store((load(x[row] + column) - mean) * scale, y[row] + column);
    }
}

void addNormaliseGradient(ConstRows y, const float* scales, ConstRows yGradient, Rows xGradient) {
    for (Index row = 0; row < y.count; ++row) {
        const auto [mean, along] = meansOf(yGradient[row], y[row], y.width);
        const Vector scale = hn::Set(tag, scales[row]);
        for (Index column = 0; column < y.width; column += lanes) {
            const Vector free = hn::NegMulAdd(load(y[row] + column), along, load(yGradient[row] + column) - mean);
            store(hn::MulAdd(free, scale, load(xGradient[row] + column)), xGradient[row] + column);
        }
    }
}

void sumRuns(ConstRows fine, float scale, bool accumulate, Rows coarse) {
    const Index run = fine.count / coarse.count;
    for (Index row = 0; row < coarse.count; ++row) {
        for (Index column = 0; column < fine.width; column += lanes) {
            Vector sum = hn::Zero(tag);
            for (Index i = 0; i < run; ++i)
                sum += load(fine[row * run + i] + column);
            const Vector before = loadOrZero(accumulate ? coarse[row] : nullptr, column);
            store(hn::MulAdd(sum, hn::Set(tag, scale), before), coarse[row] + column);
        }
    }
}

void addRepeated(ConstRows x, ConstRows coarse, float scale, bool relu, Rows y) {
    const Index run = x.count / coarse.count;
    const Vector floor = hn::Set(tag, relu ? 0 : hwy::LowestValue<float>());
    for (Index row = 0; row < coarse.count; ++row) {
        for (Index column = 0; column < x.width; column += lanes) {
            const Vector term = load(coarse[row] + column) * hn::Set(tag, scale);
            for (Index i = row * run; i < (row + 1) * run; ++i)
                store(hn::Max(floor, load(x[i] + column) + term), y[i] + column);
        }
    }
}

void addRows(ConstRows from, bool reversed, Rows to) {
    for (Index row = 0; row < to.count; ++row) {
        const float* source = from[reversed ? to.count - 1 - row : row];
        for (Index column = 0; column < to.width; column += lanes)
            store(load(to[row] + column) + load(source + column), to[row] + column);
    }
}

void addColumnSums(ConstRows x, float* sums) {
    constexpr Index run = 32;
    for (Index first = 0; first < x.count; first += run) {
        for (Index column = 0; column < x.width; column += lanes) {
            Vector sum = hn::Zero(tag);
            for (Index row = first; row < HWY_MIN(first + run, x.count); ++row)
                sum += load(x[row] + column);
            store(load(sums + column) + sum, sums + column);
        }
    }
}

void passWhereActive(ConstRows y, const float* base, ConstRows yGradient, float scale, Rows sumGradient) {
    for (Index at = 0; at < y.size(); at += lanes) {
        const auto active = load(y.data + at) > loadOrZero(base, at);
        store(hn::IfThenElseZero(active, load(yGradient.data + at) * hn::Set(tag, scale)), sumGradient.data + at);
    }
}

void dropUnits(Rows y, const float* base, float rate, std::uint32_t seed) {
    // A hash of each unit's index decides, so that every instruction set drops the same units.
    const hn::RebindToUnsigned<Tag> bits;
    const auto dropBelow = hn::Set(bits, static_cast<std::uint32_t>(0x1p32 * rate));
    const Vector scale = hn::Set(tag, 1 / (1 - rate));
    auto index = hn::Iota(bits, 0) + hn::Set(bits, seed);
    for (Index at = 0; at < y.size(); at += lanes, index += hn::Set(bits, lanes)) {
        auto hash = index * hn::Set(bits, 0x9E3779B1);
        hash = (hash ^ hn::ShiftRight<15>(hash)) * hn::Set(bits, 0x85EBCA6B);
        hash = (hash ^ hn::ShiftRight<13>(hash)) * hn::Set(bits, 0xC2B2AE35);
        const Vector floor = loadOrZero(base, at);
        const Vector unit = hn::IfThenZeroElse(hn::RebindMask(tag, hash < dropBelow), load(y.data + at) - floor);
        store(hn::MulAdd(unit, scale, floor), y.data + at);
    }
}

} // namespace gw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gw {

HWY_EXPORT(normaliseRows);
void normaliseRows(ConstRows x, Rows y, float* scales) {
    HWY_DYNAMIC_DISPATCH(normaliseRows)(x, y, scales);
}

HWY_EXPORT(addNormaliseGradient);
void addNormaliseGradient(ConstRows y, const float* scales, ConstRows yGradient, Rows xGradient) {
    HWY_DYNAMIC_DISPATCH(addNormaliseGradient)(y, scales, yGradient, xGradient);
}

HWY_EXPORT(sumRuns);
void sumRuns(ConstRows fine, float scale, bool accumulate, Rows coarse) {
    HWY_DYNAMIC_DISPATCH(sumRuns)(fine, scale, accumulate, coarse);
}

HWY_EXPORT(addRepeated);
void addRepeated(ConstRows x, ConstRows coarse, float scale, bool relu, Rows y) {
    HWY_DYNAMIC_DISPATCH(addRepeated)(x, coarse, scale, relu, y);
}

HWY_EXPORT(addRows);
void addRows(ConstRows from, bool reversed, Rows to) {
    HWY_DYNAMIC_DISPATCH(addRows)(from, reversed, to);
}

HWY_EXPORT(addColumnSums);
void addColumnSums(ConstRows x, float* sums) {
    HWY_DYNAMIC_DISPATCH(addColumnSums)(x, sums);
}

HWY_EXPORT(passWhereActive);
void passWhereActive(ConstRows y, const float* base, ConstRows yGradient, float scale, Rows sumGradient) {
    HWY_DYNAMIC_DISPATCH(passWhereActive)(y, base, yGradient, scale, sumGradient);
}

HWY_EXPORT(dropUnits);
void dropUnits(Rows y, const float* base, float rate, std::uint32_t seed) {
    HWY_DYNAMIC_DISPATCH(dropUnits)(y, base, rate, seed);
}

} // namespace gw
#endif
