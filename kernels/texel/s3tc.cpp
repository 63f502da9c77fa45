// S3TC and RGTC blocks (EXT_texture_compression_s3tc and EXT_texture_compression_rgtc).
#include "kernels/texel/blocks.hpp"

namespace lanegl::blocks {
namespace {

// The value `step` of `steps` along the way between two that are not negative, rounded to nearest.
constexpr int between(int from, int to, int step, int steps) {
    return (from * (steps - step) + to * step + steps / 2) / steps;
}

Color colorOf565(int bits) {
    return {widened(bitsAt(bits, 11, 5), 5), widened(bitsAt(bits, 5, 6), 6), widened(bitsAt(bits, 0, 5), 5)};
}

template <size_t entries>
Texels paint(const std::array<uint32_t, entries>& palette, uint64_t indices, int indexBits) {
    Texels texels;
#pragma GCC unroll 16
    for (int texel = 0; texel < 16; ++texel) texels[texel] = palette[bitsAt(indices, indexBits * texel, indexBits)];
    return texels;
}

}  // namespace

Texels decodeDxtColor(uint64_t block, BlockPart part) {
    const int firstBits = bitsAt(block, 0, 16), secondBits = bitsAt(block, 16, 16);
    const Color first = colorOf565(firstBits), second = colorOf565(secondBits);
    const auto mix = [&](int step, int steps) {
        return Color{between(first.red, second.red, step, steps), between(first.green, second.green, step, steps),
                     between(first.blue, second.blue, step, steps)}
            .opaque();
    };
    const bool hasFourColors = firstBits > secondBits || part == BlockPart::DxtColor;
    const uint32_t black = part == BlockPart::Dxt1PunchThrough ? 0 : Color{}.opaque();
    return paint<4>(
        {first.opaque(), second.opaque(), hasFourColors ? mix(1, 3) : mix(1, 2), hasFourColors ? mix(2, 3) : black},
        block >> 32, 2);
}

Texels decodeDxt3Alpha(uint64_t block) {
    Texels texels;
    for (int texel = 0; texel < 16; ++texel) texels[texel] = widened(bitsAt(block, 4 * texel, 4), 4);
    return texels;
}

// Signed values are moved up by 128 while they are mixed. -128 means the same as -127.
Texels decodeRgtc(uint64_t block, bool isSigned) {
    const int bias = isSigned ? 0x80 : 0, lowest = isSigned ? 1 : 0;
    const int first = bitsAt(block, 0, 8) ^ bias, second = bitsAt(block, 8, 8) ^ bias;
    const int from = std::max(first, lowest), to = std::max(second, lowest);
    std::array<uint32_t, 8> palette = {uint32_t(from), uint32_t(to), 0, 0, 0, 0, uint32_t(lowest), 255};
    if (first > second) {
        for (int step = 1; step < 7; ++step) palette[1 + step] = between(from, to, step, 7);
    } else {
        for (int step = 1; step < 5; ++step) palette[1 + step] = between(from, to, step, 5);
    }
    for (uint32_t& value : palette) value ^= bias;
    return paint(palette, block >> 16, 3);
}

}  // namespace lanegl::blocks
