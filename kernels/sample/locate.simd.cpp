// Locates the texels of a lookup, in 2D, array and 3D textures.
#include <bit>

#include "kernels/sample/footprint.hpp"

namespace lanegl::simd {
namespace {

template <class Level>
[[gnu::always_inline]] inline Plane sliceOf(const SamplerPlan& plan, const Level& level, Ints slice) {
    Plane plane = planeOf(plan, level);
    WideLanes index = widen(slice), texels = widen(level(plan.sliceTexels));
    plane.start = advanced(plan, plane.start, {index[0] * texels[0], index[1] * texels[1]});
    return plane;
}

[[gnu::always_inline]] inline Coordinate coordinateOf(const SamplerPlan& plan, const Points& points, int axis,
                                                      int lane) {
    return {argument(points, axis, lane), plan.wrap[axis], points.offset[axis]};
}

template <bool isLinear, bool isMipmapped, bool isLayered>
[[gnu::always_inline]] inline void locateFlatVector(const SamplerPlan& plan, const Points& points, int lane,
                                                    Site& site) {
    Coordinate s = coordinateOf(plan, points, 0, lane), t = coordinateOf(plan, points, 1, lane);
    Filtering filtering(plan, points, lane);
    const Ints layer =
        isLayered ? truncated(clamped(argument(points, 2, lane) + 0.5f, 0, float(plan.depth[0] - 1))) : 0;
    locateLevels<isMipmapped>(
        plan, points, lane, site, [&](auto level, Footprint& footprint) __attribute__((always_inline)) {
            locateInPlane<isLinear>(plan, isLayered ? sliceOf(plan, level, layer) : planeOf(plan, level), s, t,
                                    filtering, footprint);
        });
}

// Locates the vectors that have their bit set.
template <bool isLinear, bool isMipmapped, bool isLayered>
[[gnu::noinline]] void locateFlatVectors(const SamplerPlan& plan, const Points& points, Site* __restrict sites,
                                         unsigned vectors) {
    for (; vectors; vectors &= vectors - 1) {
        const int vector = std::countr_zero(vectors);
        locateFlatVector<isLinear, isMipmapped, isLayered>(plan, points, vector * lanes, sites[vector]);
    }
}

template <bool isLinear, bool isMipmapped, bool isLayered>
void locateFlat(const Sampler& sampler, const Points& points, Site* sites, int count) {
    locateFlatVectors<isLinear, isMipmapped, isLayered>(sampler.plan, points, sites, (1u << count / lanes) - 1);
}

// Locates vectors as if every texel were inside its level, and returns a bit for each where one is not. They take each
// step together, since one vector alone is a chain of results that wait for each other.
template <int vectors, bool isMipmapped>
[[gnu::always_inline]] inline unsigned locateInteriors(const SamplerPlan& plan, const Points& points, int first,
                                                       Site* __restrict sites) {
    std::array<std::conditional_t<isMipmapped, EachLevel, BaseLevel>, vectors> levels;
    std::array<Floats, vectors> s, t;
    std::array<Ints, vectors> x, y, inside;
    bool isBlended = false;
#pragma GCC unroll 4
    for (int v = 0; v < vectors; ++v) {
        levels[v] = startSite<isMipmapped>(plan, points, first + v * lanes, sites[v]);
        isBlended |= sites[v].isBlended;
        // NaN lands outside, as does whatever is too large to convert.
        const auto scaled = [&](int axis) __attribute__((always_inline)) {
            const Floats value = argument(points, axis, first + v * lanes);
            const float period = plan.wrap[axis] == GL_REPEAT ? 1 : 0;
            return greater(fused(xsimd::floor(value), -period, value), -16.0f) * float(wholeWeight);
        };
        s[v] = scaled(0);
        t[v] = scaled(1);
        inside[v] = -1;
    }
    const auto locateLevel = [&](Footprint Site::* footprint) __attribute__((always_inline)) {
#pragma GCC unroll 4
        for (int v = 0; v < vectors; ++v) {
            x[v] = rounded(linearPosition(s[v], levels[v](plan.width), points.offset[0]));
            y[v] = rounded(linearPosition(t[v], levels[v](plan.height), points.offset[1]));
        }
#pragma GCC unroll 4
        for (int v = 0; v < vectors; ++v) {
            Plane plane = planeOf(plan, levels[v]);
            inside[v] &= insideSigns(plane, x[v], y[v]);
            locateInterior(plan, plane, x[v], y[v], sites[v].*footprint);
            levels[v].index += 1;
        }
    };
    locateLevel(&Site::first);
    if (isBlended) locateLevel(&Site::second);
    unsigned missed = 0;
    for (int v = 0; v < vectors; ++v) missed |= unsigned(xsimd::any(inside[v] >= 0)) << v;
    return missed;
}

// The usual case, a 2D texture that is always filtered linearly. The first pass has no branch on the sampler's state,
// and the few vectors that reach an edge are located again.
template <bool isMipmapped>
void locateFlatQuickly(const Sampler& __restrict sampler, const Points& __restrict points, Site* __restrict sites,
                       int count) {
    constexpr int together = isa == Isa::Avx512 || isa == Isa::Neon ? 4 : 2;  // as many as the registers hold
    const SamplerPlan& plan = sampler.plan;
    unsigned missed = 0;
    int vector = 0;
    for (; (vector + together) * lanes <= count; vector += together)
        missed |= locateInteriors<together, isMipmapped>(plan, points, vector * lanes, sites + vector) << vector;
    for (; vector * lanes < count; ++vector)
        missed |= locateInteriors<1, isMipmapped>(plan, points, vector * lanes, sites + vector) << vector;
    if (missed) locateFlatVectors<true, isMipmapped, false>(plan, points, sites, missed);
}

template <bool isLinear>
void locateVolume(const Sampler& sampler, const Points& points, Site* __restrict sites, int count) {
    const SamplerPlan& plan = sampler.plan;
    for (int lane = 0; lane < count; lane += lanes) {
        Coordinate s = coordinateOf(plan, points, 0, lane), t = coordinateOf(plan, points, 1, lane);
        Coordinate r = coordinateOf(plan, points, 2, lane);
        Filtering filtering(plan, points, lane);
        EachLevel level = {plan.needsLod ? chooseLevels(plan, load<Floats>(*points.lod, lane)).finer + points.levelStep
                                         : 0};
        const Ints depth = level(plan.depth), z = isLinear ? filtering.position(r, depth) : r.nearest(depth);
        Site& site = *sites++;
        site.blend = toFloats(z & (wholeWeight - 1)) * (1.0f / wholeWeight);
        site.isBlended = xsimd::any(site.blend > 0.0f);
        for (int step = 0; step <= site.isBlended; ++step) {
            Plane plane = sliceOf(plan, level, r.wrapped((z >> fractionBits) + step, depth));
            locateInPlane<isLinear>(plan, plane, s, t, filtering, step ? site.second : site.first);
        }
    }
}

template <bool isLinear>
SamplerPlan::Locator locatorFor(const Sampler& sampler) {
    switch (sampler.target) {
        case GL_TEXTURE_3D: return locateVolume<isLinear>;
        case GL_TEXTURE_2D_ARRAY: return locateFlat<isLinear, true, true>;
        case GL_TEXTURE_CUBE_MAP: return chooseCubeLocator(isLinear, sampler.seamlessCube);
        default: break;
    }
    const SamplerPlan& plan = sampler.plan;
    if (plan.minifiesLinearly && plan.magnifiesLinearly)
        return plan.lastLevel > 0 ? locateFlatQuickly<true> : locateFlatQuickly<false>;
    return plan.lastLevel > 0 ? locateFlat<isLinear, true, false> : locateFlat<isLinear, false, false>;
}

}  // namespace

SamplerPlan::Locator chooseLocator(const Sampler& sampler) {
    const bool isLinear = sampler.plan.minifiesLinearly || sampler.plan.magnifiesLinearly;
    return isLinear ? locatorFor<true>(sampler) : locatorFor<false>(sampler);
}

void locateExactly(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Site* __restrict sites,
                   Row& isInside, int count) {
    const SamplerPlan& plan = sampler.plan;
    const bool hasSlices = sampler.target == GL_TEXTURE_3D || sampler.target == GL_TEXTURE_2D_ARRAY;
    const auto isBelow = [](Ints value, Ints limit) { return asMask(as<Uints>(value) < as<Uints>(limit)); };
    for (int lane = 0; lane < count; lane += lanes) {
        const auto coordinate = [&](int axis, int offset) {
            return load<Ints>(arguments[sampleCoordinateRow + axis], lane) + offset;
        };
        const Ints x = coordinate(0, lookup.offset[0]), y = coordinate(1, lookup.offset[1]);
        const Ints z = hasSlices ? coordinate(2, sampler.target == GL_TEXTURE_3D ? lookup.offset[2] : 0) : 0;
        const Ints wanted = load<Ints>(arguments[sampleLodRow], lane);
        EachLevel level = {wanted & 15};
        const Mask exists = isBelow(wanted, sampler.levelCount) & isBelow(x, level(plan.width)) &
                            isBelow(y, level(plan.height)) & isBelow(z, level(plan.depth));
        const Ints inside = xsimd::select(exists, Ints(-1), Ints(0));
        Plane plane = hasSlices ? sliceOf(plan, level, z & inside) : planeOf(plan, level);
        Site& site = *sites++;
        storeAddresses(plan, plane.start, (y * plane.rowTexels + x) & inside, site.first.corners[0]);
        site.isBlended = false;
        store(isInside, lane, inside);
    }
}

}  // namespace lanegl::simd
