// UASTC blocks (Khronos Data Format Specification 1.4, chapter 25). A block's endpoints are read by code for its mode,
// and then its texels are interpolated with one in each lane.
#include <algorithm>
#include <bit>
#include <type_traits>

#include "kernels/basis/rows.hpp"
#include "kernels/basis/uastc_tables.hpp"
#include "kernels/simd/permute.hpp"
#include "kernels/texel/partitioned_blocks.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

using namespace uastc;

constexpr unsigned power(unsigned base, int exponent) { return exponent == 0 ? 1 : base * power(base, exponent - 1); }

// Five trits or three quints are stored as one number.
template <unsigned base>
constexpr int digitsInGroup = base == 3 ? 5 : 3;

// For each such number, its digits, a byte each.
template <unsigned base>
constexpr auto digitsOfGroup = tabulate<uint64_t, 256>([](unsigned group) {
    uint64_t digits = 0;
    for (int i = 0; i < digitsInGroup<base>; ++i) digits |= uint64_t(group / power(base, i) % base) << 8 * i;
    return digits;
});

// In the order of the block: by subset, by channel, and then the low and the high endpoint.
template <int number, int count>
[[gnu::always_inline]] inline std::array<uint32_t, count> readEndpointValues(BitReader& block) {
    static constexpr Range range = modes[number].range;
    static constexpr auto unquantized = tabulate<uint8_t, (range.base << range.bits)>(
        [](int value) { return range.unquantized(value >> range.bits, value % (1 << range.bits)); });
    constexpr int groupSize = digitsInGroup<range.base>, groups = (count + groupSize - 1) / groupSize;
    uint64_t digits[groups]{};
    if constexpr (range.base > 1) {
        unrolled<groups>([&]<int group>() __attribute__((always_inline)) {
            constexpr unsigned largest = power(range.base, std::min(groupSize, count - group * groupSize)) - 1;
            digits[group] = digitsOfGroup<range.base>[block.take(std::bit_width(largest))] << range.bits;
        });
    }
    std::array<uint32_t, count> values;
#pragma GCC unroll 18
    for (int i = 0; i < count; ++i) {
        const uint32_t value = uint8_t(digits[i / groupSize] >> 8 * (i % groupSize)) | block.take(range.bits);
        values[i] = range.bits == 8 ? value : unquantized[value];
    }
    return values;
}

// As RGBA8 words, two for each subset.
template <int number>
[[gnu::always_inline]] inline std::array<int32_t, 6> readEndpoints(BitReader& block) {
    static constexpr Mode mode = modes[number];
    const auto values = readEndpointValues<number, 2 * mode.subsets * mode.channels>(block);
    std::array<int32_t, 6> endpoints{};
    for (int i = 0; i < 2 * mode.subsets; ++i) {
        const auto channel = [&](int index) { return values[2 * (i / 2 * mode.channels + index) + i % 2]; };
        const uint32_t alpha = mode.channels == Rgb ? 255 : channel(mode.channels - 1);
        if constexpr (mode.channels == LuminanceAlpha)
            endpoints[i] = int32_t(channel(0) * 0x010101 | alpha << 24);
        else
            endpoints[i] = int32_t(channel(0) | channel(1) << 8 | channel(2) << 16 | alpha << 24);
    }
    return endpoints;
}

// Each texel's field of `bits`, at the bottom of its lane and with others above it.
template <int bits, class Word>
[[gnu::always_inline]] inline Ints fieldsOf(Word all, int first) {
    constexpr int perWord = std::bit_floor(unsigned(std::min(32 / bits, blockTexels)));
    const auto wordFrom = [&](int texel) { return Ints(int32_t(all >> texel * bits)); };
    Ints words = wordFrom(first);
    for (int lane = perWord; lane < lanes; lane += perWord)
        words = choose(laneIndices() < lane, words, wordFrom(first + lane));
    return shiftedRight(words, byLane<Ints>([](int lane) { return lane % perWord * bits; }));
}

using Pairs = Vector<uint16_t>;

// In 64ths, twice in each lane. The stored bits are repeated to make six, and the upper half of the range moves up by
// one.
template <int bits>
[[gnu::always_inline]] inline Pairs weightsOf(Ints fields) {
    constexpr int copies = (6 + bits - 1) / bits, largest = (1 << bits) - 1;
    constexpr uint16_t repeater = ((1 << copies * bits) - 1) / largest;
    const Ints stored = fields & largest;
    const Pairs sixBits = (as<Pairs>(stored | stored << 16) * repeater) >> (copies * bits - 6);
    return sixBits + (sixBits >> 5);
}

// Two channels in each lane. ASTC widens endpoints to 16 bits, which multiplies them by 257, and keeps the top 8 of the
// result. Encoders aim for this rounding in sRGB images too.
[[gnu::always_inline]] inline Uints interpolated(Uints from, Uints to, Pairs weights) {
    const Pairs low = as<Pairs>(from & 0x00ff00ff), high = as<Pairs>(to & 0x00ff00ff);
    const Pairs sum = (low << 6) + (high - low) * weights;
    return as<Uints>((sum + ((sum + uint16_t(32)) >> 8)) >> 6);
}

void decodeInvalid(BitReader /*block*/, uint32_t* texels) { std::fill_n(texels, blockTexels, 0xffff00ff); }

template <int number>
    requires(modes[number].channels == Solid)
void decodeMode(BitReader block, uint32_t* texels) {
    block.take(modes[number].codeBits);
    std::fill_n(texels, blockTexels, uint32_t(block.take(32)));
}

template <int number>
    requires(modes[number].channels != Solid)
void decodeMode(BitReader block, uint32_t* texels) {
    static constexpr Mode mode = modes[number];
    block.take(mode.codeBits + mode.hintBits);
    const uint64_t pattern = block.take(std::bit_width(mode.partitions.size() - 1));
    if (pattern >= mode.partitions.size()) return decodeInvalid(block, texels);
    const Partition partition = mode.partitions[pattern];
    const uint64_t secondChannel = mode.secondPlane == SecondPlane::Selected ? block.take(2) : 3;
    const std::array<int32_t, 6> endpoints = readEndpoints<number>(block);

    // The weights of two planes alternate, and the first of each is an anchor.
    constexpr bool hasTwoPlanes = mode.secondPlane != SecondPlane::None;
    constexpr int texelBits = mode.weightBits * (hasTwoPlanes ? 2 : 1);
    using Word = std::conditional_t<(blockTexels * texelBits > 64), __uint128_t, uint64_t>;
    const Word all = withAnchorBits(Word(block.remainder()), mode.weightBits, hasTwoPlanes ? 0b11 : partition.anchors);

#pragma GCC unroll 4
    for (int first = 0; first < blockTexels; first += lanes) {
        const Ints places = laneIndices() + first, fields = fieldsOf<texelBits>(all, first);
        const auto from = as<Uints>(endpointOf<mode.subsets>(endpoints.data(), partition, places));
        const auto to = as<Uints>(endpointOf<mode.subsets>(endpoints.data() + 1, partition, places));
        const auto colorsAt = [&](Ints planeFields) __attribute__((always_inline)) {
            const Pairs weights = weightsOf<mode.weightBits>(planeFields);
            return interpolated(from, to, weights) | interpolated(from >> 8, to >> 8, weights) << 8;
        };
        Uints rgba = colorsAt(fields);
        if constexpr (hasTwoPlanes) rgba ^= (rgba ^ colorsAt(fields >> mode.weightBits)) & 0xffu << 8 * secondChannel;
        store(texels + first, rgba);
    }
}

// By the lowest bits of a block.
constexpr auto decoders = []<int... number>(std::integer_sequence<int, number...>) {
    using Decoder = void (*)(BitReader, uint32_t*);
    constexpr Decoder byMode[] = {decodeMode<number>...};
    return tabulate<Decoder, 1 << longestCode>([&](uint32_t bits) {
        const auto* mode =
            std::ranges::find_if(modes, [&](const Mode& each) { return bits % (1 << each.codeBits) == each.code; });
        return mode == std::end(modes) ? decodeInvalid : byMode[mode - modes];
    });
}(std::make_integer_sequence<int, std::size(modes)>());

}  // namespace

void decodeUastcRow(const std::byte* blocks, const BlockRowTarget& to) {
    writeBlockRow<1>(to.width, to.height, to.first, to.rowBytes, [&](size_t index, uint32_t* texels) {
        const BitReader block(blocks + index * uastcBlockBytes);
        decoders[block.peek(longestCode)](block, texels);
    });
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
