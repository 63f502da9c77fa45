// Loads the texels of a footprint. Every load is of at least 8 bytes, which the padding after an image allows.
#pragma once

#include "kernels/sample/stages.hpp"
#include "kernels/texel/codec.hpp"

namespace lanegl::simd {

template <int bytes, class Function>
[[gnu::always_inline]] inline Words loadWords(Function addressOfSlot) {
    if constexpr (bytes == 16) {
        Floats4 words = loadRecords([&](int lane) { return addressOfSlot(wideSlot(lane)); });
        return {as<Uints>(words[0]), as<Uints>(words[1]), as<Uints>(words[2]), as<Uints>(words[3])};
    } else {
        WideLanes wide = loadWide(addressOfSlot);
        return {narrow<0>(wide), narrow<1>(wide), 0u, 0u};
    }
}

template <int bytes>
[[gnu::always_inline]] inline Words loadCorner(const Footprint& footprint, int corner) {
    return loadWords<bytes>([&](int slot) { return footprint.corners[corner][slot]; });
}

// For a footprint that is not scattered.
[[gnu::always_inline]] inline const std::byte* rowStart(const Footprint& footprint, int row, int slot) {
    return footprint.corners[0][slot] + (row ? footprint.rowBytes[laneInSlot(slot)] : 0);
}

// Texels of up to 4 bytes: for each lane, the left one of a row and then the right one.
template <int bytes, bool isScattered>
[[gnu::always_inline]] inline WideLanes loadPairs(const Footprint& footprint, int row) {
    if constexpr (isScattered) {
        WideLanes left = loadWide([&](int slot) { return footprint.corners[2 * row][slot]; });
        WideLanes right = loadWide([&](int slot) { return footprint.corners[2 * row + 1][slot] - bytes; });
        const auto joined = [&](int half) {
            return right[half] ^ ((left[half] ^ right[half]) & Longs(largestOf(8 * bytes)));
        };
        return {joined(0), joined(1)};
    } else {
        return loadWide([&](int slot) { return rowStart(footprint, row, slot); });
    }
}

// The left and right texels of a row.
template <int bytes, bool isScattered>
[[gnu::always_inline]] inline std::array<Words, 2> loadRow(const Footprint& footprint, int row) {
    if constexpr (bytes <= 4) {
        WideLanes pairs = loadPairs<bytes, isScattered>(footprint, row);
        const Uints left = narrow<0>(pairs), right = bytes == 4 ? narrow<1>(pairs) : left >> (8 * bytes % 32);
        return {{{left, 0u, 0u, 0u}, {right, 0u, 0u, 0u}}};
    } else if constexpr (isScattered) {
        return {loadCorner<bytes>(footprint, 2 * row), loadCorner<bytes>(footprint, 2 * row + 1)};
    } else {
        Words first = loadWords<16>([&](int slot) { return rowStart(footprint, row, slot); });
        if constexpr (bytes == 8) return {{{first[0], first[1], 0u, 0u}, {first[2], first[3], 0u, 0u}}};
        return {first, loadWords<16>([&](int slot) { return rowStart(footprint, row, slot) + 16; })};
    }
}

}  // namespace lanegl::simd
