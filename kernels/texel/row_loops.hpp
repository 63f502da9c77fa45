// The ways in which a conversion walks over its rows. For .simd.cpp files only.
#pragma once

#include <algorithm>
#include <cstring>

#include "kernels/simd/vector.hpp"
#include "kernels/texel/rows.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {

// Calls convert(from, to, count) for each row, or once if both sides have no gaps between their rows.
template <class Function>
void forEachStretch(const Conversion& conversion, const RowPairs& rows, Function convert) {
    const auto width = ptrdiff_t(rows.width);
    if (rows.fromStep == width * conversion.from.bytes && rows.toStep == width * conversion.to.bytes)
        return convert(rows.from, rows.to, rows.width * rows.height);
    for (int y = 0; y < rows.height; ++y) convert(rows.from + y * rows.fromStep, rows.to + y * rows.toStep, rows.width);
}

// The same for pieces of at most `most` texels.
template <class Function>
void forEachPiece(const Conversion& conversion, const RowPairs& rows, size_t most, Function convert) {
    forEachStretch(conversion, rows, [&](const std::byte* from, std::byte* to, size_t count) {
        for (size_t done = 0; done < count; done += most)
            convert(from + done * conversion.from.bytes, to + done * conversion.to.bytes, std::min(count - done, most));
    });
}

// `change` turns rows of source words into rows of destination words, in place.
template <class Function>
void convertBatches(const Conversion& conversion, const RowPairs& rows, Function change) {
    forEachPiece(conversion, rows, batchLanes, [&](const std::byte* from, std::byte* to, size_t count) {
        Row words[4];
        readWords(conversion.from.bytes, from, words, int(count));
        change(words, int(count));
        writeWords(conversion.to.bytes, words, to, int(count));
    });
}

// Calls move(from, to) for each vector of texels of up to 8 bytes, straight from memory to memory. It may load and
// store 16 bytes for four texels that are shorter, so the end of a row goes through buffers.
template <class Function>
void forEachVector(const Conversion& conversion, const RowPairs& rows, Function move) {
    const size_t fromBytes = conversion.from.bytes, toBytes = conversion.to.bytes;
    const size_t reach = lanes - 4 + divideRoundingUp(size_t(16), std::min({fromBytes, toBytes, size_t(4)}));
    forEachStretch(conversion, rows, [=](const std::byte* from, std::byte* to, size_t count) {
        size_t done = 0;
        for (; done + reach <= count; done += lanes) move(from + done * fromBytes, to + done * toBytes);
        for (; done < count; done += lanes) {
            const size_t texels = std::min<size_t>(count - done, lanes);
            std::byte source[2 * sizeof(Ints)]{}, destination[2 * sizeof(Ints)];
            std::memcpy(source, from + done * fromBytes, texels * fromBytes);
            move(source, destination);
            std::memcpy(to + done * toBytes, destination, texels * toBytes);
        }
    });
}

}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA
