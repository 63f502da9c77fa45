#include "pipeline/transfer/transfer.hpp"

#include <cstdlib>
#include <cstring>

#include "kernels/texel/texel.hpp"
#include "pipeline/transfer/rows.hpp"

namespace lanegl::transfer {

void convert(Renderer& renderer, const Conversion& conversion, const SourceRows& from, const DestinationRows& to,
             Size size) {
    const auto convertRows = kernels<TexelKernels>(renderer.isa()).convertRows;
    const size_t width = size.width, rowBytes = width * std::max(from.format.bytes, to.format.bytes);
    // A short PACK_ROW_LENGTH makes rows overlap, and then the last one written must win.
    const bool isSerial = size_t(std::abs(to.rowBytes)) < width * to.format.bytes;
    const size_t taskBytes = isSerial ? SIZE_MAX : conversion.isCopy() ? copiedBytesPerTask : bytesPerTask;
    forEachBand(renderer.workers(), size.height, size.depth, rowsIn(taskBytes, rowBytes), [&](int y, int z, int rows) {
        convertRows(conversion, {from.at({0, y, z}), to.at({0, y, z}), width, rows, from.rowBytes, to.rowBytes});
    });
}

// Large copies are shared out, as most of their time goes to the first touch of each page.
void copyBytes(Renderer& renderer, std::byte* to, const void* from, size_t size) {
    constexpr size_t grain = size_t(1) << 20;
    const auto copy = [&](size_t begin, size_t end) {
        std::memcpy(to + begin, static_cast<const std::byte*>(from) + begin, end - begin);
    };
    if (size > grain) {
        renderer.workers().forRanges(size, grain, copy);
    } else if (size > 0) {
        copy(0, size);
    }
}

void upload(Renderer& renderer, const SourceRows& from, Image& to, Place place, Size size, bool premultiply) {
    if (size.isEmpty()) return;
    renderer.beforeWriting(to);
    convert(renderer, {from.format, to.format, premultiply}, from, rowsOf<std::byte>(to, place), size);
}

void download(Renderer& renderer, const Image& from, Place place, const DestinationRows& to, Size size) {
    if (size.isEmpty()) return;
    renderer.beforeReading(from);
    convert(renderer, {from.format, to.format}, rowsOf<const std::byte>(from, place), to, size);
}

void copy(Renderer& renderer, const Image& from, Place fromPlace, Image& to, Place toPlace, Size size) {
    if (size.isEmpty()) return;
    if (&from == &to && fromPlace.z == toPlace.z) {
        const auto staged =
            std::make_shared<Image>(from.format, ImageShape{size.width, size.height, size.depth}, renderer.budget());
        copy(renderer, from, fromPlace, *staged, {}, size);
        return copy(renderer, *staged, {}, to, toPlace, size);
    }
    renderer.beforeReading(from);
    upload(renderer, rowsOf<const std::byte>(from, fromPlace), to, toPlace, size);
}

void halve(Renderer& renderer, const Image& from, Image& to, bool isVolume) {
    const auto halveRow = kernels<TexelKernels>(renderer.isa()).halveRow;
    renderer.beforeReading(from);
    renderer.beforeWriting(to);
    // Halving is nearly as quick as copying.
    const size_t rowsPerTask = rowsIn(copiedBytesPerTask, 2 * from.rowBytes);
    forEachBand(renderer.workers(), to.shape.height, to.shape.depth, rowsPerTask, [&](int first, int z, int rows) {
        const TexelBox source{.format = from.format,
                              .texels = from.texel(0, 0, isVolume ? 0 : z),
                              .width = from.shape.width,
                              .height = from.shape.height,
                              .depth = isVolume ? from.shape.depth : 1,
                              .rowBytes = from.rowBytes,
                              .sliceBytes = from.sliceBytes};
        for (int y = first; y < first + rows; ++y) halveRow(source, y, isVolume ? z : 0, to.texel(0, y, z));
    });
}

}  // namespace lanegl::transfer
