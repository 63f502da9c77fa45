// Locates the texels of a lookup in a 2D texture, and those of texelFetch in any.
#include "kernels/sample/locate_2d.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// For a linear filter in the one row of the base level, which does not repeat.
template <GLenum fixedWrap>
void locateInRow(const Sampler& __restrict sampler, const SampleCoordinates& __restrict at,
                 VectorFootprints* __restrict batch, int count) {
    if (fixedWrap && hasOffset(at)) return locateInRow<GL_NONE>(sampler, at, batch, count);
    for (int lane = 0; lane < count; lane += lanes, ++batch) {
        TexelPair x = coordinateOf<fixedWrap>(sampler.plan, at, 0, lane).linearPair(sampler.plan.width[0]);
        const Ints right = x.position & (wholeWeight - 1);
        setIndexed(batch->first, sampler.levels[0].faces[0], 0, x.first, {(wholeWeight - right) | right << 16, 0});
        batch->hasSecond = false;
    }
}

}  // namespace

Locator chooseLocator(const Sampler& sampler, bool isMinified) {
    const SamplerPlan& plan = sampler.plan;
    const bool readsBaseLinearly = isAlwaysLinear(plan, isMinified) && !(isMinified && plan.lastLevel > 0);
    if (readsOneRow(sampler) && readsBaseLinearly && plan.wrap[0] != GL_REPEAT)
        return plan.wrap[0] == GL_CLAMP_TO_EDGE ? locateInRow<GL_CLAMP_TO_EDGE> : locateInRow<GL_NONE>;
    if (sampler.target == GL_TEXTURE_CUBE_MAP) return chooseCubeLocator(filtersLinearly(plan), sampler.seamlessCube);
    return hasSlices(sampler) ? chooseSliceLocator(sampler, isMinified) : choose2dLocator<false>(sampler, isMinified);
}

void locateFetched(const Sampler& sampler, const Lookup& lookup, const Row* arguments,
                   VectorFootprints* __restrict batch, Row& isInside, int count) {
    const SamplerPlan& plan = sampler.plan;
    const bool isSliced = hasSlices(sampler);
    for (int lane = 0; lane < count; lane += lanes) {
        std::array<Ints, 3> texel = fetchedTexel(sampler, lookup, arguments, isSliced, lane);
        const Ints wanted = load<Ints>(arguments[sampleLodRow], lane);
        EachLevel level = {wanted & 15};
        const Mask exists = isIndex(wanted, sampler.levelCount) &
                            isWithin(texel, {level(plan.width), level(plan.height), level(plan.depth)});
        const Ints inside = choose(exists, Ints(-1), Ints(0));
        Surface surface = isSliced ? sliceOf(plan, level, texel[2] & inside) : surfaceOf(plan, level);
        storeAddresses(plan, surface.start, (texel[1] * surface.rowTexels + texel[0]) & inside,
                       batch++->first.corners[0]);
        store(isInside, lane, inside);
    }
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
