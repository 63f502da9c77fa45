// Decoders of ETC2 and EAC blocks. They look each texel up in a small palette, so one build serves every ISA.
#pragma once

#include <algorithm>

#include "kernels/texel/compressed_format.hpp"

namespace lanegl {

// See TexelKernels::decodeBlockRow.
void decodeEtc2Row(const CompressedFormat& format, const std::byte* blocks, int width, int height, std::byte* to,
                   size_t rowBytes);

namespace blocks {

// The 16 texels of a block, row by row: RGBA8 words, or the bits of one channel.
using Texels = std::array<uint32_t, 16>;

struct Color {
    int red, green, blue;

    constexpr uint32_t opaque(int brighter = 0) const {
        const auto byte = [&](int value) { return uint32_t(std::clamp(value + brighter, 0, 255)); };
        return byte(red) | byte(green) << 8 | byte(blue) << 16 | 0xff000000;
    }
};

constexpr int bitsAt(uint64_t word, int lowest, int count) { return int(word >> lowest) & ((1 << count) - 1); }

// Widens a value of 4 to 7 bits to 8 by repeating its top bits.
constexpr int widened(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }

constexpr Color widenedColor(Color color, int bits) {
    return {widened(color.red, bits), widened(color.green, bits), widened(color.blue, bits)};
}

// ETC1's small and large steps from a block's base colour.
inline constexpr int intensityModifiers[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                                 {18, 60}, {24, 80}, {33, 106}, {47, 183}};

// These take 8 bytes as a big-endian word.
Texels decodeEtc2(uint64_t block, bool isPunchThrough);
Texels decodeEac(uint64_t block, BlockPart part);

}  // namespace blocks
}  // namespace lanegl
