#include "pipeline/transfer/transfer.hpp"

#include <cstdlib>
#include <vector>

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

void decompress(Renderer& renderer, const CompressedFormat& format, const std::byte* blocks, Image& to, Place place,
                Size size) {
    if (size.isEmpty()) return;
    const size_t blockRowBytes = format.bytesOfBlockRow(size.width);
    const int blockRows = divideRoundingUp(size.height, compressedBlockSize);
    const std::vector<std::byte> zeros(blocks ? 0 : blockRowBytes);
    const auto decodeBlockRow = kernels<TexelKernels>(renderer.isa()).decodeBlockRow;
    const DestinationRows rows = rowsOf<std::byte>(to, place);

    renderer.beforeWriting(to);
    const size_t decodedBytes = size_t(size.width) * compressedBlockSize * to.format.bytes;
    forEachRow(renderer.workers(), blockRows, size.depth, decodedBytes, [&](int blockRow, int z) {
        const std::byte* from = blocks ? blocks + (size_t(z) * blockRows + blockRow) * blockRowBytes : zeros.data();
        const int y = blockRow * compressedBlockSize;
        const int height = std::min(compressedBlockSize, size.height - y);
        decodeBlockRow(format, from, size.width, height, rows.at({0, y, z}), to.rowBytes);
    });
}

void uploadAsDecoded(Renderer& renderer, const CompressedFormat& format, const SourceRows& from, Image& to, Place place,
                     Size size) {
    upload(renderer, from, to, place, size);
    if (size.isEmpty() || format.parts[0] != BlockPart::Dxt1PunchThrough) return;
    const DestinationRows rows = rowsOf<std::byte>(to, place);
    forEachRow(renderer.workers(), size.height, size.depth, size.width * sizeof(uint32_t), [&](int y, int z) {
        for (uint32_t& texel : std::span(reinterpret_cast<uint32_t*>(rows.at({0, y, z})), size.width))
            texel = texel >> 31 != 0 ? texel | 0xff000000 : 0;
    });
}

void halve(Renderer& renderer, const Image& from, Image& to, bool isVolume) {
    const auto halveRow = kernels<TexelKernels>(renderer.isa()).halveRow;
    renderer.beforeReading(from);
    renderer.beforeWriting(to);
    forEachRow(renderer.workers(), to.shape.height, to.shape.depth, 2 * from.rowBytes, [&](int y, int z) {
        const TexelBox source{.format = from.format,
                              .texels = from.texel(0, 0, isVolume ? 0 : z),
                              .width = from.shape.width,
                              .height = from.shape.height,
                              .depth = isVolume ? from.shape.depth : 1,
                              .rowBytes = from.rowBytes,
                              .sliceBytes = from.sliceBytes};
        halveRow(source, y, isVolume ? z : 0, to.texel(0, y, z));
    });
}

}  // namespace lanegl::transfer
