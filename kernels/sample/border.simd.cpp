// CLAMP_TO_BORDER and CLAMP (OpenGL 3.3, section 3.8.11). Where a filter reaches past an edge, the texels that it still
// reads keep their proportions, which are those of CLAMP_TO_EDGE. So a lookup runs as that, and its result is mixed
// with the border by the share of the weight that fell inside. No other stage knows of borders.
#include <limits>

#include "kernels/desktop_gl.hpp"
#include "kernels/sample/cube.hpp"
#include "kernels/sample/footprint.hpp"
#include "kernels/texel/codec.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

bool readsBorder(GLenum wrap) { return wrap == GL_CLAMP_TO_BORDER || wrap == GL_CLAMP; }

int wrappedAxes(const Sampler& sampler) { return sampler.target == GL_TEXTURE_3D ? 3 : 2; }

// Within the range of the field, but not rounded to it.
Floats inRangeOf(Floats value, int bits, ChannelKind kind) {
    constexpr float largestHalf = 65504;
    switch (kind) {
        case ChannelKind::Unorm: return clamped(value, 0, 1);
        case ChannelKind::Snorm: return clamped(value, -1, 1);
        case ChannelKind::Float: return bits == 32 ? value : clamped(value, bits < 16 ? 0 : -largestHalf, largestHalf);
        default: return unpackField({packField(value, bits, kind)}, {0, uint8_t(bits)}, kind);
    }
}

Floats borderChannel(const Sampler& sampler, int channel) {
    const TexelFormat& format = *sampler.format;
    const Channel field = channel == 0 && format.depth.bits ? format.depth : format.color[channel];
    if (!field.bits) return channel == 3 ? oneOf(format) : 0.0f;
    const bool isLuminance = field == format.color[0];
    return inRangeOf(as<Floats>(Uints(sampler.state.borderColor[isLuminance ? 0 : channel])), field.bits, format.kind);
}

// CLAMP keeps the coordinate on the texture, so the border gets at most half of a linear filter.
[[gnu::always_inline]] inline Floats linearShare(Floats coordinate, Floats size, GLenum wrap, int offset) {
    const Floats position = fused(coordinate, size, float(offset));
    const Floats share = clamped(lesser(position, size - position) + 0.5f, wrap == GL_CLAMP ? 0.5f : 0, 1);
    constexpr float rounder = 1 << (std::numeric_limits<float>::digits - 1 - fractionBits);  // as weights are rounded
    return (share + rounder) - rounder;
}

[[gnu::always_inline]] inline Floats nearestShare(Floats coordinate, Floats size, GLenum wrap, int offset) {
    if (wrap == GL_CLAMP) return 1.0f;
    const Floats position = coordinate * size;
    return choose((position >= float(-offset)) & (position < size - float(offset)), Floats(1.0f), Floats(0.0f));
}

// Of one vector's weights in one level, how much falls on texels.
template <class Level>
[[gnu::always_inline]] inline Floats shareInside(const Sampler& sampler, const SampleCoordinates& at, int lane,
                                                 const Level& level) {
    const SamplerPlan& plan = sampler.plan;
    Floats3 point = {argument(at, 0, lane), argument(at, 1, lane),
                     sampler.target == GL_TEXTURE_2D ? 0.0f : argument(at, 2, lane)};
    if (sampler.target == GL_TEXTURE_CUBE_MAP) {
        const auto [s, t] = CubeFace(point).placeOf(point);
        point = {s, t, 0.0f};
    }
    const auto filtered = [&](bool isLinear) __attribute__((always_inline)) {
        Floats share = 1.0f;
        unrolled<3>([&]<int axis>() __attribute__((always_inline)) {
            const GLenum wrap = sampler.state.wrap[axis];
            if (axis >= wrappedAxes(sampler) || !readsBorder(wrap)) return;
            const Floats size = toFloats(level(axis == 0 ? plan.width : axis == 1 ? plan.height : plan.depth));
            share *= isLinear ? linearShare(point[axis], size, wrap, at.offset[axis])
                              : nearestShare(point[axis], size, wrap, at.offset[axis]);
        });
        return share;
    };
    const Floats magnified = filtered(plan.magnifiesLinearly);
    if (!at.isMinified || plan.minifiesLinearly == plan.magnifiesLinearly) return magnified;
    return choose(load<Floats>(*at.lod, lane) > 0.0f, filtered(plan.minifiesLinearly), magnified);
}

// Two levels have shares of their own, so the level of detail moves towards the one with more of its weight inside.
[[gnu::always_inline]] inline Floats shareOfLevels(const Sampler& sampler, const SampleCoordinates& at, int lane,
                                                   Row& movedLod) {
    const Floats lod = load<Floats>(*at.lod, lane);
    store(movedLod, lane, lod);
    MipLevels levels = chooseLevels(sampler.plan, lod);
    const Floats finer = shareInside(sampler, at, lane, EachLevel{levels.finer});
    if (xsimd::none(levels.fraction > 0.0f)) return finer;

    const Floats coarser = shareInside(sampler, at, lane, EachLevel{levels.finer + 1});
    const Floats share = lerp(finer, coarser, levels.fraction);
    constexpr float stillMinified = 0x1p-100f;
    const Floats moved = greater(toFloats(levels.finer) + levels.fraction * coarser / share, stillMinified);
    store(movedLod, lane, choose((levels.fraction > 0.0f) & (finer != coarser), moved, lod));
    return share;
}

void mixWithBorder(const Sampler& sampler, const Row& shares, const Row& reference, Row* __restrict results,
                   int count) {
    const auto mix = [&](Row& row, auto borderAt) {
        for (int lane = 0; lane < count; lane += lanes) {
            const Floats share = load<Floats>(shares, lane), inside = load<Floats>(row, lane);
            store(row, lane, choose(share == 1.0f, inside, lerp(borderAt(lane), inside, share)));
        }
    };
    const auto& border = sampler.plan.border;
    if (const DepthComparer compare = stagesOf(sampler).compare) {
        Row texels, passes;
        for (int lane = 0; lane < count; lane += lanes) store(texels, lane, Uints(border[0]));
        compare(sampler, texels, reference, passes, count);
        return mix(*results, [&](int lane) { return load<Floats>(passes, lane); });
    }
    for (int channel = 0; channel < 4; ++channel)
        mix(results[channel], [value = as<Floats>(Uints(border[channel]))](int) { return value; });
}

}  // namespace

void planBorder(const Sampler& sampler, SamplerPlan& plan) {
    plan.hasBorder = false;
    for (int axis = 0; axis < 3; ++axis) {
        const GLenum wrap = sampler.state.wrap[axis];
        if (!readsBorder(wrap)) continue;
        plan.wrap[axis] = GL_CLAMP_TO_EDGE;
        plan.hasBorder |= axis < wrappedAxes(sampler) && (wrap != GL_CLAMP || filtersLinearly(plan));
    }
    if (sampler.target == GL_TEXTURE_CUBE_MAP && sampler.seamlessCube) plan.hasBorder = false;
    if (!plan.hasBorder) return;

    for (int channel = 0; channel < 4; ++channel)
        plan.border[channel] = as<Uints>(borderChannel(sampler, channel)).get(0);
    if (plan.resultRows > 1) return;
    const Channel depth = sampler.format->depth;
    plan.border[0] = packField(clamped(borderChannel(sampler, 0), 0, 1), depth.bits, sampler.format->kind).get(0)
                     << depth.offset;
}

void sampleWithBorder(const Sampler& sampler, SampleCoordinates at, const Row& reference, Row* results, int count) {
    const bool isMipmapped = at.isMinified && sampler.plan.lastLevel > 0;
    Row shares, movedLod;
    Floats least = 1.0f;
    for (int lane = 0; lane < count; lane += lanes) {
        const Floats share =
            isMipmapped ? shareOfLevels(sampler, at, lane, movedLod) : shareInside(sampler, at, lane, OneLevel{0});
        store(shares, lane, share);
        least = lesser(least, share);
    }
    if (isMipmapped) at.lod = &movedLod;
    at.ignoresBorder = true;
    sampleAt(sampler, at, reference, results, count);
    if (xsimd::any(least < 1.0f)) mixWithBorder(sampler, shares, reference, results, count);
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
