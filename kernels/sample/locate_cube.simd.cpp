// Locates the texels of a lookup in a cube map.
#include <new>

#include "kernels/sample/cube.hpp"
#include "kernels/sample/footprint.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

struct FacePoint {
    Coordinate s, t;
    Ints face;
};

[[gnu::always_inline]] inline FacePoint project(const SampleCoordinates& at, int lane, GLenum wrapS, GLenum wrapT) {
    Floats3 direction = {argument(at, 0, lane), argument(at, 1, lane), argument(at, 2, lane)};
    CubeFace face(direction);
    std::array<Floats, 2> place = face.placeOf(direction);
    return {{place[0], wrapS, 0}, {place[1], wrapT, 0}, face.index()};
}

template <class Level>
[[gnu::always_inline]] inline WideLanes faceStart(const SamplerPlan& plan, Level level, Ints face) {
    std::array<uint32_t, lanes> indices;
    store(indices.data(), face + (level.index << 3));
    keepInMemory(indices);
    return loadWide([&](int slot) { return static_cast<const void*>(&plan.cubeFaces[indices[laneInSlot(slot)]]); });
}

template <class Level>
[[gnu::always_inline]] inline Surface faceOf(const SamplerPlan& plan, Level level, Ints face) {
    const Ints size = level(plan.width);
    return {faceStart(plan, level, face), size, size, level(plan.rowTexels)};
}

// The row of texels just beyond an edge: texel i of it is `start + i * step` on `face`.
struct AdjacentEdge {
    Ints face, start, step;
};

[[gnu::always_inline]] inline AdjacentEdge adjacentEdge(const std::array<int32_t, 16>& edges, Ints face, Mask isLow,
                                                        const Surface& surface) {
    const Ints edge = lookUp(edges, face + face + choose(isLow, Ints(0), Ints(1))), last = surface.width - 1;
    const auto lastIf = [&](int bit) { return (edge << (31 - bit) >> 31) & last; };
    return {edge & edgeFaceMask, lastIf(edgeStartsTopBit) * surface.rowTexels + lastIf(edgeStartsRightBit),
            (edge >> edgeStepYShift) * surface.rowTexels + (edge << (24 - edgeStepXShift) >> 24)};
}

// The fourth texel at a corner of the cube is the mean of the other three.
[[gnu::always_inline]] inline void shareCornerWeight(Mask isCorner, std::array<Ints, 2>& weights) {
    const Ints missing = choose(isCorner, weights[1] >> 16, Ints(0)), third = dotPairs(missing, 0x5555) >> 16;
    weights[0] += missing - third - third + (third << 16);
    weights[1] += third - (missing << 16);
}

// Seamless filtering (OpenGL ES 3.0, section 3.8.9.1). A footprint that crosses a low edge is mirrored, so that only
// its second column and its second row can be off the face.
template <class Level>
[[gnu::always_inline]] inline void locateAcrossEdges(const SamplerPlan& plan, const Surface& surface, Level level,
                                                     Ints face, Ints x, Ints y, Footprint& footprint) {
    const Mask isLeft = x < 0, isBelow = y < 0;
    const Ints column = xsimd::max(x >> fractionBits, Ints(0)), row = xsimd::max(y >> fractionBits, Ints(0));
    const Mask leavesS = isLeft | (column == surface.width - 1), leavesT = isBelow | (row == surface.width - 1);
    std::array<Ints, 2> weights = bilinearWeights(xsimd::abs(x), xsimd::abs(y));
    shareCornerWeight(leavesS & leavesT, weights);
    footprint.weights = weights;
    footprint.addressing = Addressing::Scattered;

    AdjacentEdge side = adjacentEdge(cube::edgesAcrossS, face, isLeft, surface);
    AdjacentEdge end = adjacentEdge(cube::edgesAcrossT, face, isBelow, surface);
    const Ints own = row * surface.rowTexels + column;
    const Ints beside = choose(leavesS, side.start + row * side.step, own + 1);
    const Ints above = choose(leavesT, end.start + column * end.step, own + surface.rowTexels);
    const Ints diagonal =
        choose(leavesS, choose(leavesT, beside, beside + side.step), above + choose(leavesT, end.step, Ints(1)));

    WideLanes besideStart = faceStart(plan, level, choose(leavesS, side.face, face));
    WideLanes aboveStart = faceStart(plan, level, choose(leavesT, end.face, face));
    const Ints takesBeside = choose(leavesS, Ints(-1), Ints(0));
    WideLanes diagonalStart = widen(takesBeside, takesBeside);
    for (int half = 0; half < 2; ++half)
        diagonalStart[half] = aboveStart[half] ^ ((aboveStart[half] ^ besideStart[half]) & diagonalStart[half]);

    storeAddresses(plan, surface.start, own, footprint.corners[0]);
    storeAddresses(plan, besideStart, beside, footprint.corners[1]);
    storeAddresses(plan, aboveStart, above, footprint.corners[2]);
    storeAddresses(plan, diagonalStart, diagonal, footprint.corners[3]);
}

// Whether a vector meets an edge is hard to predict. Settling that for the whole batch first makes a wrong guess cheap.
template <Mipmaps mipmaps>
void locateSeamlesslyIn(const Sampler& __restrict sampler, const SampleCoordinates& __restrict at,
                        VectorFootprints* __restrict batch, int count, int sharedLevel) {
    using Level = std::conditional_t<mipmaps == Mipmaps::Own, EachLevel, OneLevel>;
    struct Pending {
        Ints face, x, y;
        Level level;
        Footprint* footprint;
        bool isInterior;
    };
    std::array<Pending, 2 * batchLanes / lanes> list;
    Pending* end = list.data();
    const SamplerPlan& plan = sampler.plan;
    for (int lane = 0; lane < count; lane += lanes) {
        FacePoint point = project(at, lane, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
        Filtering filtering(plan, at, lane);
        locateLevels<mipmaps>(
            plan, at, lane, *batch++,
            [&](Level level, Footprint& footprint) __attribute__((always_inline)) {
                const Ints size = level(plan.width);
                const Ints x = filtering.position(point.s, size), y = filtering.position(point.t, size);
                const Uints farthest = xsimd::max(as<Uints>(x), as<Uints>(y)) >> fractionBits;
                new (end++) Pending{point.face, x, y, level, &footprint, xsimd::all(as<Ints>(farthest) < size - 1)};
            },
            sharedLevel);
    }
    for (const Pending& next : std::span(list.data(), end)) {
        Surface surface = faceOf(plan, next.level, next.face);
        if (next.isInterior) {
            locatePairs(plan, surface, {next.x >> fractionBits, next.x}, {next.y >> fractionBits, next.y}, false,
                        *next.footprint);
        } else {
            locateAcrossEdges(plan, surface, next.level, next.face, next.x, next.y, *next.footprint);
        }
    }
}

void locateSeamlessly(const Sampler& sampler, const SampleCoordinates& at, VectorFootprints* batch, int count) {
    if (!at.isMinified) return locateSeamlesslyIn<Mipmaps::None>(sampler, at, batch, count, 0);
    if constexpr (isa != Isa::Avx512)  // which looks a level up in one instruction
        if (const int level = findSharedLevel(sampler.plan, *at.lod, count); level >= 0)
            return locateSeamlesslyIn<Mipmaps::Shared>(sampler, at, batch, count, level);
    locateSeamlesslyIn<Mipmaps::Own>(sampler, at, batch, count, 0);
}

// Each face by itself, as in OpenGL ES 2.0. A nearest filter never leaves its face.
template <bool isLinear>
void locateOnFaces(const Sampler& sampler, const SampleCoordinates& at, VectorFootprints* __restrict batch, int count) {
    const SamplerPlan& plan = sampler.plan;
    WrapFixup fixup(batch);
    for (int lane = 0; lane < count; lane += lanes) {
        FacePoint point = project(at, lane, plan.wrap[0], plan.wrap[1]);
        Filtering filtering(plan, at, lane);
        locateLevels<Mipmaps::Own>(plan, at, lane, *batch++,
                                   [&](EachLevel level, Footprint& footprint) __attribute__((always_inline)) {
                                       locateInSurface<isLinear>(plan, faceOf(plan, level, point.face), point.s,
                                                                 point.t, filtering, footprint, fixup, lane);
                                   });
    }
    fixup.apply(plan.texelShift);
}

}  // namespace

Locator chooseCubeLocator(bool isLinear, bool isSeamless) {
    if (!isLinear) return locateOnFaces<false>;
    return isSeamless ? locateSeamlessly : locateOnFaces<true>;
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
