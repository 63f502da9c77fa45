// Locates the texels of a lookup, for each target.
#include "kernels/sample/cube.hpp"
#include "kernels/sample/footprint.hpp"

namespace lanegl::simd {
namespace {

template <class Level>
[[gnu::always_inline]] inline Plane planeOf(const SamplerPlan& plan, const Level& level) {
    return {widen(level(plan.addressLow), level(plan.addressHigh)), level(plan.width), level(plan.height),
            level(plan.rowTexels)};
}

template <class Level>
[[gnu::always_inline]] inline Plane sliceOf(const SamplerPlan& plan, const Level& level, Ints slice) {
    Plane plane = planeOf(plan, level);
    const WideLanes index = widen(slice), texels = widen(level(plan.sliceTexels));
    plane.start = advanced(plan, plane.start, {index[0] * texels[0], index[1] * texels[1]});
    return plane;
}

[[gnu::always_inline]] inline Floats argument(const Points& points, int axis, int lane) {
    return load<Floats>(points.coordinates[axis], lane);
}

[[gnu::always_inline]] inline Coordinate coordinateOf(const SamplerPlan& plan, const Points& points, int axis,
                                                      int lane) {
    return {argument(points, axis, lane), plan.wrap[axis], points.offset[axis]};
}

// Calls locate(level, footprint) for the one or two levels that a vector needs.
template <bool isMipmapped, class Function>
[[gnu::always_inline]] inline void locateLevels(const SamplerPlan& plan, const Points& points, int lane, Site& site,
                                                Function locate) {
    if constexpr (isMipmapped) {
        const Levels levels = chooseLevels(plan, load<Floats>(*points.lod, lane));
        const bool isBlended = xsimd::any(levels.blend > 0.0f);
        site.blend = levels.blend;
        site.isBlended = isBlended;
        locate(EachLevel{levels.finer}, site.first);
        if (isBlended) locate(EachLevel{levels.finer + 1}, site.second);
    } else {
        site.isBlended = false;
        locate(BaseLevel{}, site.first);
    }
}

template <bool isLinear, bool isMipmapped, bool isLayered>
void locateFlat(const Sampler& sampler, const Points& points, Site* __restrict sites, int count) {
    const SamplerPlan& plan = sampler.plan;
    for (int lane = 0; lane < count; lane += lanes) {
        const Coordinate s = coordinateOf(plan, points, 0, lane), t = coordinateOf(plan, points, 1, lane);
        const Filtering filtering(plan, points, lane);
        const Ints layer =
            isLayered ? truncated(clamped(argument(points, 2, lane) + 0.5f, 0, float(plan.depth[0] - 1))) : 0;
        locateLevels<isMipmapped>(
            plan, points, lane, *sites++, [&](auto level, Footprint& footprint) __attribute__((always_inline)) {
                locateInPlane<isLinear>(plan, isLayered ? sliceOf(plan, level, layer) : planeOf(plan, level), s, t,
                                        filtering, footprint);
            });
    }
}

template <bool isLinear>
void locateVolume(const Sampler& sampler, const Points& points, Site* __restrict sites, int count) {
    const SamplerPlan& plan = sampler.plan;
    for (int lane = 0; lane < count; lane += lanes) {
        const Coordinate s = coordinateOf(plan, points, 0, lane), t = coordinateOf(plan, points, 1, lane);
        const Coordinate r = coordinateOf(plan, points, 2, lane);
        const Filtering filtering(plan, points, lane);
        const EachLevel level = {
            plan.needsLod ? chooseLevels(plan, load<Floats>(*points.lod, lane)).finer + points.levelStep : 0};
        const Ints depth = level(plan.depth), z = isLinear ? filtering.position(r, depth) : r.nearest(depth);
        Site& site = *sites++;
        site.blend = toFloats(z & (wholeWeight - 1)) * (1.0f / wholeWeight);
        site.isBlended = xsimd::any(site.blend > 0.0f);
        for (int step = 0; step <= site.isBlended; ++step) {
            const Plane plane = sliceOf(plan, level, r.wrapped((z >> fractionBits) + step, depth));
            locateInPlane<isLinear>(plan, plane, s, t, filtering, step ? site.second : site.first);
        }
    }
}

[[gnu::always_inline]] inline WideLanes faceStart(const SamplerPlan& plan, Ints level, Ints face) {
    std::array<uint32_t, lanes> indices;
    store(indices.data(), (level << 3) + face);
    // Reading the indices back from memory is cheaper than extracting them from the vector.
    asm("" : "+m"(indices));
    return loadWide([&](int slot) { return static_cast<const void*>(&plan.cubeFaces[indices[laneInSlot(slot)]]); });
}

// The row of texels just beyond an edge: texel i of it is `start + i * step` on `face`.
struct Border {
    Ints face, start, step;
};

[[gnu::always_inline]] inline Border borderOf(const std::array<int32_t, 16>& edges, Ints face, Mask isLow,
                                              const Plane& plane) {
    const Ints edge = lookUp(edges, face + face + xsimd::select(isLow, Ints(0), Ints(1))), last = plane.width - 1;
    const auto lastIf = [&](int bit) { return (edge << (31 - bit) >> 31) & last; };
    return {edge & edgeFaceMask, lastIf(edgeStartsTopBit) * plane.rowTexels + lastIf(edgeStartsRightBit),
            (edge >> edgeStepYShift) * plane.rowTexels + (edge << (24 - edgeStepXShift) >> 24)};
}

// The fourth texel at a corner of the cube is the mean of the other three.
[[gnu::always_inline]] inline void shareCornerWeight(Mask isCorner, std::array<Ints, 2>& weights) {
    const Ints missing = xsimd::select(isCorner, weights[1] >> 16, Ints(0)), third = dotPairs(missing, 0x5555) >> 16;
    weights[0] += missing - third - third + (third << 16);
    weights[1] += third - (missing << 16);
}

// Seamless filtering (OpenGL ES 3.0, section 3.8.9.1). A footprint that crosses a low edge is mirrored, so that only
// its second column and its second row can be off the face.
[[gnu::always_inline]] inline void locateAcrossEdges(const SamplerPlan& plan, const Plane& plane, Ints level, Ints face,
                                                     Ints x, Ints y, Footprint& footprint) {
    const Mask isLeft = x < 0, isBelow = y < 0;
    const Ints column = xsimd::max(x >> fractionBits, Ints(0)), row = xsimd::max(y >> fractionBits, Ints(0));
    const Mask leavesS = isLeft | (column == plane.width - 1), leavesT = isBelow | (row == plane.width - 1);
    std::array<Ints, 2> weights = bilinearWeights(xsimd::abs(x), xsimd::abs(y));
    shareCornerWeight(leavesS & leavesT, weights);
    footprint.weights = weights;

    const Border side = borderOf(cube::edgesAcrossS, face, isLeft, plane);
    const Border end = borderOf(cube::edgesAcrossT, face, isBelow, plane);
    const Ints own = row * plane.rowTexels + column;
    const Ints beside = xsimd::select(leavesS, side.start + row * side.step, own + 1);
    const Ints above = xsimd::select(leavesT, end.start + column * end.step, own + plane.rowTexels);
    const Ints diagonal = xsimd::select(leavesS, xsimd::select(leavesT, beside, beside + side.step),
                                        above + xsimd::select(leavesT, end.step, Ints(1)));

    const WideLanes besideStart = faceStart(plan, level, xsimd::select(leavesS, side.face, face));
    const WideLanes aboveStart = faceStart(plan, level, xsimd::select(leavesT, end.face, face));
    const Ints takesBeside = xsimd::select(leavesS, Ints(-1), Ints(0));
    WideLanes diagonalStart = widen(takesBeside, takesBeside);
    for (int half = 0; half < 2; ++half)
        diagonalStart[half] = aboveStart[half] ^ ((aboveStart[half] ^ besideStart[half]) & diagonalStart[half]);

    storeAddresses(plan, plane.start, own, footprint.corners[0]);
    storeAddresses(plan, besideStart, beside, footprint.corners[1]);
    storeAddresses(plan, aboveStart, above, footprint.corners[2]);
    storeAddresses(plan, diagonalStart, diagonal, footprint.corners[3]);
}

template <bool isLinear, bool isSeamless>
void locateCube(const Sampler& sampler, const Points& points, Site* __restrict sites, int count) {
    const SamplerPlan& plan = sampler.plan;
    for (int lane = 0; lane < count; lane += lanes) {
        const Floats3 direction = {argument(points, 0, lane), argument(points, 1, lane), argument(points, 2, lane)};
        const CubeFace cubeFace(direction);
        const FaceVector<Floats> turned = cubeFace.turn(direction);
        const Floats scale = 0.5f / turned.major;
        const auto onFace = [&](Floats along, int axis) __attribute__((always_inline)) {
            constexpr float belowOne = 0x1.fffffep-1f;
            return Coordinate(clamped(fused(along, scale, 0.5f), 0, belowOne),
                              isSeamless ? GL_CLAMP_TO_EDGE : plan.wrap[axis], 0);
        };
        const Coordinate s = onFace(turned.s, 0), t = onFace(turned.t, 1);
        const Ints face = cubeFace.index();
        const Filtering filtering(plan, points, lane);
        const auto locate = [&](auto level, Footprint& footprint) __attribute__((always_inline)) {
            const Ints size = level(plan.width);
            const Plane plane = {faceStart(plan, level.index, face), size, size, level(plan.rowTexels)};
            if constexpr (isSeamless) {
                const Ints x = filtering.position(s, size), y = filtering.position(t, size);
                if (locateInterior(plan, plane, x >> fractionBits, y >> fractionBits, footprint)) {
                    footprint.weights = bilinearWeights(x, y);
                } else {
                    locateAcrossEdges(plan, plane, level.index, face, x, y, footprint);
                }
            } else {
                locateInPlane<isLinear>(plan, plane, s, t, filtering, footprint);
            }
        };
        locateLevels<true>(plan, points, lane, *sites++, locate);
    }
}

template <bool isLinear>
decltype(SamplerPlan::locate) locatorFor(const Sampler& sampler) {
    switch (sampler.target) {
        case GL_TEXTURE_3D: return locateVolume<isLinear>;
        case GL_TEXTURE_2D_ARRAY: return locateFlat<isLinear, true, true>;
        case GL_TEXTURE_CUBE_MAP:
            return sampler.seamlessCube ? locateCube<isLinear, isLinear> : locateCube<isLinear, false>;
        default:
            return sampler.plan.lastLevel > 0 ? locateFlat<isLinear, true, false> : locateFlat<isLinear, false, false>;
    }
}

}  // namespace

decltype(SamplerPlan::locate) chooseLocator(const Sampler& sampler) {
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
        const EachLevel level = {wanted & 15};
        const Mask exists = isBelow(wanted, sampler.levelCount) & isBelow(x, level(plan.width)) &
                            isBelow(y, level(plan.height)) & isBelow(z, level(plan.depth));
        const Ints inside = xsimd::select(exists, Ints(-1), Ints(0));
        const Plane plane = hasSlices ? sliceOf(plan, level, z & inside) : planeOf(plan, level);
        Site& site = *sites++;
        storeAddresses(plan, plane.start, (y * plane.rowTexels + x) & inside, site.first.corners[0]);
        site.isBlended = false;
        store(isInside, lane, inside);
    }
}

}  // namespace lanegl::simd
