// Takes shaded colours to the tile in one pass, blended or not (OpenGL ES 3.0, sections 4.1.7 and 4.2.2).
#include "kernels/blend/blenders.hpp"
#include "kernels/blend/stages.hpp"
#include "kernels/raster/plane_access.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

struct ShadedBatch {
    const TilePlanes& tile;
    const ColorWrite& write;
    const Fragments& list;
    const Row *rgba, &coverage;
};

// What the loops need of a batch, in copies that no store to the tile can change.
struct TileWriter {
    uint32_t* planes;
    int samples;
    TexelWords changedBits;
    const Row *rgba, &coverage;

    explicit TileWriter(const ShadedBatch& batch)
        : planes(batch.tile.words),
          samples(batch.tile.samples),
          changedBits(batch.write.changedBits),
          rgba(batch.rgba),
          coverage(batch.coverage) {}

    uint32_t* plane(int word, int sample) const { return planes + size_t(word * samples + sample) * planeWords; }

    Ints bitsToChange(int lane, int word, int sample) const {
        return (load<Ints>(coverage, lane) << (31 - 4 * sample) >> 31) & int32_t(changedBits[word]);
    }
};

// For the samples from `firstSample`.
template <int samples, class AnyBlender>
void blendQuads(const ShadedBatch& batch, AnyBlender& blender, int firstSample = 0, bool hasSecondSource = false) {
    const TileWriter writer(batch);
    forEachWithoutOverlap(batch.list, [&](int lane, const uint32_t* positions) {
        const ListedQuads here(positions);
        blender.take(loadColors(writer.rgba, lane));
        if constexpr (requires { &AnyBlender::takeSecond; })
            if (hasSecondSource) [[unlikely]]
                blender.takeSecond(loadColors(writer.rgba + 4, lane));
        for (int sample = firstSample; sample < firstSample + samples; ++sample) {
            Words stored;
            for (int word = 0; word < blender.words(); ++word)
                stored[word] = as<Uints>(here.read(writer.plane(word, sample)));
            Words blended = blender.over(stored);
            std::array<Ints, 4> changes;
            for (int word = 0; word < blender.words(); ++word)
                changes[word] = as<Ints>(stored[word] ^ blended[word]) & writer.bitsToChange(lane, word, sample);
            for (int word = 0; word < blender.words(); ++word)
                here.write(writer.plane(word, sample), as<Ints>(stored[word]) ^ changes[word]);
        }
    });
}

template <class AnyBlender, int samples>
[[gnu::noinline, gnu::flatten]] void blendBytes(const ShadedBatch& batch, const BlendPlan& plan) {
    AnyBlender blender(*batch.tile.format, plan);
    blendQuads<samples>(batch, blender);
}

template <class AnyBlender>
bool blendBytesIfSuited(const ShadedBatch& batch, const BlendPlan& plan) {
    if (!AnyBlender::suits(*batch.tile.format, plan)) return false;
    (batch.tile.samples == 1 ? blendBytes<AnyBlender, 1> : blendBytes<AnyBlender, maxSamples>)(batch, plan);
    return true;
}

// A sample at a time, since there are too few registers to keep the source for the next.
template <GLenum name>
[[gnu::noinline, gnu::flatten]] void blendTexels(const ShadedBatch& batch, const BlendPlan& plan) {
    typename Blender<name>::Memory memory;
    Blender<name> blender(*batch.tile.format, plan, memory);
    for (int sample = 0; sample < batch.tile.samples; ++sample)
        blendQuads<1>(batch, blender, sample, plan.hasSecondSource);
}

[[gnu::noinline, gnu::flatten]] void combineTexels(const ShadedBatch& packed, GLenum operation) {
    LogicCombiner combiner(*packed.tile.format, operation);
    for (int sample = 0; sample < packed.tile.samples; ++sample) blendQuads<1>(packed, combiner, sample);
}

void writePixels(const Fragments& pixels, const Row& words, int sample, uint32_t* plane) {
    const int count = pixels.count, bit = 1 << (Fragments::coverageShift + 4 * sample);
    Row positions;
    for (int lane = 0; lane < count; lane += lanes) {
        const auto places = load<Ints>(pixels.places + lane);
        store(positions, lane, choose((places & bit) != 0, places & int(Fragments::positionMask), Ints(sparePosition)));
    }
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) plane[positions.lanes[i]] = words.lanes[i];
}

template <GLenum name>
[[gnu::flatten]] void packByteRows(const TexelFormat&, const Row* rgba, Row* __restrict words, int count) {
    for (int lane = 0; lane < count; lane += lanes)
        store(*words, lane, packColor<name>(formats::fixed<name>, loadColors(rgba, lane))[0]);
}

[[gnu::flatten]] void replaceTexels(const ShadedBatch& batch, const Row* words) {
    const TileWriter writer(batch);
    const Fragments list = batch.list;
    for (int word = 0; word < batch.tile.format->words(); ++word)
        for (int sample = 0; sample < writer.samples; ++sample) {
            uint32_t* plane = writer.plane(word, sample);
            if (!list.areQuads) {
                writePixels(list, words[word], sample, plane);
                continue;
            }
            for (int first = 0; first < list.count; first += quads)
                ListedQuads(list.places + first, Fragments::positionMask)
                    .writeBits(plane, load<Ints>(words[word], 4 * first), writer.bitsToChange(4 * first, word, sample));
        }
}

// Each format that can be blended has code of its own.
constexpr auto blendsByRow = formats::forEveryRow([]<GLenum name> {
    constexpr const TexelFormat& format = formats::fixed<name>;
    return blendTexels < format.isColor() && format.isNameable && !format.isInteger() ? name : GL_NONE > ;
});

void writeBatch(const ShadedBatch& batch) {
    const auto& [tile, write, fragments, rgba, coverage] = batch;
    const GLenum name = tile.format->name;
    if (!write.blend) {
        Row words[4];
        const auto pack = name == GL_RGBA8  ? packByteRows<GL_RGBA8>
                          : name == GL_RGB8 ? packByteRows<GL_RGB8>
                                            : tile.codec.pack;
        pack(*tile.format, rgba, words, fragments.lanes());
        if (write.logicOperation)
            return combineTexels({tile, write, fragments, words, coverage}, *write.logicOperation);
        return replaceTexels(batch, words);
    }
    const BlendPlan& plan = *write.blend;
    if (blendBytesIfSuited<ByteBlender>(batch, plan) ||
        blendBytesIfSuited<ByteCombiner<ByteOperation::Product>>(batch, plan) ||
        blendBytesIfSuited<ByteCombiner<ByteOperation::Maximum>>(batch, plan) ||
        blendBytesIfSuited<ByteCombiner<ByteOperation::Minimum>>(batch, plan))
        return;
    blendsByRow[formats::firstRow([&](const TexelFormat& row) { return row.name == name; })](batch, plan);
}

}  // namespace

void writeColors(const TilePlanes& tile, const ColorWrite& write, const Fragments& fragments, const Row* rgba,
                 const Row& coverage) {
    if (!write.ignoresSrgb) return writeBatch({tile, write, fragments, rgba, coverage});
    TilePlanes linear = tile;  // these two formats are packed without its codec
    linear.format = tile.format->base == GL_RGBA ? &formats::fixed<GL_RGBA8> : &formats::fixed<GL_RGB8>;
    writeBatch({linear, write, fragments, rgba, coverage});
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
