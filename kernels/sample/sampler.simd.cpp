// Runs the stages of a lookup.
#include <span>

#include "kernels/prefetch.hpp"
#include "kernels/sample/stages.hpp"
#include "kernels/texel/codec.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// A batch reads a few cache lines from each of many rows, which no hardware prefetcher follows, and waiting for them
// costs more than filtering does. Tiles are shaded upwards in bands of four rows, so a quad asks for the texels four
// pixels above it, which are four times as far as those of its own upper row. A wrong guess costs only time.
template <int quadsApart>
[[gnu::always_inline]] inline void prefetchNextBand(const Footprint& footprint, int texelShift) {
    unrolled<divideRoundingUp(quads, quadsApart)>([&]<int step>() __attribute__((always_inline)) {
        constexpr int first = 4 * quadsApart * step;
        // Neighbouring quads start from opposite pixels, and so reach different lines.
        const auto ahead = [](auto placeOf) {
            return placeOf(first % 8 ? first + 3 : first) + 4 * (placeOf(first + 2) - placeOf(first));
        };
        const auto ask = [](uintptr_t address) { prefetch(reinterpret_cast<const void*>(address)); };
        if (footprint.addressing == Addressing::Indexed) {
            const uintptr_t bytes = uintptr_t(ahead([&](int lane) { return footprint.indices[lane]; })) << texelShift;
            for (const std::byte* row : footprint.rows) ask(uintptr_t(row) + bytes);
        } else {
            const uintptr_t lower = ahead([&](int lane) { return uintptr_t(footprint.corners[0][wideSlot(lane)]); });
            ask(lower);
            ask(lower + (uintptr_t(footprint.rowStep[first]) << texelShift));
        }
    });
}

[[gnu::noinline]] void prefetchNextBand(const BatchFootprints& batch, int texelShift, int count) {
    for (const VectorFootprints& footprints : std::span(batch).first(unsigned(count) / lanes)) {
        prefetchNextBand<1>(footprints.first, texelShift);
        if (footprints.hasSecond) prefetchNextBand<2>(footprints.second, texelShift);
    }
}

// The same for pixels compacted out of their quads. One vector, picked from all over the batch, is located four pixels
// up.
[[gnu::noinline]] void prefetchNextBand(const Sampler& sampler, const SampleCoordinates& at, const Row* differences,
                                        int count) {
    const auto picked = [&](const Row& row) {
        auto value = load<Floats>(row, 0);
        for (int lane = lanes; lane < count; lane += lanes)
            value = choose((laneIndices() & 3) == lane / lanes % 4, load<Floats>(row, lane), value);
        return value;
    };
    Row coordinates[3], lod;
    for (int axis = 0; axis < 2; ++axis)
        store(coordinates[axis], 0, fused(picked(differences[2 * axis + 1]), 4.0f, picked(at.coordinates[axis])));
    if (sampler.target == GL_TEXTURE_2D_ARRAY) store(coordinates[2], 0, picked(at.coordinates[2]));
    store(lod, 0, picked(*at.lod));
    VectorFootprints footprints;
    stagesOf(sampler).locate(sampler, {coordinates, &lod, at.offset}, &footprints, lanes);
    // One vector is too few to be located by indices.
    const auto ask = [&](const Footprint& footprint, int lane) {
        const std::byte* lower = footprint.corners[0][wideSlot(lane)];
        prefetch(lower);
        prefetch(lower + (ptrdiff_t(footprint.rowStep[lane]) << sampler.plan.texelShift));
    };
    unrolled<lanes>([&]<int lane>() { ask(footprints.first, lane); });
    if (footprints.hasSecond) unrolled<lanes / 2>([&]<int pair>() { ask(footprints.second, 2 * pair); });
}

[[gnu::always_inline]] inline void locateAndFilter(const Sampler& sampler, const SampleCoordinates& at,
                                                   const Row& reference, Row* results, int count) {
    BatchFootprints batch;
    (at.isMinified ? stagesOf(sampler).locate : stagesOf(sampler).locateMagnified)(sampler, at, batch.data(), count);
    if (at.prefetches) prefetchNextBand(batch, sampler.plan.texelShift, count);
    stagesOf(sampler).filter[at.needsAlpha](sampler, batch.data(), reference, results, count);
}

[[gnu::noinline]] void addCoarserVolume(const Sampler& sampler, SampleCoordinates at, const Row& reference,
                                        Row* results, int count) {
    const auto fractionAt = [&](int lane) { return chooseLevels(sampler.plan, load<Floats>(*at.lod, lane)).fraction; };
    bool isNeeded = false;
    for (int lane = 0; lane < count; lane += lanes) isNeeded |= xsimd::any(fractionAt(lane) > 0.0f);
    if (!isNeeded) return;

    Row coarser[4];
    at.levelStep = 1;
    locateAndFilter(sampler, at, reference, coarser, count);
    for (int row = 0; row < sampler.plan.resultRows; ++row)
        for (int lane = 0; lane < count; lane += lanes)
            store(results[row], lane,
                  lerp(load<Floats>(results[row], lane), load<Floats>(coarser[row], lane), fractionAt(lane)));
}

[[gnu::always_inline]] inline void runStages(const Sampler& sampler, const SampleCoordinates& at, const Row& reference,
                                             Row* results, int count) {
    if (sampler.plan.hasBorder && !at.ignoresBorder) [[unlikely]]
        return sampleWithBorder(sampler, at, reference, results, count);
    if (const NearestSampler sampleNearest = stagesOf(sampler).sampleBaseNearest; sampleNearest && !at.isMinified)
        return sampleNearest(sampler, at, reference, results, count);
    locateAndFilter(sampler, at, reference, results, count);
    if (sampler.target == GL_TEXTURE_3D && sampler.plan.filtersBetweenLevels && at.isMinified)
        addCoarserVolume(sampler, at, reference, results, count);
}

// Every later stage takes a level of detail of 0 as magnified.
[[gnu::noinline]] void magnifyUpTo(float limit, Row& lod, int count) {
    for (int lane = 0; lane < count; lane += lanes) {
        const Floats given = load<Floats>(lod, lane);
        store(lod, lane, choose(given > limit, given, Floats(0.0f)));
    }
}

void sampleEachLane(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results, int count) {
    if (lookup.lod == LodSource::Fetch) return fetchTexels(sampler, lookup, arguments, results, count);
    if (sampler.plan.isAnisotropic && lookup.lod != LodSource::Zero && lookup.lod != LodSource::Explicit)
        return sampleAnisotropically(sampler, lookup, arguments, results, count);

    static constexpr Row baseLevel{};
    Row lod;
    const bool isMinified = sampler.plan.needsLod && findLod(sampler, lookup, arguments, lod, count);
    if (isMinified && sampler.magnifiedUpTo > 0) magnifyUpTo(sampler.magnifiedUpTo, lod, count);
    const SampleCoordinates at = {arguments + sampleCoordinateRow,
                                  isMinified ? &lod : &baseLevel,
                                  lookup.offset,
                                  lookup.needsAlpha,
                                  prefetchesByQuads(sampler, lookup, count),
                                  isMinified};
    if (lookup.differences && prefetches(sampler, lookup, count))
        prefetchNextBand(sampler, at, lookup.differences, count);
    runStages(sampler, at, arguments[sampleReferenceRow], results, count);
}

// Whether every lane has the same arguments, as when a shader looks up a parameter.
[[gnu::noinline]] bool isUniform(const Sampler& sampler, const Lookup& lookup, const Row* arguments, int count) {
    const LodSource source = lookup.lod;
    if (sampler.plan.needsLod && (lookup.differences || source == LodSource::Gradients)) return false;
    const auto rowIsUniform = [&](int row) {
        Uints differences = 0u;
        for (int lane = 0; lane < count; lane += lanes)
            differences |= load<Uints>(arguments[row], lane) ^ arguments[row].lanes[0];
        return xsimd::none(differences != 0u);
    };
    for (int axis = 0; axis < coordinateCount(sampler); ++axis)
        if (!rowIsUniform(sampleCoordinateRow + axis)) return false;
    const bool readsLodRow =
        source == LodSource::BiasedQuads || source == LodSource::Explicit || source == LodSource::Fetch;
    return (!readsLodRow || rowIsUniform(sampleLodRow)) &&
           (!stagesOf(sampler).compare || rowIsUniform(sampleReferenceRow));
}

[[gnu::noinline]] void sampleOnce(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results,
                                  int count) {
    sampleEachLane(sampler, lookup, arguments, results, lanes);
    for (int row = 0; row < sampler.plan.resultRows; ++row) {
        const auto value = load<Uints>(results[row], 0);
        for (int lane = lanes; lane < count; lane += lanes) store(results[row], lane, value);
    }
}

void sample(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results, int count) {
    const auto endsDiffer = [&](int axis) {
        const Row& row = arguments[sampleCoordinateRow + axis];
        return row.lanes[0] ^ row.lanes[count - 1];
    };
    if (count > lanes && ((stagesOf(sampler).isConstant && lookup.lod != LodSource::Fetch) ||
                          (!(endsDiffer(0) | endsDiffer(1)) && isUniform(sampler, lookup, arguments, count))))
        return sampleOnce(sampler, lookup, arguments, results, count);
    sampleEachLane(sampler, lookup, arguments, results, count);
}

Floats oneFor(const Sampler& sampler) { return sampler.format ? oneOf(*sampler.format) : 1.0f; }

void sampleSwizzled(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results, int count) {
    Row plain[4];
    Lookup whole = lookup;
    whole.needsAlpha = true;
    sample(sampler, whole, arguments, plain, count);
    for (int row = 0; row < sampler.plan.resultRows; ++row) {
        const GLenum source = sampler.swizzle[row];
        const bool isRead = source >= GL_RED && source < GLenum(GL_RED + sampler.plan.resultRows);
        const Floats constant = source == GL_ONE || source == GL_ALPHA ? oneFor(sampler) : 0.0f;
        for (int lane = 0; lane < count; lane += lanes)
            store(results[row], lane, isRead ? load<Floats>(plain[source - GL_RED], lane) : constant);
    }
}

void sampleIncomplete(const Sampler& sampler, const Lookup&, const Row*, Row* results, int count) {
    for (int row = 0; row < sampler.plan.resultRows; ++row)
        for (int lane = 0; lane < count; lane += lanes)
            store(results[row], lane, row == 3 ? oneFor(sampler) : Floats(0.0f));
}

}  // namespace

void sampleAt(const Sampler& sampler, const SampleCoordinates& at, const Row& reference, Row* results, int count) {
    runStages(sampler, at, reference, results, count);
}

SampleFunction chooseSampleFunction(const Sampler& sampler) {
    if (sampler.levelCount == 0) return sampleIncomplete;
    const bool isSwizzled = sampler.swizzle != std::array<GLenum, 4>{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
    return isSwizzled ? sampleSwizzled : sample;
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
