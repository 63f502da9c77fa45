// A lookup runs in three stages, each over the whole batch: find the level of detail, locate the texels, and filter
// them. Locating knows nothing of formats and filtering nothing of targets, so any pair of kernels goes together, and
// all of a batch's addresses are ready before its first cache miss. Every shortcut gives the bits of the long way.
//
// Local structs of vectors are not const, because GCC 12 would keep them in memory.
#pragma once

#include <new>

#include "kernels/sample/sampler.hpp"
#include "kernels/simd/integers.hpp"
#include "kernels/texel/texel.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

// Positions within a level, and filter weights, are fixed-point numbers.
inline constexpr int fractionBits = 14;
inline constexpr int wholeWeight = 1 << fractionBits;

// An address for each lane, in the order of wideSlot.
using Addresses = std::array<const std::byte*, lanes>;

// How a footprint says where its texels are. Unless it is scattered, each right texel follows the left in memory.
enum class Addressing : uint8_t {
    Indexed,    // the left ones are `indices` texels after `rows`
    Stepped,    // the lower left is at corners[0], and the upper left `rowStep` texels after it
    Scattered,  // at `corners`, because some lane leaves its face of a cube
};

// The 2x2 texels that one vector of lanes reads from one level or slice. A nearest filter sets only corners[0]
// and `rowStep`.
struct Footprint {
    // Of the lower and the upper row: the left texel's in the low half of a lane, the right's in the high half. The
    // four add up to exactly wholeWeight.
    std::array<Ints, 2> weights;
    std::array<uint32_t, lanes> indices;
    std::array<const std::byte*, 2> rows;
    Addressing addressing;
    alignas(64) std::array<int32_t, lanes> rowStep;
    std::array<int32_t, lanes> columns;  // of each left texel, for WrapFixup
    std::array<Addresses, 4> corners;    // lower left, lower right, upper left, upper right
    // Room for WrapFixup to copy each lane's texels.
    alignas(64) std::array<std::byte, size_t(lanes) * 4 * 16> copies;
};

// All that one vector of lanes reads: one footprint, or those of two levels or slices.
struct VectorFootprints {
    Footprint first, second;
    Floats fraction;  // the weight of the second
    bool hasSecond;   // false if that is zero in every lane, and then neither is set
};

using BatchFootprints = std::array<VectorFootprints, batchLanes / lanes>;

struct SampleCoordinates {
    const Row* coordinates;
    const Row* lod;  // clamped; set only if the plan needs it
    std::array<int32_t, 3> offset;
    bool needsAlpha = true;
    bool prefetches = false;
    bool isMinified = true;  // false promises that no lane is
    int levelStep = 0;  // for 3D textures, whose footprints are in two slices: 1 locates the coarser of the two levels
    bool ignoresBorder = false;
};

using Locator = void (*)(const Sampler& sampler, const SampleCoordinates& at, VectorFootprints* batch, int count);
using Filter = void (*)(const Sampler& sampler, const VectorFootprints* batch, const Row& reference, Row* results,
                        int count);
// Compares the references with a row of stored depths.
using DepthComparer = void (*)(const Sampler& sampler, const Row& words, const Row& reference, Row& results, int count);
using NearestSampler = void (*)(const Sampler& sampler, const SampleCoordinates& at, const Row& reference, Row* results,
                                int count);

// The kernels that `prepare` chose. Those in pairs are indexed by whether alpha is needed.
struct Stages {
    Locator locate, locateMagnified;
    std::array<Filter, 2> filter;
    std::array<decltype(TexelCodec::unpack), 2> unpack;
    DepthComparer compare;             // null unless the sampler compares
    NearestSampler sampleBaseNearest;  // null unless it can stand in for locateMagnified and the filter
    bool isIndexable;                  // whether 32 bits can count the texels of a level
    bool storesValues;                 // whether a texel is four words that a shader takes as they are
    bool isConstant;                   // whether every place gives the same value
};

static_assert(sizeof(Stages) <= sizeof(SamplerPlan::stages) && std::is_trivially_copyable_v<Stages>);

inline const Stages& stagesOf(const Sampler& sampler) {
    return *std::launder(reinterpret_cast<const Stages*>(sampler.plan.stages.data()));
}

struct MipLevels {
    Ints finer;
    Floats fraction;  // the weight of the next
};

// OpenGL ES 3.0, section 3.8.10.4.
[[gnu::always_inline]] inline MipLevels chooseLevels(const SamplerPlan& plan, Floats lod) {
    Floats level = clamped(lod, 0, plan.lastLevel);
    if (!plan.filtersBetweenLevels) level = xsimd::ceil(level - 0.5f);
    const Ints finer = truncated(level);
    return {finer, level - toFloats(finer)};
}

// Keeps `from` where the weight is zero, even beside an infinity, as if the lane had not needed `to` at all.
template <bool mayBeInfinite = true>
Floats lerp(Floats from, Floats to, Floats weight) {
    if constexpr (!mayBeInfinite) return fused(to - from, greater(weight, 0.0f), from);
    return choose(weight > 0.0f, fused(to - from, weight, from), from);
}

inline bool filtersLinearly(const SamplerPlan& plan) { return plan.minifiesLinearly || plan.magnifiesLinearly; }

inline bool hasSlices(const Sampler& sampler) {
    return sampler.target == GL_TEXTURE_3D || sampler.target == GL_TEXTURE_2D_ARRAY;
}

// Whether a linear filter gives all its weight to the lower row, as in a 1D texture.
inline bool readsOneRow(const Sampler& sampler) {
    return sampler.target == GL_TEXTURE_2D && sampler.plan.height[0] == 1 && sampler.plan.wrap[1] != GL_REPEAT;
}

inline int coordinateCount(const Sampler& sampler) { return sampler.target == GL_TEXTURE_2D ? 2 : 3; }

// A few lanes are what is left of a branch or a loop, and say little about the next band.
inline bool prefetches(const Sampler& sampler, const Lookup& lookup, int count) {
    return sampler.plan.prefetches && lookup.prefetches && count >= batchLanes / 4;
}

inline bool prefetchesByQuads(const Sampler& sampler, const Lookup& lookup, int count) {
    return prefetches(sampler, lookup, count) && !lookup.differences &&
           (lookup.lod == LodSource::Quads || lookup.lod == LodSource::BiasedQuads || lookup.lod == LodSource::Fetch);
}

// sampler.simd.cpp
// Runs the stages after the level of detail.
void sampleAt(const Sampler& sampler, const SampleCoordinates& at, const Row& reference, Row* results, int count);
SampleFunction chooseSampleFunction(const Sampler& sampler);

// anisotropy.simd.cpp
void sampleAnisotropically(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results, int count);

// border.simd.cpp
// Needs the rest of the plan's filtering, and leaves it with no wrap mode that reads the border.
void planBorder(const Sampler& sampler, SamplerPlan& plan);
void sampleWithBorder(const Sampler& sampler, SampleCoordinates at, const Row& reference, Row* results, int count);

// lod.simd.cpp
// May instead return false, if no lane is minified.
bool findLod(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row& lod, int count);

// An anisotropic lookup is the mean of `probes` ordinary ones, spread evenly along `span`.
struct Probes {
    Row lod, probes;
    std::array<Row, 3> span;
};
void findProbes(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Probes& result, int count);

// locate.simd.cpp
Locator chooseLocator(const Sampler& sampler, bool isMinified);
// For texelFetch. Lanes outside the texture get the address of its first texel, and zero in `isInside`.
void locateFetched(const Sampler& sampler, const Lookup& lookup, const Row* arguments, VectorFootprints* batch,
                   Row& isInside, int count);

// locate_interior.simd.cpp
// For a linear filter and lanes that share a finer level. Does nothing, and gives false, if a lane is near an edge.
bool locateInterior(const Sampler& sampler, const SampleCoordinates& at, VectorFootprints* batch, int count, int level);

// locate_slices.simd.cpp
Locator chooseSliceLocator(const Sampler& sampler, bool isMinified);

// locate_cube.simd.cpp
Locator chooseCubeLocator(bool isLinear, bool isSeamless);

// nearest.simd.cpp
void fetchTexels(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results, int count);
Filter chooseNearestFilter(bool needsAlpha);
NearestSampler chooseBaseNearest(const Sampler& sampler);

// filter_bytes.simd.cpp, filter_normalized.simd.cpp and filter_float.simd.cpp. Each gives null for the others' formats.
Filter chooseByteFilter(const TexelFormat& format);
Filter chooseNormalizedFilter(const TexelFormat& format);
Filter chooseFloatFilter(const TexelFormat& format, bool readsOneRow);

// compare.simd.cpp
struct ComparisonKernels {
    Filter linear;
    DepthComparer nearest;
};
ComparisonKernels chooseComparison(const TexelFormat& format);

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
