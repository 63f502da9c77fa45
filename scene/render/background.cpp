#include "render/background.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>

#include "render/rows.hpp"

namespace lanegl::scene {
namespace {

Rgba8 over(Rgba8 drawn, Rgba8 background) {
    // Both are in 255ths of 255ths.
    const int behind = (255 - drawn[3]) * background[3];
    const int alpha = 255 * drawn[3] + behind;
    Rgba8 result{0, 0, 0, uint8_t((alpha + 127) / 255)};
    for (int c = 0; c < 3; ++c)
        result[c] = uint8_t(std::min((255 * 255 * drawn[c] + behind * background[c] + alpha / 2) / alpha, 255));
    return result;
}

// The alpha is the highest byte of a pixel's word.
static_assert(std::endian::native == std::endian::little);

constexpr size_t run = 16;
using Run = std::array<uint32_t, run>;

// As over() does, in loops that are vectorized in 16 and 8 bits.
Run overOpaque(const Run& drawn, Rgba8 background) {
    Run clearness, behind;
    std::ranges::transform(drawn, clearness.begin(), [](uint32_t word) { return (~word >> 24) | (~word >> 24) << 16; });
    const auto factors = std::bit_cast<std::array<uint16_t, 2 * run>>(clearness);
    behind.fill(std::bit_cast<uint32_t>(background));
    auto pairs = std::bit_cast<std::array<uint16_t, 2 * run>>(behind);
    for (size_t i = 0; i < pairs.size(); ++i) {
        const uint16_t low = (pairs[i] & 255) * factors[i] + 128, high = (pairs[i] >> 8) * factors[i] + 128;
        pairs[i] = uint16_t(low + (low >> 8)) >> 8 | (uint16_t(high + (high >> 8)) & 0xFF00);
    }
    auto bytes = std::bit_cast<std::array<uint8_t, 4 * run>>(pairs);
    const auto own = std::bit_cast<std::array<uint8_t, 4 * run>>(drawn);
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] += std::min(own[i], uint8_t(~bytes[i]));
    return std::bit_cast<Run>(bytes);
}

bool layRow(std::span<uint8_t> row, Rgba8 background) {
    constexpr uint32_t opaque = 0xFF000000;
    bool showsAnything = false;
    for (; !row.empty(); row = row.subspan(std::min(row.size(), run * sizeof(Rgba8)))) {
        // Most runs are wholly inside the scene's outline or wholly outside.
        if (row.size() >= run * sizeof(Rgba8)) {
            Run words;
            std::memcpy(words.data(), row.data(), sizeof words);
            uint32_t inAll = opaque, inAny = 0;
            for (const uint32_t word : words) inAll &= word, inAny |= word;
            showsAnything |= inAny != 0;
            if (inAll == opaque) continue;
            if (inAny == 0) {
                words.fill(std::bit_cast<uint32_t>(background));
                std::memcpy(row.data(), words.data(), sizeof words);
                continue;
            }
            // A shadow makes many runs translucent.
            if (background[3] == 255) {
                words = overOpaque(words, background);
                std::memcpy(row.data(), words.data(), sizeof words);
                continue;
            }
        }
        for (size_t i = 0; i < std::min(row.size(), run * sizeof(Rgba8)); i += sizeof(Rgba8)) {
            const Rgba8 drawn{row[i], row[i + 1], row[i + 2], row[i + 3]};
            showsAnything |= drawn != Rgba8();
            if (drawn[3] != 255) std::ranges::copy(drawn[3] == 0 ? background : over(drawn, background), &row[i]);
        }
    }
    return showsAnything;
}

}  // namespace

bool layOverBackground(image::Bitmap& drawn, Rgba8 background) {
    std::atomic<bool> showsAnything = false;
    forEachRow(drawn.size(), [&](int y) {
        if (layRow(drawn.row(y), background) && !showsAnything) showsAnything = true;
    });
    return showsAnything;
}

}  // namespace lanegl::scene
