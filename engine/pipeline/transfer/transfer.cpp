#include "pipeline/transfer/transfer.hpp"

#include <cstring>

#include "kernels/texel/texel.hpp"
#include "pipeline/transfer/rows.hpp"

namespace lanegl::transfer {

std::shared_ptr<Image> stagingImage(const Renderer& renderer, const Image& to, Size size) try {
    if (!renderer.isPending(to)) return nullptr;
    auto staged = std::make_shared<Image>(to.format, ImageShape{size.width, size.height, size.depth}, renderer.budget(),
                                          Contents::ToBeWritten);
    stats::count(stats::Counter::BytesCopied, staged->size());
    return staged;
} catch (const std::bad_alloc&) {
    return nullptr;
}

// Large copies are shared out, as most of their time goes to the first touch of each page.
void copyBytes(Renderer& renderer, std::byte* to, const void* from, size_t size) {
    constexpr size_t mostOnOneThread = size_t(1) << 20;
    const auto copy = [&](size_t begin, size_t end) {
        trace::countBytes(2 * (end - begin));
        std::memcpy(to + begin, static_cast<const std::byte*>(from) + begin, end - begin);
    };
    if (size > mostOnOneThread) {
        renderer.workers().forRanges(size, copiedBytesPerTask(renderer, size), copy);
    } else if (size > 0) {
        copy(0, size);
    }
}

void upload(Renderer& renderer, const SourceRows& from, Image& to, Place place, Size size, bool premultiply) {
    if (size.isEmpty()) return;
    writeBox(renderer, to, place, size, [&](const Image& image, Place at) {
        converting(renderer, {from.format, to.format, premultiply}, from, rowsOf<std::byte>(image, at), size)
            .runNow(renderer.workers());
    });
}

void download(Renderer& renderer, const Image& from, Place place, const DestinationRows& to, Size size,
              Packing packing) {
    if (size.isEmpty()) return;
    renderer.beforeReading(from);
    converting(renderer, {.from = from.format, .to = to.format, .packing = packing},
               rowsOf<const std::byte>(from, place), to, size)
        .runNow(renderer.workers());
}

void download(Renderer& renderer, const Image& from, Place place, const DestinationRows& to, Size size,
              BufferStorage& buffer, Packing packing) {
    if (size.isEmpty()) return;
    const auto [low, high] = std::minmax({to.first, to.at({0, size.height - 1, size.depth - 1})});
    const ByteRange range = {size_t(low - buffer.data()),
                             size_t(high - buffer.data()) + size_t(size.width) * to.format.bytes};
    const Conversion conversion{.from = from.format, .to = to.format, .packing = packing};
    renderer.transfer(from, buffer, range,
                      converting(renderer, conversion, rowsOf<const std::byte>(from, place), to, size).tasks());
}

void copy(Renderer& renderer, const Image& from, Place fromPlace, Image& to, Place toPlace, Size size,
          bool rowsAsSlices) {
    if (size.isEmpty()) return;
    if (&from == &to && (fromPlace.z == toPlace.z || rowsAsSlices)) {
        const auto staged =
            std::make_shared<Image>(from.format, ImageShape{size.width, size.height, size.depth}, renderer.budget());
        copy(renderer, from, fromPlace, *staged, {}, size);
        return copy(renderer, *staged, {}, to, toPlace, size, rowsAsSlices);
    }
    DestinationRows rows = rowsOf<std::byte>(to, toPlace);
    if (rowsAsSlices) rows.rowBytes = rows.sliceBytes;
    renderer.transfer(
        from, to,
        converting(renderer, {from.format, to.format}, rowsOf<const std::byte>(from, fromPlace), rows, size).tasks());
}

void halve(Renderer& renderer, const Image& from, Image& to, bool isVolume) {
    const auto halveRow = kernels<TexelKernels>(renderer.isa()).halveRow;
    // Halving is nearly as quick as copying.
    const size_t rowsPerTask = rowsIn(copiedBytesPerTask(renderer, from.size()), 2 * from.rowBytes);
    const auto halveRows = [&from, &to, halveRow, isVolume](int first, int z, int rows) {
        const TexelBox source{.format = from.format,
                              .texels = from.texel(0, 0, isVolume ? 0 : z),
                              .width = from.shape.width,
                              .height = from.shape.height,
                              .depth = isVolume ? from.shape.depth : 1,
                              .rowBytes = from.rowBytes,
                              .sliceBytes = from.sliceBytes};
        trace::countBytes((2 * from.rowBytes + to.rowBytes) * rows);
        for (int y = first; y < first + rows; ++y) halveRow(source, y, isVolume ? z : 0, to.texel(0, y, z));
    };
    renderer.transfer(from, to, inBands(to.shape.height, to.shape.depth, rowsPerTask, halveRows).tasks());
}

}  // namespace lanegl::transfer
