// ETC2 and EAC blocks (OpenGL ES 3.0, appendix C.1). Their indices run down each column in turn.
#include <cstdlib>

#include "kernels/texel/blocks.hpp"

namespace lanegl::blocks {
namespace {

using Palette = std::array<uint32_t, 4>;

constexpr int distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

// Indices 4 to 7 add these to the base. Indices 0 to 3 subtract one more.
constexpr int eacModifiers[16][4] = {
    {2, 5, 8, 14}, {2, 6, 9, 12}, {1, 4, 7, 12}, {1, 3, 5, 12}, {2, 5, 7, 11}, {2, 6, 8, 10},
    {3, 6, 7, 10}, {2, 4, 7, 10}, {1, 5, 7, 9},  {1, 4, 7, 9},  {1, 3, 7, 9},  {1, 4, 6, 9},
    {2, 3, 6, 9},  {0, 1, 2, 9},  {3, 5, 7, 8},  {2, 4, 6, 8},
};

constexpr int columnMajor(int texel) { return texel % 4 * 4 + texel / 4; }

// Three fields of one size, `step` bits apart, with red's lowest bit given.
Color fieldsAt(uint64_t block, int red, int bits, int step) {
    return {bitsAt(block, red, bits), bitsAt(block, red - step, bits), bitsAt(block, red - 2 * step, bits)};
}

// The block's second half, which is its right or its last two rows, has a palette of its own.
Texels paint(uint64_t block, std::array<Palette, 2> palettes, bool isOpaque) {
    if (!isOpaque) palettes[0][2] = palettes[1][2] = 0;
    const int secondHalf = bitsAt(block, 32, 1) ? 0xff00 : 0xcccc;
    Texels texels;
#pragma GCC unroll 16
    for (int texel = 0; texel < 16; ++texel) {
        const int at = columnMajor(texel);
        texels[texel] = palettes[secondHalf >> texel & 1][bitsAt(block, 16 + at, 1) << 1 | bitsAt(block, at, 1)];
    }
    return texels;
}

Texels decodeHalves(uint64_t block, Color first, Color second, bool isOpaque) {
    const auto palette = [&](Color base, int table) -> Palette {
        const int small = isOpaque ? intensityModifiers[table][0] : 0, large = intensityModifiers[table][1];
        return {base.opaque(small), base.opaque(large), base.opaque(-small), base.opaque(-large)};
    };
    return paint(block, {palette(first, bitsAt(block, 37, 3)), palette(second, bitsAt(block, 34, 3))}, isOpaque);
}

Palette paletteOfT(uint64_t block) {
    const Color first =
        widenedColor({bitsAt(block, 59, 2) << 2 | bitsAt(block, 56, 2), bitsAt(block, 52, 4), bitsAt(block, 48, 4)}, 4);
    const Color second = widenedColor(fieldsAt(block, 44, 4, 4), 4);
    const int distance = distances[bitsAt(block, 34, 2) << 1 | bitsAt(block, 32, 1)];
    return {first.opaque(), second.opaque(distance), second.opaque(), second.opaque(-distance)};
}

Palette paletteOfH(uint64_t block) {
    const Color first = widenedColor({bitsAt(block, 59, 4), bitsAt(block, 56, 3) << 1 | bitsAt(block, 52, 1),
                                      bitsAt(block, 51, 1) << 3 | bitsAt(block, 47, 3)},
                                     4);
    const Color second = widenedColor(fieldsAt(block, 43, 4, 4), 4);
    const auto rank = [](Color color) { return color.red << 16 | color.green << 8 | color.blue; };
    const int distance =
        distances[bitsAt(block, 34, 1) << 2 | bitsAt(block, 32, 1) << 1 | (rank(first) >= rank(second))];
    return {first.opaque(distance), first.opaque(-distance), second.opaque(distance), second.opaque(-distance)};
}

Texels decodePlanar(uint64_t block) {
    const auto color = [](int red, int green, int blue) {
        return Color{widened(red, 6), widened(green, 7), widened(blue, 6)};
    };
    const Color origin = color(bitsAt(block, 57, 6), bitsAt(block, 56, 1) << 6 | bitsAt(block, 49, 6),
                               bitsAt(block, 48, 1) << 5 | bitsAt(block, 43, 2) << 3 | bitsAt(block, 39, 3));
    const Color across =
        color(bitsAt(block, 34, 5) << 1 | bitsAt(block, 32, 1), bitsAt(block, 25, 7), bitsAt(block, 19, 6));
    const Color down = color(bitsAt(block, 13, 6), bitsAt(block, 6, 7), bitsAt(block, 0, 6));
    Texels texels;
    for (int texel = 0; texel < 16; ++texel) {
        const auto plane = [&](int Color::* channel) {
            const int start = origin.*channel;
            return (texel % 4 * (across.*channel - start) + texel / 4 * (down.*channel - start) + 4 * start + 2) >> 2;
        };
        texels[texel] = Color{plane(&Color::red), plane(&Color::green), plane(&Color::blue)}.opaque();
    }
    return texels;
}

// Eleven-bit values are widened to 16.
uint32_t eacValue(BlockPart part, int base, int multiplier, int modifier) {
    if (part == BlockPart::EacAlpha) return std::clamp(base + modifier * multiplier, 0, 255);
    const int change = modifier * std::max(8 * multiplier, 1);
    if (part == BlockPart::Eac11) {
        const int value = std::clamp(8 * base + 4 + change, 0, 2047);
        return value << 5 | value >> 6;
    }
    const int value = std::clamp(8 * std::max<int>(int8_t(base), -127) + change, -1023, 1023);
    const int magnitude = std::abs(value) << 5 | std::abs(value) >> 5;
    return uint16_t(value < 0 ? -magnitude : magnitude);
}

}  // namespace

Texels decodeEtc2(uint64_t block, bool isPunchThrough) {
    const bool modeBit = bitsAt(block, 33, 1);
    if (!isPunchThrough && !modeBit)
        return decodeHalves(block, widenedColor(fieldsAt(block, 60, 4, 8), 4),
                            widenedColor(fieldsAt(block, 56, 4, 8), 4), true);

    // The second colour is a signed step from the first. A channel that overflows selects another mode.
    const bool isOpaque = modeBit;
    const Color first = fieldsAt(block, 59, 5, 8), step = fieldsAt(block, 56, 3, 8);
    const auto moved = [&](int Color::* channel) { return first.*channel + (step.*channel ^ 4) - 4; };
    const Color second = {moved(&Color::red), moved(&Color::green), moved(&Color::blue)};
    const auto overflows = [](int value) { return value < 0 || value > 31; };
    if (overflows(second.red) || overflows(second.green)) {
        const Palette palette = overflows(second.red) ? paletteOfT(block) : paletteOfH(block);
        return paint(block, {palette, palette}, isOpaque);
    }
    if (overflows(second.blue)) return decodePlanar(block);
    return decodeHalves(block, widenedColor(first, 5), widenedColor(second, 5), isOpaque);
}

Texels decodeEac(uint64_t block, BlockPart part) {
    const int base = bitsAt(block, 56, 8), multiplier = bitsAt(block, 52, 4);
    std::array<uint32_t, 8> palette;
    for (int i = 0; i < 4; ++i) {
        const int modifier = eacModifiers[bitsAt(block, 48, 4)][i];
        palette[i] = eacValue(part, base, multiplier, -modifier - 1);
        palette[4 + i] = eacValue(part, base, multiplier, modifier);
    }
    Texels texels;
#pragma GCC unroll 16
    for (int texel = 0; texel < 16; ++texel) texels[texel] = palette[bitsAt(block, 45 - 3 * columnMajor(texel), 3)];
    return texels;
}

}  // namespace lanegl::blocks
