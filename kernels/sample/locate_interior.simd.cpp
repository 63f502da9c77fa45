// Most batches of a large primitive read one level, or the same two, and come near no edge of it. Then no wrap mode
// matters, a texel is an index from the level's start, and its upper neighbour is one row on.
#include "kernels/sample/footprint.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// One coordinate of a whole batch, less the start of the period that its first lane is in.
class CoordinateRange {
public:
    [[gnu::always_inline]] CoordinateRange(const SamplerPlan& plan, const SampleCoordinates& at, int axis)
        : row(at.coordinates[axis]), offset(at.offset[axis]), least(load<Uints>(row, 0)), most(least) {
        const Floats first = std::bit_cast<float>(row.lanes[0]);
        if (plan.wrap[axis] == GL_REPEAT) start = xsimd::floor(first);
        if (plan.wrap[axis] == GL_MIRRORED_REPEAT) start = 2.0f * xsimd::floor(first * 0.5f);
        start += 0.0f;  // a start of -0 would let a lane of -0 pass for 0, and hide the largest
    }

    // By their bits, which keep NaN. Both signs, or NaN, put one of the two ends outside the period.
    [[gnu::always_inline]] void include(int lane) {
        least = xsimd::min(least, load<Uints>(row, lane));
        most = xsimd::max(most, load<Uints>(row, lane));
    }

    [[gnu::always_inline]] Mask isInPeriod() const {
        return isIndex(as<Ints>(xsimd::max(as<Uints>(reduced(least)), as<Uints>(reduced(most)))),
                       as<Ints>(Floats(1.0f)));
    }

    // Meaningless unless it is in its period.
    [[gnu::always_inline]] Mask isInterior(Ints size) const {
        const Uints farthest = xsimd::max(as<Uints>(positionOf(least, size)), as<Uints>(positionOf(most, size)));
        return isIndex(as<Ints>(farthest), (size - 1) << fractionBits);
    }

    [[gnu::always_inline]] Ints position(int lane, Ints size) const { return positionOf(load<Uints>(row, lane), size); }

private:
    [[gnu::always_inline]] Floats reduced(Uints bits) const { return as<Floats>(bits) - start; }
    [[gnu::always_inline]] Ints positionOf(Uints bits, Ints size) const {
        return rounded(linearPosition(reduced(bits), size, offset));
    }

    const Row& row;
    int offset;
    Uints least, most;
    Floats start = 0.0f;
};

template <GLenum target>
bool locateInteriorOf(const Sampler& __restrict sampler, const SampleCoordinates& __restrict at,
                      VectorFootprints* __restrict batch, int count, int finer) {
    constexpr bool isVolume = target == GL_TEXTURE_3D;
    const SamplerPlan& plan = sampler.plan;
    const int levels =
        !isVolume && at.isMinified && plan.filtersBetweenLevels && finer + 1 < sampler.levelCount ? 2 : 1;
    CoordinateRange s(plan, at, 0), t(plan, at, 1), r(plan, at, isVolume ? 2 : 1);
    for (int lane = lanes; lane < count; lane += lanes) {
        s.include(lane);
        t.include(lane);
        if (isVolume) r.include(lane);
    }
    Mask isInterior = s.isInPeriod() & t.isInPeriod();
    if (isVolume) isInterior = isInterior & r.isInPeriod() & r.isInterior(plan.depth[finer]);
    for (int level = finer; level < finer + levels; ++level)
        isInterior = isInterior & s.isInterior(plan.width[level]) & t.isInterior(plan.height[level]);
    if (!xsimd::all(isInterior)) return false;

    bool hasSeconds = false;
    for (int step = 0; step <= int(hasSeconds); ++step) {
        const TextureLevel level = sampler.levels[finer + step];
        const Ints width = level.width, height = level.height, depth = level.depth;
        const Ints rowTexels = plan.rowTexels[finer + step], sliceTexels = plan.sliceTexels[finer + step];
        VectorFootprints* footprints = batch;
        for (int lane = 0; lane < count; lane += lanes, ++footprints) {
            const Ints x = s.position(lane, width), y = t.position(lane, height);
            Ints indices = (y >> fractionBits) * rowTexels + (x >> fractionBits);
            std::array<Ints, 2> weights = bilinearWeights(x, y);
            if (target == GL_TEXTURE_2D_ARRAY) indices += layerOf(plan, at, lane) * sliceTexels;
            if (isVolume) {
                const Ints z = r.position(lane, depth);
                indices += (z >> fractionBits) * sliceTexels;
                setSliceFraction(*footprints, z);
                setIndexed(footprints->second, level.faces[0] + level.sliceBytes, level.rowBytes, indices, weights);
            } else if (levels == 1) {
                footprints->hasSecond = false;
            } else if (step == 0) {
                // Where this is not the fraction of chooseLevels, neither is above zero.
                const Floats fraction = footprints->fraction = load<Floats>(*at.lod, lane) - float(finer);
                hasSeconds |= footprints->hasSecond = xsimd::any(fraction > 0.0f);
            }
            setIndexed(step ? footprints->second : footprints->first, level.faces[0], level.rowBytes, indices, weights);
        }
    }
    return true;
}

}  // namespace

bool locateInterior(const Sampler& sampler, const SampleCoordinates& at, VectorFootprints* batch, int count,
                    int level) {
    constexpr int leastSide = 8;  // a smaller level is mostly edges
    if (sampler.plan.width[level] < leastSide || sampler.plan.height[level] < leastSide) return false;
    if (sampler.target == GL_TEXTURE_2D) return locateInteriorOf<GL_TEXTURE_2D>(sampler, at, batch, count, level);
    if (sampler.target == GL_TEXTURE_3D) return locateInteriorOf<GL_TEXTURE_3D>(sampler, at, batch, count, level);
    return locateInteriorOf<GL_TEXTURE_2D_ARRAY>(sampler, at, batch, count, level);
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
