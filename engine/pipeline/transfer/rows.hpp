// How transfers share their rows among threads.
#pragma once

#include <algorithm>

#include "pipeline/transfer/transfer.hpp"

namespace lanegl::transfer {

template <class Byte>
Rows<Byte> rowsOf(const Image& image, Place place = {}) {
    return {image.format, image.texel(place.x, place.y, place.z), ptrdiff_t(image.rowBytes),
            ptrdiff_t(image.sliceBytes)};
}

// Less than this is done sooner than a second thread joins in.
inline constexpr size_t bytesPerTask = 128 << 10;

// Calls body(y, z) for each row of each slice, in FloatMode. `rowBytes` is the memory that one call goes through.
template <class Body>
void forEachRow(Workers& workers, int height, int depth, size_t rowBytes, const Body& body) {
    const size_t rowsPerTask = std::max<size_t>(1, bytesPerTask / std::max<size_t>(1, rowBytes));
    workers.forRanges(size_t(height) * depth, rowsPerTask, [&](size_t begin, size_t end) {
        int y = int(begin % height), z = int(begin / height);
        for (size_t row = begin; row < end; ++row) {
            body(y, z);
            if (++y == height) y = 0, ++z;
        }
    });
}

}  // namespace lanegl::transfer
