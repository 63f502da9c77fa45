// BC7 and BC6H blocks (EXT_texture_compression_bptc). Each block has a layout of its own, so its endpoints are read by
// code for its mode, and then its texels are interpolated with one in each lane.
#include <algorithm>
#include <bit>
#include <utility>

#include "kernels/simd/lists.hpp"
#include "kernels/simd/permute.hpp"
#include "kernels/texel/bptc_tables.hpp"
#include "kernels/texel/partitioned_blocks.hpp"
#include "kernels/texel/rows.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

using namespace bptc;

struct Indices {
    uint64_t all;  // `bits` for each texel
    int bits;

    Indices(BitReader& block, int bits, const Partition& partition)
        : all(withAnchorBits(block.take(blockTexels * bits - std::popcount(partition.anchors)), bits,
                             partition.anchors)),
          bits(bits) {}

    // Of the second endpoint, in 64ths. The specification's weights are the nearest to even steps.
    Ints weights(Ints texels) const {
        const int last = (1 << bits) - 1;
        const Ints half = choose(texels < 8, Ints(int32_t(all)), Ints(int32_t(all >> 8 * bits)));
        return ((shiftedRight(half, (texels & 7) * bits) & last) * (65536 / last) + 512) >> 10;
    }
};

// 64 times the value between two others, and a half for rounding.
template <class Integers>
Integers weighed(Integers from, Integers to, Integers weight, Integers halves = 32) {
    return from * (Integers(64) - weight) + to * weight + halves;
}

// As RGBA8 words.
template <Bc7Mode mode>
std::array<int32_t, 6> readBc7Endpoints(BitReader& block) {
    constexpr int count = 2 * mode.subsets, pBits = mode.endpointPBits + mode.sharedPBits;
    uint32_t channels[4][count];
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; ++channel)
#pragma GCC unroll 6
        for (uint32_t& value : channels[channel]) value = block.take(channel < 3 ? mode.colorBits : mode.alphaBits);
    const auto lowestBits = uint32_t(block.take(count * mode.endpointPBits + mode.subsets * mode.sharedPBits));

    std::array<int32_t, 6> endpoints{};
    for (int endpoint = 0; endpoint < count; ++endpoint) {
        const auto widened = [&](int channel, int bits) {
            const uint32_t lowest = lowestBits >> (endpoint >> mode.sharedPBits) & pBits;
            const uint32_t high = (channels[channel][endpoint] << pBits | lowest) << (8 - bits - pBits);
            return (high | high >> (bits + pBits)) << 8 * channel;
        };
        endpoints[endpoint] =
            int32_t(widened(0, mode.colorBits) | widened(1, mode.colorBits) | widened(2, mode.colorBits) |
                    (mode.alphaBits > 0 ? widened(3, mode.alphaBits) : 0xff000000));
    }
    return endpoints;
}

template <int number>
void decodeBc7Mode(BitReader block, uint32_t* texels) {
    constexpr Bc7Mode mode = bc7Modes[number];
    block.take(number + 1);
    const uint64_t shape = block.take(mode.partitionBits);
    const Partition partition = mode.subsets == 1 ? oneSubset : (mode.subsets == 2 ? twoSubsets : threeSubsets)[shape];
    const auto rotation = int(block.take(mode.rotationBits));
    const bool swapsIndices = block.take(mode.selectionBits) != 0;
    const std::array<int32_t, 6> endpoints = readBc7Endpoints<mode>(block);
    Indices colorIndices(block, mode.indexBits, partition);
    Indices alphaIndices = mode.secondIndexBits > 0 ? Indices(block, mode.secondIndexBits, partition) : colorIndices;
    if (swapsIndices) std::swap(colorIndices, alphaIndices);

    for (int first = 0; first < blockTexels; first += lanes) {
        const Ints places = laneIndices() + first;
        const auto from = as<Uints>(endpointOf<mode.subsets>(endpoints.data(), partition, places));
        const auto to = as<Uints>(endpointOf<mode.subsets>(endpoints.data() + 1, partition, places));
        // Two channels at a time, in 16 bits each.
        const auto pairAt = [&](int shift, const Indices& indices) {
            constexpr uint32_t pair = 0x00ff00ff;
            const auto weights = as<Uints>(indices.weights(places));
            return (weighed<Uints>(from >> shift & pair, to >> shift & pair, weights, 0x00200020) >> 6 & pair) << shift;
        };
        Uints rgba = pairAt(0, colorIndices) | pairAt(8, colorIndices);
        if (mode.secondIndexBits > 0) rgba = (rgba & 0x00ffffff) | (pairAt(8, alphaIndices) & 0xff000000);
        if (rotation > 0) {
            const int shift = 8 * (rotation - 1);
            const Uints difference = (rgba >> shift ^ rgba >> 24) & 0xff;
            rgba ^= difference << shift | difference << 24;
        }
        store(texels + first, rgba);
    }
}

// The reserved mode is transparent black.
void decodeBc7(BitReader block, uint32_t* texels) {
    const int number = std::countr_zero(block.peek(8));
    if (number >= std::ssize(bc7Modes)) std::fill_n(texels, blockTexels, 0);
    unrolled<std::size(bc7Modes)>([&]<int each>() {
        if (number == each) decodeBc7Mode<each>(block, texels);
    });
}

int32_t signExtended(int32_t value, int bits) { return int32_t(uint32_t(value) << (32 - bits)) >> (32 - bits); }

// To 16 bits.
int32_t unquantized(int32_t value, int bits, bool isSigned) {
    const int32_t size = std::abs(value);
    if (bits >= 15 + isSigned || size == 0) return value;
    const bool isLargest = size >= (1 << (bits - isSigned)) - 1;
    const int32_t wide = isLargest ? 0xffff >> isSigned : ((size << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -wide : wide;
}

// By channel, and then by endpoint.
using Bc6hEndpoints = std::array<std::array<int32_t, 4>, 3>;

template <int row>
Bc6hEndpoints readBc6hEndpoints(BitReader& block, bool isSigned) {
    static constexpr Bc6hMode mode = bc6hModes[row];
    Bc6hEndpoints channels{};
    unrolled<mode.fieldCount>([&]<int index>() {
        constexpr Bc6hMode::Field field = mode.fields[index];
        channels[field.channel][field.endpoint] |= int32_t(block.take(field.bits) << field.lowest);
    });
    for (int channel = 0; channel < 3; ++channel) {
        const int32_t base = channels[channel][0];
        for (int endpoint = 0; endpoint < mode.endpoints; ++endpoint) {
            int32_t& value = channels[channel][endpoint];
            if (endpoint > 0 && mode.hasDeltas())
                value = (base + signExtended(value, mode.bits[endpoint][channel])) & ((1 << mode.precision()) - 1);
            value = unquantized(isSigned ? signExtended(value, mode.precision()) : value, mode.precision(), isSigned);
        }
    }
    return channels;
}

// Two words for each texel. The reserved modes are black.
template <bool isSigned>
void decodeBc6h(BitReader block, uint32_t* texels) {
    const uint64_t number = block.take(block.peek(2) < 2 ? 2 : 5);
    Bc6hEndpoints channels{};
    bool hasTwoSubsets = false;
    unrolled<std::size(bc6hModes)>([&]<int row>() {
        if (number != bc6hModes[row].number) return;
        channels = readBc6hEndpoints<row>(block, isSigned);
        hasTwoSubsets = bc6hModes[row].endpoints == 4;
    });
    const Partition partition = hasTwoSubsets ? twoSubsets[block.take(5)] : oneSubset;
    const Indices indices(block, hasTwoSubsets ? 3 : 4, partition);

    for (int first = 0; first < blockTexels; first += lanes) {
        const Ints places = laneIndices() + first, weights = indices.weights(places);
        const auto halfOf = [&](const std::array<int32_t, 4>& endpoints) {
            const Ints value = weighed(endpointOf<2>(endpoints.data(), partition, places),
                                       endpointOf<2>(endpoints.data() + 1, partition, places), weights) >>
                               6;
            return isSigned ? xsimd::abs(value) * 31 >> 5 | (value >> 31 & 0x8000) : value * 31 >> 6;
        };
        constexpr int32_t halfOne = 0x3c00;
        const Ints redGreen = halfOf(channels[0]) | halfOf(channels[1]) << 16;
        const Ints bluePadding = halfOf(channels[2]) | halfOne << 16;
        store(texels + 2 * first, xsimd::zip_lo(redGreen, bluePadding));
        store(texels + 2 * first + lanes, xsimd::zip_hi(redGreen, bluePadding));
    }
}

template <int texelWords, auto decode>
void decodeRow(const std::byte* blocks, int width, int height, std::byte* to, size_t rowBytes) {
    writeBlockRow<texelWords>(width, height, to, rowBytes,
                              [&](size_t block, uint32_t* texels) { decode(BitReader(blocks + 16 * block), texels); });
}

}  // namespace

void decodeBptcRow(const CompressedFormat& format, const std::byte* blocks, int width, int height, std::byte* to,
                   size_t rowBytes) {
    const auto decode = format.parts[0] == BlockPart::Bc7    ? decodeRow<1, decodeBc7>
                        : format.parts[0] == BlockPart::Bc6h ? decodeRow<2, decodeBc6h<false>>
                                                             : decodeRow<2, decodeBc6h<true>>;
    decode(blocks, width, height, to, rowBytes);
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
