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

uint32_t overOpaque(uint32_t drawn, uint32_t background) {
    const uint32_t clearness = 255 - (drawn >> 24);
    const auto channel = [&](int shift) {
        const uint32_t behind = clearness * (background >> shift & 255) + 128;
        return std::min((drawn >> shift & 255) + ((behind + (behind >> 8)) >> 8), 255U) << shift;
    };
    return clearness == 255 ? background : channel(0) | channel(8) | channel(16) | 0xFF000000;
}

bool layRow(std::span<uint8_t> row, Rgba8 background) {
    constexpr size_t run = 16;
    constexpr uint32_t opaque = 0xFF000000;
    bool showsAnything = false;
    for (; !row.empty(); row = row.subspan(std::min(row.size(), run * sizeof(Rgba8)))) {
        // Most runs are wholly inside the scene's outline or wholly outside.
        if (row.size() >= run * sizeof(Rgba8)) {
            std::array<uint32_t, run> words;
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
            // A shadow makes many runs translucent. This loop is vectorized, and rounds as over() does.
            if (background[3] == 255) {
                for (uint32_t& word : words) word = overOpaque(word, std::bit_cast<uint32_t>(background));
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
