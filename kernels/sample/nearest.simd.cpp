// texelFetch and nearest filters. They load each lane's texel into rows of words, and the format's codec unpacks those.
// Within one level, a texel is an index and needs no footprint.
#include <algorithm>

#include "kernels/depth/compressed_depth.hpp"
#include "kernels/prefetch.hpp"
#include "kernels/sample/coordinate.hpp"
#include "kernels/sample/texel_loads.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

// Where texels are loaded: rows of their own, or the results, if the words need no unpacking.
class WordRows {
public:
    [[gnu::always_inline]] WordRows(const Sampler& sampler, Row* results) : sampler(sampler), results(results) {}

    [[gnu::always_inline]] Row* rows() { return stagesOf(sampler).storesValues ? results : own.data(); }

    [[gnu::always_inline]] void decode(const Row& reference, bool needsAlpha, int count) const {
        const Stages& stages = stagesOf(sampler);
        if (stages.compare) return stages.compare(sampler, own[0], reference, *results, count);
        if (!stages.storesValues) stages.unpack[needsAlpha](*sampler.format, own.data(), results, count);
    }

private:
    const Sampler& sampler;
    Row* results;
    std::array<Row, 4> own;
};

template <class Function>
[[gnu::always_inline]] inline void withTexelBytes(const SamplerPlan& plan, Function use) {
    switch (plan.texelShift) {
        case 0: return use.template operator()<1>();
        case 1: return use.template operator()<2>();
        case 2: return use.template operator()<4>();
        case 3: return use.template operator()<8>();
        default: return use.template operator()<16>();
    }
}

template <int bytes>
[[gnu::always_inline]] inline void storeWords(Row* rows, int lane, const Words& words) {
    for (int word = 0; word < divideRoundingUp(bytes, 4); ++word) store(rows[word], lane, words[word]);
}

bool readsCompressedDepth(const Sampler& sampler, int count) {
    return sampler.compressedDepth && sampler.compressedDepth->standsInWayOf(count);
}

[[gnu::noinline]] void loadCompressed(const CompressedDepth& depth, const VectorFootprints* batch, Row& words,
                                      int count) {
    Row indices;
    for (int lane = 0; lane < count; ++lane)
        indices.lanes[lane] =
            (batch[lane / lanes].first.corners[0][wideSlot(lane % lanes)] - depth.texels) / sizeof(uint32_t);
    depth.read(depth, indices.lanes, words.lanes, count);
}

// A vector with no second footprint reads its first again.
void loadFootprints(const Sampler& sampler, const VectorFootprints* batch, bool wantsSecond, Row* __restrict words,
                    int count) {
    if (readsCompressedDepth(sampler, count)) [[unlikely]]
        return loadCompressed(*sampler.compressedDepth, batch, *words, count);
    withTexelBytes(sampler.plan, [&]<int bytes>() {
        for (int lane = 0; lane < count; lane += lanes, ++batch) {
            const Addresses& texels = (wantsSecond && batch->hasSecond ? batch->second : batch->first).corners[0];
            storeWords<bytes>(words, lane, loadWords<bytes>([&](int slot) { return texels[slot]; }));
        }
    });
}

template <bool needsAlpha>
void filterNearest(const Sampler& sampler, const VectorFootprints* batch, const Row& reference, Row* results,
                   int count) {
    WordRows words(sampler, results);
    loadFootprints(sampler, batch, false, words.rows(), count);
    words.decode(reference, needsAlpha, count);
    if (std::none_of(batch, batch + count / lanes, [](const VectorFootprints& next) { return next.hasSecond; })) return;

    Row second[4];
    WordRows secondWords(sampler, second);
    loadFootprints(sampler, batch, true, secondWords.rows(), count);
    secondWords.decode(reference, needsAlpha, count);
    for (int lane = 0; lane < count; lane += lanes, ++batch)
        for (int row = 0; batch->hasSecond && row < sampler.plan.resultRows; ++row)
            store(results[row], lane,
                  lerp(load<Floats>(results[row], lane), load<Floats>(second[row], lane), batch->fraction));
}

// For each lane, how many texels its own is from the first of a level.
class TexelIndices {
public:
    explicit TexelIndices(Row& indices) : indices(indices) {}

    [[gnu::always_inline]] void set(int lane, Ints index) {
        store(indices, lane, index);
        unpaired |= (index - (laneIndices() & 1)) ^ swizzleQuads<0, 0, 2, 2>(index);
    }

    // Whether each odd lane reads the texel after its even neighbour's, as in a pass over a whole image.
    [[gnu::always_inline]] bool arePaired() const { return xsimd::none(unpaired != 0); }

private:
    Row& indices;
    Ints unpaired = 0;
};

template <int bytes>
[[gnu::always_inline]] inline Words loadPairedWords(const std::byte* texels, const uint32_t* indices) {
    const auto at = [&](int lane) { return texels + size_t(indices[lane]) * bytes; };
    if constexpr (bytes == 8) {
        const auto half = [&](int first) {
            return as<Longs>(loadQuads([&](int quad) { return at(4 * quad + first); }));
        };
        WideLanes wide = {half(0), half(2)};
        return {narrow<0>(wide), narrow<1>(wide), 0u, 0u};
    } else {
        const auto pairs = as<Ints>(loadLongs([&](int pair) { return at(2 * pair); }));
        constexpr uint8_t next = bytes;
        return {as<Uints>(
                    bytes == 4
                        ? pairs
                        : shuffleBytes<0, 1, 0, 0, next, next + 1, 0, 0, 8, 9, 0, 0, 8 + next, 9 + next, 0, 0>(pairs)),
                0u, 0u, 0u};
    }
}

// As prefetchNextBand does for footprints: the two rows of every other quad, four pixels further up.
template <int bytes>
[[gnu::always_inline]] inline void prefetchNextBand(const std::byte* texels, const Row& indices, int count) {
    for (int lane = 0; lane < count; lane += bytes < 16 ? 8 : 4) {
        const uint32_t lower = indices.lanes[lane], step = indices.lanes[lane + 2] - lower;
        for (const uint32_t rowsUp : {4, 5})
            prefetch(reinterpret_cast<const void*>(uintptr_t(texels) + size_t(lower + rowsUp * step) * bytes));
    }
}

struct IndexedTexels {
    const TextureLevel& level;
    const Row& indices;
    bool arePaired, prefetches;
};

void loadIndexed(const Sampler& sampler, const IndexedTexels& from, Row* __restrict words, int count) {
    if (readsCompressedDepth(sampler, count)) [[unlikely]]
        return sampler.compressedDepth->read(*sampler.compressedDepth, from.indices.lanes, words->lanes, count);
    const std::byte* texels = from.level.faces[0];
    withTexelBytes(sampler.plan, [&]<int bytes>() {
        if (from.prefetches) prefetchNextBand<bytes>(texels, from.indices, count);
        const uint32_t* indices = from.indices.lanes;
        if constexpr (bytes < 16) {
            for (int lane = 0; from.arePaired && lane < count; lane += lanes)
                storeWords<bytes>(words, lane, loadPairedWords<bytes>(texels, indices + lane));
            if (from.arePaired) return;
        }
        for (int lane = 0; lane < count; lane += lanes, indices += lanes)
            storeWords<bytes>(words, lane, loadWords<bytes>([&](int slot) {
                                  return texels + size_t(indices[laneInSlot(slot)]) * bytes;
                              }));
    });
}

// One axis is enough for a texture of one row, such as a transfer function.
template <GLenum fixedWrap, int axes>
void sampleBaseNearest(const Sampler& __restrict sampler, const SampleCoordinates& __restrict given,
                       const Row& reference, Row* results, int count) {
    if (fixedWrap && hasOffset(given))
        return sampleBaseNearest<GL_NONE, axes>(sampler, given, reference, results, count);
    // Copies, which the stores of the loop cannot change.
    const SampleCoordinates at = given;
    const SamplerPlan& plan = sampler.plan;
    const Ints width = plan.width[0], height = plan.height[0], depth = plan.depth[0];
    const Ints rowTexels = plan.rowTexels[0], sliceTexels = plan.sliceTexels[0];
    const bool isVolume = sampler.target == GL_TEXTURE_3D;
    Row row;
    TexelIndices indices(row);
    for (int lane = 0; lane < count; lane += lanes) {
        const auto along = [&](int axis, Ints size) __attribute__((always_inline)) {
            return coordinateOf<fixedWrap>(plan, at, axis, lane).nearestTexel(size);
        };
        Ints index = along(0, width);
        if constexpr (axes > 1) index += along(1, height) * rowTexels;
        if constexpr (axes > 2) index += (isVolume ? along(2, depth) : layerOf(plan, at, lane)) * sliceTexels;
        indices.set(lane, index);
    }
    WordRows words(sampler, results);
    loadIndexed(sampler, {sampler.levels[0], row, indices.arePaired(), at.prefetches}, words.rows(), count);
    words.decode(reference, at.needsAlpha, count);
}

enum class Fetched { AllInside, SomeOutside, Nothing };

// Loads nothing unless all lanes name the same level, and it exists.
template <bool isSliced>
[[gnu::always_inline]] inline Fetched fetchFromOneLevel(const Sampler& __restrict sampler,
                                                        const Lookup& __restrict lookup, const Row* arguments,
                                                        Row* words, Row& __restrict isInside, int count) {
    const SamplerPlan& plan = sampler.plan;
    const uint32_t level = arguments[sampleLodRow].lanes[0];
    if (level >= uint32_t(sampler.levelCount) || !stagesOf(sampler).isIndexable) return Fetched::Nothing;

    Row row;
    TexelIndices indices(row);
    Uints otherLevels = 0u;
    std::array<Uints, 3> farthest = {0u, 0u, 0u};
    for (int lane = 0; lane < count; lane += lanes) {
        std::array<Ints, 3> texel = fetchedTexel(sampler, lookup, arguments, isSliced, lane);
        indices.set(lane,
                    texel[0] + texel[1] * plan.rowTexels[level] + (isSliced ? texel[2] * plan.sliceTexels[level] : 0));
        for (int axis = 0; axis < 2 + isSliced; ++axis)
            farthest[axis] = xsimd::max(farthest[axis], as<Uints>(texel[axis]));
        otherLevels |= load<Uints>(arguments[sampleLodRow], lane) ^ level;
    }
    if (xsimd::any(otherLevels != 0u)) return Fetched::Nothing;

    const std::array<Ints, 3> size = {plan.width[level], plan.height[level], plan.depth[level]};
    const bool areInside =
        xsimd::all(isWithin({as<Ints>(farthest[0]), as<Ints>(farthest[1]), as<Ints>(farthest[2])}, size));
    for (int lane = 0; !areInside && lane < count; lane += lanes) {
        const Ints inside =
            choose(isWithin(fetchedTexel(sampler, lookup, arguments, isSliced, lane), size), Ints(-1), Ints(0));
        store(isInside, lane, inside);
        store(row, lane, load<Ints>(row, lane) & inside);
    }
    loadIndexed(
        sampler,
        {sampler.levels[level], row, areInside && indices.arePaired(), prefetchesByQuads(sampler, lookup, count)},
        words, count);
    return areInside ? Fetched::AllInside : Fetched::SomeOutside;
}

[[gnu::noinline]] void fetchFromEachLevel(const Sampler& sampler, const Lookup& lookup, const Row* arguments,
                                          Row* words, Row& isInside, int count) {
    BatchFootprints batch;
    locateFetched(sampler, lookup, arguments, batch.data(), isInside, count);
    loadFootprints(sampler, batch.data(), false, words, count);
}

[[gnu::always_inline]] inline void fetchLanes(const Sampler& sampler, const Lookup& lookup, const Row* arguments,
                                              Row* results, int count) {
    WordRows words(sampler, results);
    Row isInside;
    const Fetched fetched = hasSlices(sampler)
                                ? fetchFromOneLevel<true>(sampler, lookup, arguments, words.rows(), isInside, count)
                                : fetchFromOneLevel<false>(sampler, lookup, arguments, words.rows(), isInside, count);
    if (fetched == Fetched::Nothing) fetchFromEachLevel(sampler, lookup, arguments, words.rows(), isInside, count);
    words.decode(arguments[sampleReferenceRow], lookup.needsAlpha, count);
    if (fetched == Fetched::AllInside) return;
    for (int row = 0; row < sampler.plan.resultRows; ++row)
        for (int lane = 0; lane < count; lane += lanes)
            store(results[row], lane, load<Ints>(results[row], lane) & load<Ints>(isInside, lane));
}

[[gnu::noinline]] void fetchBatch(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results,
                                  int count) {
    fetchLanes(sampler, lookup, arguments, results, count);
}

// The last lanes of a divergent loop come as one vector, turn after turn, so this copy has no loops and no calls.
[[gnu::noinline, gnu::flatten]] void fetchVector(const Sampler& sampler, const Lookup& lookup, const Row* arguments,
                                                 Row* results) {
    fetchLanes(sampler, lookup, arguments, results, lanes);
}

}  // namespace

void fetchTexels(const Sampler& sampler, const Lookup& lookup, const Row* arguments, Row* results, int count) {
    if (count == lanes) return fetchVector(sampler, lookup, arguments, results);
    fetchBatch(sampler, lookup, arguments, results, count);
}

Filter chooseNearestFilter(bool needsAlpha) { return needsAlpha ? filterNearest<true> : filterNearest<false>; }

NearestSampler chooseBaseNearest(const Sampler& sampler) {
    const bool isFlat = sampler.target == GL_TEXTURE_2D;
    if (isFlat && sampler.plan.height[0] == 1)
        return withWrap(sampler.plan.wrap[0], []<GLenum wrap>() { return sampleBaseNearest<wrap, 1>; });
    return withWrap(sharedWrapOf(sampler),
                    [=]<GLenum wrap>() { return isFlat ? sampleBaseNearest<wrap, 2> : sampleBaseNearest<wrap, 3>; });
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
