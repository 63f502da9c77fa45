// Loads the texels of a footprint. Every load is of at least 8 bytes, which the padding after an image allows.
#pragma once

#include "kernels/sample/stages.hpp"
#include "kernels/texel/codec.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

template <int bytes, class Function>
[[gnu::always_inline]] inline Words loadWords(Function addressOfSlot) {
    if constexpr (bytes == 16) {
        Floats4 words =
            loadRecords([&](int lane) __attribute__((always_inline)) { return addressOfSlot(wideSlot(lane)); });
        return {as<Uints>(words[0]), as<Uints>(words[1]), as<Uints>(words[2]), as<Uints>(words[3])};
    } else {
        WideLanes wide = loadWide(addressOfSlot);
        return {narrow<0>(wide), narrow<1>(wide), 0u, 0u};
    }
}

// Calls use(leftOf), where leftOf(row, slot) is the address of a left texel. For a footprint that is not scattered.
template <int bytes, class Function>
[[gnu::always_inline]] inline void withLeftTexels(const Footprint& footprint, Function use) {
    if (footprint.addressing == Addressing::Indexed)
        return use([&](int row, int slot) __attribute__((always_inline)) {
            return footprint.rows[row] + size_t(footprint.indices[laneInSlot(slot)]) * bytes;
        });
    use([&](int row, int slot) __attribute__((always_inline)) {
        return footprint.corners[0][slot] + (row ? ptrdiff_t(footprint.rowStep[laneInSlot(slot)]) * bytes : 0);
    });
}

// The next two fill their results a vector at a time: GCC would copy a whole array through memory.

// Texels of up to 4 bytes: for each row and lane, the left one and then the right one.
template <int bytes>
[[gnu::always_inline]] inline void loadPairs(const Footprint& footprint, std::array<WideLanes, 2>& rows) {
    // Both rows of a half go together, while their addresses are in registers.
    const auto fill = [&](auto loadHalf) __attribute__((always_inline)) {
        unrolled<4>([&]<int step>() __attribute__((always_inline)) {
            rows[step % 2][step / 2] = loadHalf(step % 2, step / 2 * lanes / 2);
        });
    };
    if (footprint.addressing == Addressing::Scattered) [[unlikely]] {
        return fill([&](int row, int first) __attribute__((always_inline)) {
            const Longs left =
                loadLongs([&](int i) __attribute__((always_inline)) { return footprint.corners[2 * row][first + i]; });
            const Longs right = loadLongs([&](int i) __attribute__((always_inline)) {
                return footprint.corners[2 * row + 1][first + i] - bytes;
            });
            return right ^ ((left ^ right) & Longs(largestOf(8 * bytes)));
        });
    }
    withLeftTexels<bytes>(footprint, [&](auto leftOf) __attribute__((always_inline)) {
        fill([&](int row, int first) __attribute__((always_inline)) {
            return loadLongs([&](int i) __attribute__((always_inline)) { return leftOf(row, first + i); });
        });
    });
}

// Texels of 8 or 16 bytes: the left and the right one of a row.
template <int bytes, int row>
[[gnu::always_inline]] inline void loadRow(const Footprint& footprint, Words& left, Words& right) {
    const auto fill = [](Words& to, const Words& from, int first = 0) __attribute__((always_inline)) {
        unrolled<bytes / 4>([&]<int word>() __attribute__((always_inline)) { to[word] = from[first + word]; });
    };
    if (footprint.addressing == Addressing::Scattered) [[unlikely]] {
        fill(left, loadWords<bytes>([&](int slot)
                                        __attribute__((always_inline)) { return footprint.corners[2 * row][slot]; }));
        return fill(right, loadWords<bytes>([&](int slot) __attribute__((always_inline)) {
                        return footprint.corners[2 * row + 1][slot];
                    }));
    }
    withLeftTexels<bytes>(footprint, [&](auto leftOf) __attribute__((always_inline)) {
        Words first = loadWords<16>([&](int slot) __attribute__((always_inline)) { return leftOf(row, slot); });
        fill(left, first);
        if constexpr (bytes == 8)
            fill(right, first, 2);
        else
            fill(right,
                 loadWords<16>([&](int slot) __attribute__((always_inline)) { return leftOf(row, slot) + bytes; }));
    });
}

// Calls visit(words, weight) for the lower left, lower right, upper left and upper right texels, or the first two.
template <int bytes, int rows = 2, class Function>
[[gnu::always_inline]] inline void forEachCorner(const Footprint& footprint, Function visit) {
    std::array<WideLanes, 2> pairs;
    if constexpr (bytes <= 4) loadPairs<bytes>(footprint, pairs);
    unrolled<rows>([&]<int row>() __attribute__((always_inline)) {
        Words left = {0u, 0u, 0u, 0u}, right = {0u, 0u, 0u, 0u};
        if constexpr (bytes <= 4) {
            left[0] = narrow<0>(pairs[row]);
            right[0] = bytes == 4 ? narrow<1>(pairs[row]) : left[0] >> (8 * bytes % 32);
        } else {
            loadRow<bytes, row>(footprint, left, right);
        }
        visit(left, footprint.weights[row] & 0xffff);
        visit(right, footprint.weights[row] >> 16);
    });
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
