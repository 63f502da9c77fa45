// What the operations that draw nothing have in common.
#pragma once

#include "frames/objects.hpp"
#include "frames/workload.hpp"

namespace lanegl::frames {

// A small operation is timed in a run of this many, so that the wait at its end counts for little.
inline constexpr int runLength = 256;

// Each step calls operate(number) with the next `count` numbers, and then glFinish.
inline Job operations(int count, const std::function<void(int number)>& operate, std::function<Picture()> result) {
    return {[=](int step) {
                for (int i = 0; i < count; ++i) operate(step * count + i);
                glFinish();
            },
            std::move(result)};
}

// The corner of one of the cells of that size that fit in `whole`, taking them in turn.
inline glm::ivec2 cellCorner(int number, Size cell, Size whole) {
    const int columns = whole.width / cell.width, rows = whole.height / cell.height;
    return {number % columns * cell.width, number / columns % rows * cell.height};
}

}  // namespace lanegl::frames
