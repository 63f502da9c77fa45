// The loop of every linear filter. A reader gives the value of one footprint, in units of its `scale`.
#pragma once

#include "kernels/sample/texel_loads.hpp"
#include "kernels/texel/format_table.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

// Flattened, because in a file with many formats GCC would stop inlining even the smallest functions.
template <class Reader>
[[gnu::flatten]] void filterLinearly(const Sampler& sampler, const VectorFootprints* batch, const Row& references,
                                     Row* __restrict results, int count) {
    for (int lane = 0; lane < count; lane += lanes) {
        Reader reader(sampler, references, lane);
        const VectorFootprints& footprints = *batch++;
        Floats4 value;
        // One copy of the reader serves both footprints, which halves the code for every format.
#pragma GCC unroll 1
        for (int step = 0; step <= int(footprints.hasSecond); ++step) {
            Floats4 next = reader(step ? footprints.second : footprints.first);
            if (step == 0) {
                value = next;
                continue;
            }
            for (int channel = 0; channel < Reader::rows; ++channel)
                if (Reader::varies(channel))
                    value[channel] = lerp<Reader::holdsFloats>(value[channel], next[channel], footprints.fraction);
        }
        for (int channel = 0; channel < Reader::rows; ++channel)
            store(results[channel], lane, Reader::scale == 1 ? value[channel] : value[channel] * Reader::scale);
    }
}

// Any format, filtered after it is decoded. With one row of texels, the upper must have no weight.
template <GLenum name, int texelRows = 2>
struct DecodingReader {
    static constexpr TexelFormat format = formats::named(name);
    static constexpr int rows = 4;
    static constexpr float scale = 1;
    static constexpr bool holdsFloats = format.kind == ChannelKind::Float && !format.hasSharedExponent();

    static constexpr bool varies(int channel) {
        return format.color[channel].bits || (channel == 0 && format.depth.bits);
    }

    DecodingReader(const Sampler&, const Row&, int) {}

    [[gnu::always_inline]] Floats4 operator()(const Footprint& footprint) const {
        // Scaling the sums gives the same bits as scaling the weights, unless they can overflow.
        constexpr bool scalesSums =
            !holdsFloats || (format.isColor() && format.color[0].bits < 32 && format.color[3].bits < 32);
        constexpr float unit = 1.0f / wholeWeight;
        Floats4 sum = {0.0f, 0.0f, 0.0f, 0.0f};
        forEachCorner<format.bytes, texelRows>(
            footprint, [&](Words& words, Ints weight) __attribute__((always_inline)) {
                // An infinity or NaN with no weight must not spread to its neighbours.
                if constexpr (holdsFloats)
                    unrolled<format.words()>([&]<int word>() { words[word] = keepIfWeighted(words[word], weight); });
                Floats4 texel = unpackTexel(formats::fixed<name>, words);
                const Floats share = scalesSums ? toFloats(weight) : toFloats(weight) * unit;
                unrolled<4>([&]<int channel>() { sum[channel] = fused(texel[channel], share, sum[channel]); });
            });
        unrolled<4>([&]<int channel>() {
            if constexpr (!varies(channel))
                sum[channel] = channel == 3 ? 1.0f : 0.0f;
            else if constexpr (scalesSums)
                sum[channel] *= unit;
        });
        return sum;
    }
};

// The filter for a format if it passes `includes`, which divides the table among files, or else null.
template <bool (*includes)(const TexelFormat&), int texelRows = 2>
Filter chooseDecodingFilter(const TexelFormat& format) {
    static constexpr auto filters = formats::forEveryRow([]<GLenum name>() -> Filter {
        if constexpr (includes(formats::fixed<name>))
            return filterLinearly<DecodingReader<name, texelRows>>;
        else
            return nullptr;
    });
    return filters[formats::firstRow([&](const TexelFormat& row) { return row.name == format.name; })];
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
