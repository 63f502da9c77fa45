#include "pipeline/transfer/compressed.hpp"

#include <new>
#include <vector>

#include "kernels/texel/texel.hpp"
#include "pipeline/transfer/astc.hpp"
#include "pipeline/transfer/rows.hpp"

namespace lanegl::transfer {
namespace {

// Null stands for blocks whose bytes are all zero.
auto decoding(Isa isa, const CompressedFormat& format, const std::byte* blocks, const Image& to, Place place,
              Size size) {
    const size_t blockRowBytes = format.bytesOfBlockRow(size.width);
    const int blockRows = divideRoundingUp(size.height, compressedBlockSize);
    const auto decodeBlockRow = kernels<TexelKernels>(isa).decodeBlockRow;
    const DestinationRows rows = rowsOf<std::byte>(to, place);

    const size_t decodedBytes = size_t(size.width) * compressedBlockSize * to.format.bytes;
    return inRows(blockRows, size.depth, decodedBytes,
                  [=, &format, zeros = std::vector<std::byte>(blocks ? 0 : blockRowBytes)](int blockRow, int z) {
                      const std::byte* from =
                          blocks ? blocks + (size_t(z) * blockRows + blockRow) * blockRowBytes : zeros.data();
                      const int y = blockRow * compressedBlockSize;
                      const int height = std::min(compressedBlockSize, size.height - y);
                      decodeBlockRow(format, from, size.width, height, rows.at({0, y, z}), rows.rowBytes);
                  });
}

// Decodes a copy of a whole image's blocks. Empty if there is no room for the copy.
std::function<void(const Image&)> deferredDecoding(Renderer& renderer, const CompressedFormat& format,
                                                   const std::byte* blocks, Size size) try {
    std::shared_ptr<Memory> copy;
    if (blocks) {
        const size_t bytes = format.bytesOfSlice(size.width, size.height) * size.depth;
        copy = std::make_shared<Memory>(bytes, renderer.budget(), Contents::ToBeWritten);
        copyBytes(renderer, copy->data(), blocks, bytes);
    }
    return [isa = renderer.isa(), &workers = renderer.workers(), &format, copy](const Image& image) {
        decoding(isa, format, copy ? copy->data() : nullptr, image, {}, sizeOf(image)).runNow(workers);
    };
} catch (const std::bad_alloc&) {
    return nullptr;
}

bool hasOneBitOfAlpha(const CompressedFormat& format) { return format.parts[0] == BlockPart::Dxt1PunchThrough; }

// Each texel becomes opaque, or transparent black.
void punchThrough(Renderer& renderer, const DestinationRows& rows, Size size) {
    inRows(size.height, size.depth, size.width * sizeof(uint32_t), [&](int y, int z) {
        for (uint32_t& texel : std::span(reinterpret_cast<uint32_t*>(rows.at({0, y, z})), size.width))
            texel = texel >> 31 != 0 ? texel | 0xff000000 : 0;
    }).runNow(renderer.workers());
}

}  // namespace

void decompress(Renderer& renderer, const CompressedFormat& format, const std::byte* blocks, Image& to, Place place,
                Size size) {
    if (size.isEmpty()) return;
    // Its decoder allocates, and only this call can report a failure.
    if (format.family == CompressionFamily::Astc) {
        return writeBox(renderer, to, place, size, [&](const Image& image, Place at) {
            decodeAstc(renderer.workers(), format, blocks, rowsOf<std::byte>(image, at), size);
        });
    }
    if (size == sizeOf(to))
        if (auto upload = deferredDecoding(renderer, format, blocks, size))
            return renderer.defer(to, std::move(upload));
    writeBox(renderer, to, place, size, [&](const Image& image, Place at) {
        decoding(renderer.isa(), format, blocks, image, at, size).runNow(renderer.workers());
    });
}

void uploadAsDecoded(Renderer& renderer, const CompressedFormat& format, const SourceRows& from, Image& to, Place place,
                     Size size) {
    if (size.isEmpty()) return;
    writeBox(renderer, to, place, size, [&](const Image& image, Place at) {
        const DestinationRows rows = rowsOf<std::byte>(image, at);
        converting(renderer, {from.format, to.format}, from, rows, size).runNow(renderer.workers());
        if (hasOneBitOfAlpha(format)) punchThrough(renderer, rows, size);
    });
}

void limitToDecoded(Renderer& renderer, const CompressedFormat& format, Image& image, Place place, Size size) {
    if (size.isEmpty() || !hasOneBitOfAlpha(format)) return;
    renderer.beforeWriting(image);
    punchThrough(renderer, rowsOf<std::byte>(image, place), size);
}

}  // namespace lanegl::transfer
