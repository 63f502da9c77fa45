#pragma once

#include <array>
#include <span>
#include <vector>

#include "kernels/raster/tile.hpp"

namespace lanegl {

// Sorts the visible fragments of a tile by draw, and otherwise keeps their order.
class DrawSorter {
public:
    // `draws` has the numbers of all the fragments' draws, rising. Returns where the fragments of each end in `to`.
    std::span<const int> sort(const std::byte* heap, std::span<const uint32_t> draws, const Fragments& from,
                              Fragments& to);

private:
    // Neighbours mostly have the same draw, and with one tally each would wait for the last. So the list is cut into
    // parts that take turns, each with tallies of its own.
    static constexpr int parts = 4;

    std::vector<std::array<uint16_t, parts>> tallies;  // by draw; all zeros between uses
    std::vector<int> ends;
};

}  // namespace lanegl
