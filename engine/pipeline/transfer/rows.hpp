// How transfers share their rows among threads.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "kernels/texel/texel.hpp"
#include "pipeline/transfer/transfer.hpp"
#include "platform/trace.hpp"

namespace lanegl::transfer {

template <class Byte>
Rows<Byte> rowsOf(const Image& image, Place place = {}) {
    return {image.format, image.texel(place.x, place.y, place.z), ptrdiff_t(image.rowBytes),
            ptrdiff_t(image.sliceBytes)};
}

// Less than this is done sooner than a second thread joins in.
inline constexpr size_t bytesPerTask = 128 << 10;

// A plain copy gets through more in that time, but is cut finer where there are threads for it.
inline size_t copiedBytesPerTask(const Renderer& renderer, size_t bytes) {
    return bytes <= bytesPerTask ? bytesPerTask
                                 : std::clamp(bytes / renderer.workers().count(), bytesPerTask / 4, 4 * bytesPerTask);
}

inline size_t rowsIn(size_t bytes, size_t rowBytes) {
    return std::max<size_t>(1, bytes / std::max<size_t>(1, rowBytes));
}

// Tasks that call body(y, z, rows) on bands of rows that cover each slice.
template <class Body>
struct Bands {
    int height, depth;
    size_t rowsPerTask;
    Body body;

    size_t rows() const { return size_t(height) * depth; }
    size_t count() const { return rows() == 0 ? 0 : (rows() - 1) / rowsPerTask + 1; }

    void operator()(size_t task) const {
        size_t begin = task * rowsPerTask;
        const size_t end = begin + std::min(rowsPerTask, rows() - begin);
        for (int y = int(begin % height), z = int(begin / height); begin < end; y = 0, ++z) {
            const int band = int(std::min<size_t>(end - begin, height - y));
            body(y, z, band);
            begin += band;
        }
    }

    void runNow(Workers& workers) const { workers.forEach(count(), std::cref(*this)); }
    // The body must then own what it uses.
    Tasks tasks() const { return {count(), *this}; }
};

template <class Body>
Bands<Body> inBands(int height, int depth, size_t rowsPerTask, Body body) {
    return {height, depth, rowsPerTask, std::move(body)};
}

// Tasks that call body(y, z) for each row of each slice. `rowBytes` is the memory that one call goes through.
template <class Body>
auto inRows(int height, int depth, size_t rowBytes, const Body& body) {
    return inBands(height, depth, rowsIn(bytesPerTask, rowBytes), [=](int first, int z, int rows) {
        trace::countBytes(2 * rowBytes * rows);
        for (int y = first; y < first + rows; ++y) body(y, z);
    });
}

// `conversion` is between the formats of the two sides.
inline auto converting(const Renderer& renderer, const Conversion& conversion, const SourceRows& from,
                       const DestinationRows& to, Size size) {
    const auto convertRows = kernels<TexelKernels>(renderer.isa()).convertRows;
    const size_t width = size.width, rowBytes = width * std::max(from.format.bytes, to.format.bytes);
    // A short PACK_ROW_LENGTH or PACK_IMAGE_HEIGHT makes rows overlap, and then the last one written must win.
    const bool isSerial = size_t(std::abs(to.rowBytes)) < width * to.format.bytes ||
                          (size.depth > 1 && to.sliceBytes < to.rowBytes * size.height);
    const size_t taskBytes = isSerial              ? SIZE_MAX
                             : conversion.isCopy() ? copiedBytesPerTask(renderer, rowBytes * size.height * size.depth)
                                                   : bytesPerTask;
    return inBands(size.height, size.depth, rowsIn(taskBytes, rowBytes), [=](int y, int z, int rows) {
        trace::countBytes(2 * rowBytes * rows);
        convertRows(conversion, {from.at({0, y, z}), to.at({0, y, z}), width, rows, from.rowBytes, to.rowBytes,
                                 from.swapped, to.swapped});
    });
}

// Null if no pending work uses `to`, or if memory is short.
std::shared_ptr<Image> stagingImage(const Renderer& renderer, const Image& to, Size size);

// Calls write(image, place), which writes a whole box from memory that lasts only for the call. If pending work uses
// `to`, the box goes to a staging image, and a copy of that joins the queue.
template <class Write>
void writeBox(Renderer& renderer, Image& to, Place place, Size size, const Write& write) {
    if (const std::shared_ptr<Image> staged = stagingImage(renderer, to, size)) {
        write(*staged, Place());
        return copy(renderer, *staged, {}, to, place, size);
    }
    renderer.beforeWriting(to);
    write(to, place);
}

}  // namespace lanegl::transfer
