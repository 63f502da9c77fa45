// What BPTC and UASTC share: 4x4 blocks of 128 bits, whose texels lie between the endpoints of their subset.
// For .simd.cpp files only.
#pragma once

#include <bit>
#include <cstring>
#include <utility>

#include "kernels/simd/lists.hpp"
#include "kernels/texel/bptc_tables.hpp"
#include "kernels/texel/compressed_format.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

inline constexpr int blockTexels = compressedBlockSize * compressedBlockSize;

// Reads a block from its lowest bit up.
class BitReader {
public:
    explicit BitReader(const std::byte* block) { std::memcpy(&rest, block, sizeof rest); }

    uint32_t peek(int count) const { return uint32_t(rest) & ((1u << count) - 1); }
    uint64_t take(int count) { return uint64_t(std::exchange(rest, rest >> count)) & ((uint64_t(1) << count) - 1); }
    __uint128_t remainder() const { return rest; }

private:
    __uint128_t rest;
};

// Puts back the top bit of each anchor's index, which is zero and is not stored. All indices then have `bits`.
template <class Word>
Word withAnchorBits(Word indices, int bits, uint32_t anchors) {
    for (; anchors != 0; anchors &= anchors - 1) {
        const Word below = (Word(1) << (bits * (std::countr_zero(anchors) + 1) - 1)) - 1;
        indices = (indices & below) | (indices & ~below) << 1;
    }
    return indices;
}

// One of the two endpoints of each texel's subset. They are listed a subset at a time.
template <int subsets>
Ints endpointOf(const int32_t* endpoints, const bptc::Partition& partition, Ints texels) {
    const Ints subset = shiftedRight(Ints(int32_t(partition.subsets)), texels << 1) & 3;
    Ints chosen = endpoints[0];
    for (int other = 1; other < subsets; ++other) chosen = choose(subset == other, Ints(endpoints[2 * other]), chosen);
    return chosen;
}

// Writes the first `height` rows of a row of blocks. decode(block, texels) gives the texels of one, row by row.
template <int texelWords, class Decode>
void writeBlockRow(int width, int height, std::byte* to, size_t rowBytes, Decode decode) {
    constexpr size_t texelBytes = 4 * texelWords;
    for (int x = 0; x < width; x += compressedBlockSize) {
        uint32_t texels[blockTexels * texelWords];
        decode(size_t(x) / compressedBlockSize, texels);
        for (int y = 0; y < height; ++y) {
            const auto copy = [&](size_t count) {
                std::memcpy(to + y * rowBytes + x * texelBytes, texels + y * compressedBlockSize * texelWords,
                            count * texelBytes);
            };
            // A copy of constant size is a move or two.
            width - x >= compressedBlockSize ? copy(compressedBlockSize) : copy(width - x);
        }
    }
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
