#include "pipeline/transfer/compressed.hpp"

#include <new>
#include <vector>

#include "kernels/texel/texel.hpp"
#include "pipeline/transfer/rows.hpp"

namespace lanegl::transfer {
namespace {

void decode(Renderer& renderer, const CompressedFormat& format, const std::byte* blocks, const Image& to, Place place,
            Size size) {
    const size_t blockRowBytes = format.bytesOfBlockRow(size.width);
    const int blockRows = divideRoundingUp(size.height, compressedBlockSize);
    const std::vector<std::byte> zeros(blocks ? 0 : blockRowBytes);
    const auto decodeBlockRow = kernels<TexelKernels>(renderer.isa()).decodeBlockRow;
    const DestinationRows rows = rowsOf<std::byte>(to, place);

    const size_t decodedBytes = size_t(size.width) * compressedBlockSize * to.format.bytes;
    forEachRow(renderer.workers(), blockRows, size.depth, decodedBytes, [&](int blockRow, int z) {
        const std::byte* from = blocks ? blocks + (size_t(z) * blockRows + blockRow) * blockRowBytes : zeros.data();
        const int y = blockRow * compressedBlockSize;
        const int height = std::min(compressedBlockSize, size.height - y);
        decodeBlockRow(format, from, size.width, height, rows.at({0, y, z}), to.rowBytes);
    });
}

// Null if there is no room for a copy.
std::unique_ptr<EncodedTexels> copyOf(Renderer& renderer, const CompressedFormat& format, const std::byte* blocks,
                                      Size size) try {
    std::unique_ptr<EncodedTexels> copy(new EncodedTexels{format, std::nullopt});
    if (!blocks) return copy;
    const size_t bytes = format.bytesOfSlice(size.width, size.height) * size.depth;
    copyBytes(renderer, copy->blocks.emplace(bytes, renderer.budget(), Contents::ToBeWritten).data(), blocks, bytes);
    return copy;
} catch (const std::bad_alloc&) {
    return nullptr;
}

}  // namespace

void decompress(Renderer& renderer, const CompressedFormat& format, const std::byte* blocks, Image& to, Place place,
                Size size) {
    if (size.isEmpty()) return;
    if (size == sizeOf(to))
        if (std::unique_ptr<EncodedTexels> copy = copyOf(renderer, format, blocks, size)) {
            to.encoded.reset();  // or those blocks would be decoded first. No pending draw uses an image that has any
            renderer.beforeWriting(to);
            to.encoded = std::move(copy);
            return;
        }
    renderer.beforeWriting(to);
    decode(renderer, format, blocks, to, place, size);
}

void decodeIfEncoded(Renderer& renderer, const Image& image) {
    if (!image.encoded) return;
    const auto& [format, blocks] = *image.encoded;
    decode(renderer, format, blocks ? blocks->data() : nullptr, image, {}, sizeOf(image));
    image.encoded.reset();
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

}  // namespace lanegl::transfer
