// Where a repeating texture's right edge meets its left, the two texels of a row are not neighbours in memory. Few
// lanes are there, so they are pointed at a copy of their four texels, and the filters need not know.
#pragma once

#include <cstring>

#include "kernels/sample/stages.hpp"
#include "kernels/simd/lists.hpp"

namespace lanegl::simd {

class Seams {
public:
    // An entry holds the left texel's column in its high half. The low half is the footprint's byte offset among the
    // sites, plus the lane.
    using List = std::array<uint32_t, 2 * batchLanes + lanes>;
    static_assert(batchLanes / lanes * sizeof(Site) <= 1 << 16 && alignof(Footprint) >= lanes);

    Seams(Site* sites, List& list) : start(reinterpret_cast<std::byte*>(sites)), first(list.data()), end(first) {}

    [[gnu::always_inline]] void note(Footprint& footprint, Ints column, Mask isOnSeam) {
        const auto offset = int32_t(reinterpret_cast<std::byte*>(&footprint) - start);
        end += appendChosen(end, column << 16 | laneIndices() | offset, isOnSeam);
    }

    // One loop for the whole batch, since its length cannot be predicted.
    [[gnu::always_inline]] void mend(int texelShift) const {
        static constexpr std::array bySize = {copyTexels<1>, copyTexels<2>, copyTexels<4>, copyTexels<8>,
                                              copyTexels<16>};
        if (end != first) bySize[texelShift](start, {first, end});
    }

private:
    template <int bytes>
    static void copyTexels(std::byte* start, std::span<const uint32_t> entries) {
        static constexpr auto slots = tabulate<uint8_t, lanes>(wideSlot);
        for (const uint32_t entry : entries) {
            const uint32_t lane = entry % lanes;
            Footprint& footprint = *reinterpret_cast<Footprint*>(start + (entry & 0xffff) - lane);
            const std::byte*& address = footprint.corners[0][slots[lane]];
            const std::byte *lower = address, *upper = lower + ptrdiff_t(footprint.upward[lane]) * bytes;
            const size_t back = size_t(entry >> 16) * bytes;
            std::byte* copy = &footprint.copies[lane * 4 * 16];
            join<bytes>(lower, lower - back, copy);
            join<bytes>(upper, upper - back, copy + 32);
            address = copy;
            footprint.upward[lane] = 32 / bytes;
        }
    }

    // Each of a filter's loads finds all its bytes in one store, or it would have to wait for them to reach the cache.
    template <int bytes>
    static void join(const std::byte* left, const std::byte* right, std::byte* to) {
        if constexpr (bytes == 16) {
            std::memcpy(to, left, bytes);
            std::memcpy(to + bytes, right, bytes);
        } else {
            uint64_t a = 0, b = 0;
            std::memcpy(&a, left, bytes);
            std::memcpy(&b, right, bytes);
            using Both [[gnu::vector_size(16)]] = uint64_t;
            if constexpr (bytes == 8) {
                const Both both = {a, b};
                std::memcpy(to, &both, sizeof both);
            } else {
                const uint64_t both = a | b << 8 * bytes;
                std::memcpy(to, &both, sizeof both);
            }
        }
    }

    std::byte* start;
    uint32_t *first, *end;
};

}  // namespace lanegl::simd
